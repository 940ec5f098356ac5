"""OpenCV and scikit-image on masks."""

import cv2
import numpy as np
from numpy.typing import NDArray

from . import Peer

Bytes = NDArray[np.uint8]


def morph(mask: Bytes, kernel: Bytes, operation: int) -> Peer:
    return Peer(lambda: cv2.morphologyEx(mask, operation, kernel))
