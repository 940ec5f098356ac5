"""Every network that can be trained, with its task, schedule and model card."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from torch import nn

from . import tasks
from .dataset import Dataset
from .networks.blocks import imagenet_resnet
from .networks.branch_net import BranchNet
from .networks.deeplab import DeepLab
from .networks.fruit_net import FruitNet, end_classifier
from .networks.pspnet import PspNet
from .networks.yolov7 import ON_RESNET, PAPER, STARTER, Yolov7
from .samples.detection import fitting_size
from .schedules import Schedule, adamw, cosine, poly, sgd
from .settings import Settings

UNIT_RANGE = {"mean": [0, 0, 0], "std": [255, 255, 255]}
IMAGENET = {"mean": [123.675, 116.28, 103.53], "std": [58.395, 57.12, 57.375]}


@dataclass(frozen=True)
class Epochs:
    count: int


@dataclass(frozen=True)
class Recipe:
    network: Callable[[Settings], nn.Module]
    task: tasks.Task
    input: dict[str, Any]  # the card's
    schedule: Schedule
    # Defaults of the settings.
    length: int | Epochs  # a plain number counts steps
    batch: int
    side: int
    size: Callable[[list[Dataset]], int | None] = lambda _: None  # None keeps that of `input`

    def input_for(self, settings: Settings) -> dict[str, Any]:
        side = settings.side if "cropScale" in self.input else settings.size
        return self.input | ({"width": side, "height": side} if side else {})

    def steps(self, photos: int, batch: int) -> int:
        return (
            math.ceil(self.length.count * photos / batch) if isinstance(self.length, Epochs) else self.length
        )


def _photo(side: int, **fields: Any) -> dict[str, Any]:
    return {"width": side, "height": side, "fit": "letterbox"} | fields


def _crop(side: int, crop_scale: float) -> dict[str, Any]:
    return {"width": side, "height": side, "fit": "stretch", "cropScale": crop_scale} | IMAGENET


def _deeplab(attention: bool) -> Recipe:
    return Recipe(
        lambda settings: DeepLab(len(settings.classes), settings.pretrained, attention, settings.width),
        tasks.PAPER_SEGMENTATION,
        _photo(512, stride=32, **IMAGENET),
        sgd(0.007, poly, momentum=0.9, weight_decay=5e-4),
        length=Epochs(100),
        batch=8,
        side=512,
    )


RECIPES = {
    "dragon-fruit-detector": Recipe(
        lambda settings: Yolov7(STARTER, len(settings.classes)),
        tasks.DETECTION,
        _photo(640, stride=128, interpolation="linear", **UNIT_RANGE),
        adamw(3e-3),
        length=6000,
        batch=16,
        side=224,
    ),
    "dragon-fruit-segmenter": Recipe(
        lambda settings: FruitNet(len(settings.classes), settings.pretrained),
        tasks.BODY_AND_ENDS,
        _crop(96, 1.45),
        adamw(2e-3),
        length=9000,
        batch=24,
        side=96,
    ),
    "dragon-fruit-classifier": Recipe(
        lambda settings: end_classifier(settings.pretrained),
        tasks.HEAD_OR_ROOT,
        _crop(48, 0.6),
        adamw(2e-3),
        length=1000,
        batch=48,
        side=48,
    ),
    "litchi-segmenter": Recipe(
        lambda settings: BranchNet(len(settings.classes)),
        tasks.SEGMENTATION,
        _photo(640, stride=32, enlarge=512, **UNIT_RANGE),
        adamw(3e-3),
        length=24000,
        batch=12,
        side=192,
    ),
    "orchard-detector": Recipe(
        lambda settings: Yolov7(ON_RESNET, len(settings.classes), settings.pretrained),
        tasks.ORCHARD_DETECTION,
        _photo(640, stride=32, **IMAGENET),
        adamw(2e-3),
        length=3000,
        batch=8,
        side=256,
        size=fitting_size,
    ),
    "deeplab-drn-ca": _deeplab(attention=True),
    "deeplab-drn": _deeplab(attention=False),
    "yolov7": Recipe(
        lambda settings: Yolov7(PAPER, len(settings.classes)),
        tasks.PAPER_DETECTION,
        _photo(640, stride=32, **UNIT_RANGE),
        sgd(0.01, partial(cosine, last=0.1), momentum=0.937, weight_decay=5e-4),
        length=Epochs(300),
        batch=8,
        side=640,
    ),
    "pspnet": Recipe(
        lambda settings: PspNet(settings.pretrained),
        tasks.PAPER_BODY,
        _crop(224, 1.2),
        sgd(0.01, cosine, momentum=0.9, weight_decay=1e-4),
        length=Epochs(100),
        batch=2,
        side=224,
    ),
    "resnet": Recipe(
        lambda settings: imagenet_resnet(settings.pretrained, num_classes=2),
        tasks.HEAD_OR_ROOT,
        _crop(112, 0.5),
        sgd(0.01, cosine, momentum=0.9, weight_decay=1e-4),
        length=Epochs(100),
        batch=32,
        side=112,
    ),
}
