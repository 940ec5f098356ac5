"""What a network can be taught: each task's samples, loss, monitor and part of the model card."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from torch import Tensor
from torch.nn import functional

from . import monitors
from .dataset import Dataset
from .losses import detection_loss, fruit_loss, segmentation_loss
from .networks.yolov7 import STARTER
from .render import dragon_fruit_scene, litchi_scene
from .samples.augmentations import ANY_CAMERA, LITCHI_PAPER, Augmentation
from .samples.decoys import DECOY
from .samples.detection import Variety, detection_sampler
from .samples.fruit import end_sampler, fruit_sampler
from .samples.segmentation import segmentation_sampler
from .samples.views import Sampler
from .settings import Settings


@dataclass(frozen=True)
class Task:
    card: dict[str, Any]
    outputs: list[str]
    usual_classes: list[str]
    classes_of: Callable[[Dataset], list[str]] | None  # None where the classes are always the usual ones
    sampler: Callable[[list[Dataset], Settings, dict[str, Any]], Sampler]  # the last: the card's input
    loss: Callable[..., Tensor]  # of the settings, the network's output and the targets
    monitor: Callable[..., Tensor]  # of the network's output and the targets

    def classes(self, datasets: list[Dataset]) -> list[str]:
        if self.classes_of is None:
            return self.usual_classes
        names = list(dict.fromkeys(name for data in datasets for name in self.classes_of(data)))
        if not names:
            raise ValueError(
                f"The data holds nothing that this network learns from: no {self.card['task']} labels"
            )
        return names


def _boxes(data: list[Dataset], settings: Settings, card: dict[str, Any], vary: Variety) -> Sampler:
    return detection_sampler(data, settings.side, card["width"], settings.classes, vary)


def _masks(data: list[Dataset], settings: Settings, card: dict[str, Any], vary: Augmentation) -> Sampler:
    return segmentation_sampler(data, settings.side, card["width"], settings.classes, vary)


DETECTION = Task(
    {"task": "detection", "output": {"format": "yolov7-grid", "scoreThreshold": 0.4}},
    ["output"],
    dragon_fruit_scene.CLASSES,
    lambda data: data.classes,
    partial(_boxes, vary=Variety(mosaic=0.55, second_look=STARTER.second_look)),
    lambda _, *rest: detection_loss(*rest),
    monitors.recall,
)
SEGMENTATION = Task(
    {"task": "segmentation", "output": {"format": "logits"}},
    ["logits"],
    litchi_scene.CLASSES,
    lambda data: data.mask_classes,
    partial(_masks, vary=ANY_CAMERA),
    lambda settings, logits, labels: segmentation_loss(logits, labels, settings.loss),
    monitors.mean_iou,
)
BODY_AND_ENDS = Task(
    {"task": "segmentation", "output": {"format": "logits", "keypoints": ["head", "root"]}},
    ["logits", "keypoints"],
    ["background", "fruit", DECOY],
    None,
    lambda data, settings, card: fruit_sampler(data, settings.side, card["cropScale"], settings.classes),
    lambda _, *rest: fruit_loss(*rest),
    monitors.angle_error,
)
HEAD_OR_ROOT = Task(
    {"task": "classification", "output": {"format": "logits"}},
    ["logits"],
    ["head", "root"],
    None,
    lambda data, settings, card: end_sampler(data, settings.side, card["cropScale"]),
    lambda _, *rest: functional.cross_entropy(*rest),
    monitors.accuracy,
)

# One orchard's classes often differ by hue alone, and its labels disagree on the fruit in between.
ORCHARD_DETECTION = replace(
    DETECTION,
    sampler=partial(_boxes, vary=Variety(mosaic=0.4, zoom=(0.75, 1.35), upright=0.8, cast=0.3)),
    loss=lambda _, output, objects: detection_loss(output, objects, doubt=0.1),
)
PAPER_DETECTION = replace(DETECTION, sampler=partial(_boxes, vary=Variety(mosaic=1, mixup=0.15)))
PAPER_SEGMENTATION = replace(SEGMENTATION, sampler=partial(_masks, vary=LITCHI_PAPER))
PAPER_BODY = replace(
    BODY_AND_ENDS,
    card=SEGMENTATION.card,
    outputs=SEGMENTATION.outputs,
    usual_classes=["background", "fruit"],
    loss=lambda _, logits, body, _ends: segmentation_loss(logits, body, "dice"),
    monitor=monitors.mean_iou,
)
