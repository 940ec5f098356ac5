"""The litchi paper's network: DeepLabv3+ (Chen et al., 2018) on DRN-D-22, with Coordinate Attention."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .blocks import conv, resize_like
from .drn import Drn

RATES = (12, 24, 36)  # twice the classical ones, since DRN's output stride is half


class Aspp(nn.Module):
    """Atrous spatial pyramid pooling."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        dilated = [conv(inputs, outputs, dilation=rate) for rate in RATES]
        # On small samples the outer taps see only padding. Left random, they would spoil whole photos.
        for branch in dilated:
            branch.get_parameter("0.weight").data *= functional.pad(torch.ones(1, 1), (1, 1, 1, 1))
        self.branches = nn.ModuleList([conv(inputs, outputs, 1), *dilated])
        self.pooled, self.merge = conv(inputs, outputs, 1), conv(5 * outputs, outputs, 1)

    def forward(self, features: Tensor) -> Tensor:
        branches = [branch(features) for branch in self.branches]
        pooled = self.pooled(features.mean((2, 3), keepdim=True)).expand_as(branches[0])
        return self.merge(torch.cat([*branches, pooled], 1))


class CoordinateAttention(nn.Module):
    """Weighs each channel by row and by column (Hou, Zhou and Feng, 2021)."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        hidden = max(8, channels // 32)
        self.shared = conv(channels, hidden, 1, act=nn.Hardswish)
        self.by_row, self.by_column = nn.Conv2d(hidden, channels, 1), nn.Conv2d(hidden, channels, 1)

    def forward(self, features: Tensor) -> Tensor:
        means = torch.cat([features.mean(3), features.mean(2)], 2)[..., None]
        rows, columns = self.shared(means).split(list(features.shape[2:]), 2)
        return features * self.by_row(rows).sigmoid() * self.by_column(columns).sigmoid().transpose(2, 3)


class DeepLab(nn.Module):
    """Gives logits at a quarter of the input's size. `width` caps every layer at a share of 512."""

    def __init__(self, classes: int, pretrained: bool, attention: bool, width: float = 1) -> None:
        super().__init__()
        most = max(1, round(512 * width))
        fine, reduced, wide = min(64, most), min(48, most), min(256, most)
        self.backbone = Drn(most, pretrained)
        self.context = Aspp(most, wide)
        self.attention = CoordinateAttention(wide) if attention else nn.Identity()
        self.reduce = conv(fine, reduced, 1)
        self.head = nn.Sequential(conv(wide + reduced, wide), conv(wide, wide), nn.Conv2d(wide, classes, 1))

    def forward(self, images: Tensor) -> Tensor:
        fine, coarse = self.backbone(images)
        context = resize_like(self.attention(self.context(coarse)), fine)
        return self.head(torch.cat([context, self.reduce(fine)], 1))
