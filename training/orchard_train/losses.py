"""Training losses. Each takes a network's output and the targets that its sampler draws."""

import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import box_convert, complete_box_iou_loss

from .dataset import IGNORE
from .networks.fruit_net import cell_centres, soft_argmax
from .networks.yolov7 import PRIOR_FIELDS

SEGMENTATION_TERMS = {"cross-entropy": (1, 0), "dice": (0, 1), "both": (1, 1)}
ANCHOR_RATIO = 4
# Class ids of the rows in a detection target that are no object.
IGNORED_REGION, PADDING = -1, -2


def segmentation_loss(logits: Tensor, labels: Tensor, terms: str = "both") -> Tensor:
    """Cross-entropy, Dice, or their sum as in the litchi paper."""
    logits = functional.interpolate(logits, labels.shape[1:], mode="bilinear").contiguous()
    classes = torch.arange(logits.shape[1], device=labels.device)[:, None, None]
    truth, judged = (labels[:, None] == classes).float(), (labels[:, None] != IGNORE).float()
    log_chances = logits.log_softmax(1)
    cross_entropy = -(log_chances * truth).sum() / judged.sum().clamp(min=1)
    chances, truth = log_chances[:, 1:].exp() * judged, truth[:, 1:]
    dice = (2 * (chances * truth).sum((0, 2, 3)) + 1e-6) / ((chances + truth).sum((0, 2, 3)) + 1e-6)
    entropy_weight, dice_weight = SEGMENTATION_TERMS[terms]
    return entropy_weight * cross_entropy + dice_weight * (1 - dice.mean())


def fruit_loss(maps: Tensor, body: Tensor, ends: Tensor) -> Tensor:
    """The body's mask, the heat round each end, the ends' positions, and the direction between them."""
    masks, has_ends = segmentation_loss(maps[:, :-2], body), ~ends[:, 0, 0].isnan()
    if not has_ends.any():
        return masks
    heat_logits, ends = maps[has_ends, -2:], ends[has_ends]
    wanted_heat = (-(cell_centres(maps) - ends[:, :, None]).square().sum(-1) / (2 * 0.03**2)).softmax(-1)
    heat = functional.kl_div(heat_logits.flatten(2).log_softmax(-1), wanted_heat, reduction="batchmean")
    found = soft_argmax(heat_logits)[..., :2]
    axis, true_axis = (
        functional.normalize(pair[:, 0] - pair[:, 1], dim=-1, eps=0.05) for pair in (found, ends)
    )
    position, direction = (found - ends).norm(dim=-1).mean(), (axis - true_axis).norm(dim=-1).mean()
    return masks + 0.25 * heat + 5 * position + 2 * direction


def detection_loss(output: Tensor, objects: Tensor, doubt: float = 0) -> Tensor:
    """`objects` is [batch, objects, 5]: centre, size and class. `doubt` is the chance that a class is wrong.

    An object is learnt by the anchors within a cell of its centre and within ANCHOR_RATIO of its size.
    """
    objects = objects[:, : max(1, int((objects[..., 4] != PADDING).sum(1).max()))]
    rows, priors = output[..., :-PRIOR_FIELDS], output[0, :, -PRIOR_FIELDS:].detach()
    centres, sizes, classes = objects[:, :, None, :2], objects[:, :, None, 2:4], objects[:, :, None, 4]
    offset = (centres - priors[:, :2]).abs()
    cells_away = offset.amax(-1) / priors[:, 4]
    mismatch = (sizes.clamp(min=1) / priors[:, 2:4]).log().abs().amax(-1).exp()
    fits = (classes >= 0) & (cells_away < 0.9) & (mismatch < 0.9 * ANCHOR_RATIO)
    positive = fits.any(1)
    owner = cells_away.masked_fill(~fits, torch.inf).argmin(1)
    ignored = ((classes == IGNORED_REGION) & (offset < sizes / 2 + priors[:, 4:] / 2).all(-1)).any(1)

    truth, found = objects.gather(1, owner[..., None].expand(-1, -1, 5))[positive], rows[positive]
    box = complete_box_iou_loss(*(box_convert(side[:, :4], "cxcywh", "xyxy") for side in (found, truth)))
    wanted = torch.zeros_like(rows[..., 4]).masked_scatter(positive, 1 - 0.6 * box.detach().clamp(0, 1))
    bce = functional.binary_cross_entropy_with_logits
    objectness = bce(rows[..., 4], wanted, (positive | ~ignored).float(), reduction="sum")
    one_hot = functional.one_hot(truth[:, 4].long(), found.shape[1] - 5).float()
    kind = bce(found[:, 5:], one_hot.lerp(1 - one_hot, doubt), reduction="sum")
    return (3 * box.sum() + objectness + 0.7 * kind) / positive.sum().clamp(min=len(rows))
