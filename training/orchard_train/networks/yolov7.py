"""YOLOv7 (Wang, Bochkovskiy and Liao, 2022), at any width and on any backbone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from .backbones import Backbone, elan_backbone, resnet_backbone
from .blocks import conv, double
from .yolov7_blocks import Elan, Layer, RepConv, SppCspc, Transition

STRIDES = (8, 16, 32)
PRIOR_FIELDS = 5
SECOND_LOOK_FROM = 170  # pixels


@dataclass(frozen=True)
class YoloShape:
    backbone: Callable[[Layer, bool], Backbone]  # the flag asks for ImageNet weights, where there are any
    neck: tuple[int, int, int]  # channels at each of STRIDES
    depth: int  # 3x3 convolutions in an ELAN of the neck
    head_expansion: int
    anchors: tuple[tuple[tuple[int, int], ...], ...]
    act: type[nn.Module]
    # Also looks at the picture shrunk this many times, so that training on small crops serves close-ups too.
    second_look: int | None = None


PAPER = YoloShape(
    backbone=lambda layer, _: elan_backbone(
        layer, [(32, 1), (64, 2), (64, 1), (128, 2)], [(64, 256), (128, 512), (256, 1024), (256, 1024)], 4
    ),
    neck=(128, 256, 512),
    depth=4,
    head_expansion=2,
    anchors=(
        ((12, 16), (19, 36), (40, 28)),
        ((36, 75), (76, 55), (72, 146)),
        ((142, 110), (192, 243), (459, 401)),
    ),
    act=nn.SiLU,
)
STARTER = YoloShape(
    backbone=lambda layer, _: elan_backbone(
        layer, [(16, 2), (32, 2)], [(16, 32), (32, 64), (48, 96), (48, 96)], 2
    ),
    neck=(32, 64, 64),
    depth=2,
    head_expansion=1,
    anchors=(((18, 18),), ((52, 52),), ((130, 130),)),
    act=nn.ReLU,
    second_look=4,
)
ON_RESNET = replace(
    STARTER, backbone=lambda _, pretrained: resnet_backbone(pretrained), neck=(48, 64, 96), second_look=None
)


class Yolov7(nn.Module):
    anchors: Tensor

    def __init__(self, shape: YoloShape, classes: int, pretrained: bool = False) -> None:
        super().__init__()
        self.second_look, self.classes = shape.second_look, classes
        self.register_buffer("anchors", torch.tensor(shape.anchors, dtype=torch.float32))
        layer = partial(conv, act=shape.act)
        self.stem, self.stages, widths = shape.backbone(layer, pretrained)

        def merge(inputs: int, outputs: int) -> Elan:
            return Elan(layer, inputs, outputs, outputs // 2, outputs, shape.depth, 1)

        fine, middle, coarse = shape.neck
        self.context = SppCspc(layer, widths[3], coarse)
        self.lateral = nn.ModuleList([layer(widths[2], middle, 1), layer(widths[1], fine, 1)])
        self.reduce = nn.ModuleList([layer(coarse, middle, 1), layer(middle, fine, 1)])
        self.top_down = nn.ModuleList([merge(2 * middle, middle), merge(2 * fine, fine)])
        self.shrink = nn.ModuleList([Transition(layer, fine, middle), Transition(layer, middle, coarse)])
        self.bottom_up = nn.ModuleList([merge(2 * middle, middle), merge(2 * coarse, coarse)])
        self.heads = nn.ModuleList(
            self._head(width, width * shape.head_expansion, shape.act) for width in shape.neck
        )

    def _head(self, inputs: int, hidden: int, act: type[nn.Module]) -> nn.Module:
        predict = nn.Conv2d(hidden, self.anchors.shape[1] * (5 + self.classes), 1)
        assert predict.bias is not None
        predict.bias.data[4 :: 5 + self.classes] = -5  # most cells hold nothing
        return nn.Sequential(RepConv(inputs, hidden, act), predict)

    def forward(self, images: Tensor) -> Tensor:
        """Each row is followed by its anchor's prior, which the loss needs."""
        return torch.cat([self.rows(images), self.priors(images).expand(len(images), -1, -1)], -1)

    def rows(self, images: Tensor) -> Tensor:
        """[batch, anchors, 5 + classes]: centre and size in pixels, then objectness and class logits."""
        features, pyramid = self.stem(images), []
        for stage in self.stages:
            features = stage(features)
            pyramid.append(features)
        levels = [self.context(pyramid.pop())]
        for lateral, reduce, merge in zip(self.lateral, self.reduce, self.top_down, strict=True):
            levels.insert(0, merge(torch.cat([lateral(pyramid.pop()), double(reduce(levels[0]))], 1)))
        for level, (shrink, merge) in enumerate(zip(self.shrink, self.bottom_up, strict=True), 1):
            levels[level] = merge(torch.cat([shrink(levels[level - 1]), levels[level]], 1))

        maps = (head(level).permute(0, 2, 3, 1) for head, level in zip(self.heads, levels, strict=True))
        raw = torch.cat([cells.reshape(images.shape[0], -1, 5 + self.classes) for cells in maps], 1).float()
        centres, sizes, strides = self.priors(images).split([2, 2, 1], -1)
        shift, growth = (2 * raw[..., :4].sigmoid()).split(2, -1)
        return torch.cat([centres + (shift - 1) * strides, sizes * growth.square(), raw[..., 4:]], -1)

    def priors(self, images: Tensor) -> Tensor:
        """[anchors, 5]: each anchor's centre, size and stride, in the order of the output."""
        levels = []
        for stride, sizes in zip(STRIDES, self.anchors, strict=True):
            ys, xs = (
                (torch.arange(side // stride, device=images.device) + 0.5) * stride
                for side in images.shape[2:]
            )
            centres = torch.stack(torch.meshgrid(xs, ys, indexing="xy"), -1).reshape(-1, 1, 2)
            centres, sizes = torch.broadcast_tensors(centres, sizes)
            levels.append(functional.pad(torch.cat([centres, sizes], -1).flatten(0, 1), (0, 1), value=stride))
        return torch.cat(levels)

    def deploy(self, images: Tensor) -> Tensor:
        """The rows of a YOLOv7 `--grid` export, with probabilities in place of logits."""
        boxes, logits = self.rows(images).split([4, 1 + self.classes], -1)
        rows = torch.cat([boxes, logits.sigmoid()], -1)
        if not self.second_look:
            return rows
        boxes, logits = self.rows(functional.avg_pool2d(images, self.second_look)).split(
            [4, 1 + self.classes], -1
        )
        boxes = boxes * self.second_look
        # Smaller objects are left to the first look, which sees their texture.
        is_large = boxes[..., 2:].amax(-1, keepdim=True) > SECOND_LOOK_FROM
        return torch.cat([rows, torch.cat([boxes, logits.sigmoid() * is_large], -1)], 1)
