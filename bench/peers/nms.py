"""torchvision's non-maximum suppression."""

import numpy as np
import torch
from numpy.typing import NDArray
from torchvision import ops

from . import Peer


def boxes(edges: NDArray[np.float32], scores: NDArray[np.float32], classes: NDArray[np.int32] | None) -> Peer:
    corners, confidences = torch.from_numpy(edges).reshape(-1, 4), torch.from_numpy(scores)
    if classes is None:
        return Peer(lambda: ops.nms(corners, confidences, 0.5), lambda kept: kept.numpy())
    groups = torch.from_numpy(classes)
    return Peer(lambda: ops.batched_nms(corners, confidences, groups, 0.5), lambda kept: kept.numpy())
