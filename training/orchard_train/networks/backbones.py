"""What a detector sees with: a stem down to stride 4, and a stage for each stride from 4 to 32."""

from typing import Any, NamedTuple

from torch import nn

from .blocks import imagenet_resnet
from .yolov7_blocks import Elan, Layer, Transition


class Backbone(NamedTuple):
    stem: nn.Module
    stages: nn.ModuleList
    widths: list[int]  # each stage's output channels


def elan_backbone(
    layer: Layer, stem: list[tuple[int, int]], stages: list[tuple[int, int]], depth: int
) -> Backbone:
    """YOLOv7's own. `stem` holds channels and strides, and `stages` hidden and output channels."""
    channels, first, others = 3, nn.Sequential(), nn.ModuleList()
    for outputs, stride in stem:
        first.append(layer(channels, outputs, 3, stride))
        channels = outputs
    for number, (hidden, outputs) in enumerate(stages):
        down = Transition(layer, channels, channels) if number else nn.Identity()
        others.append(nn.Sequential(down, Elan(layer, channels, hidden, hidden, outputs, depth, 2)))
        channels = outputs
    return Backbone(first, others, [outputs for _, outputs in stages])


def resnet_backbone(pretrained: bool) -> Backbone:
    """ResNet-18 but for its last block. ImageNet's edges and colours stay as they are, which saves time."""
    resnet: Any = imagenet_resnet(pretrained)
    stem = nn.Sequential(resnet.conv1, resnet.bn1, resnet.act1, resnet.maxpool)
    stages = nn.ModuleList([resnet.layer1, resnet.layer2, resnet.layer3, resnet.layer4[0]])
    for part in (stem, resnet.layer1):
        part.requires_grad_(not pretrained)
    return Backbone(stem, stages, [64, 128, 256, 512])
