"""Rough measures to watch a run by, on one batch. `orchard-vision evaluate` gives the figures to report."""

import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import box_convert, box_iou

from .dataset import IGNORE
from .networks.fruit_net import soft_argmax


def mean_iou(logits: Tensor, labels: Tensor, *_: Tensor) -> Tensor:
    found = functional.interpolate(logits, labels.shape[1:], mode="bilinear").argmax(1)
    classes = torch.arange(logits.shape[1], device=labels.device)[:, None]
    found, truth = found[labels != IGNORE] == classes, labels[labels != IGNORE] == classes
    return ((found & truth).sum(1) / (found | truth).sum(1)).nanmean()


def angle_error(maps: Tensor, _body: Tensor, ends: Tensor) -> Tensor:
    """In degrees."""
    found = soft_argmax(maps[:, -2:])[..., :2]
    cosines = functional.cosine_similarity(found[:, 0] - found[:, 1], ends[:, 0] - ends[:, 1])
    return cosines.clamp(-1, 1).acos().rad2deg().nanmean()


def accuracy(logits: Tensor, classes: Tensor) -> Tensor:
    return (logits.argmax(1) == classes).float().mean()


def recall(rows: Tensor, objects: Tensor) -> Tensor:
    """The share of objects that a row with an objectness over 0.5 overlaps by an IoU over 0.5."""
    hits = []
    for found, truth in zip(rows, objects, strict=True):
        sides = truth[truth[:, 4] >= 0], found[found[:, 4] > 0]
        hits.append((box_iou(*(box_convert(side[:, :4], "cxcywh", "xyxy") for side in sides)) > 0.5).any(1))
    return torch.cat(hits).float().mean()
