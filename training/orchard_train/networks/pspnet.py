"""PSPNet (Zhao et al., 2017), which segments the crops in the dragon fruit paper."""

import torch
from torch import Tensor, nn

from .blocks import conv, imagenet_resnet, resize_like


class BinMeans(nn.Module):
    """Adaptive average pooling, as two matrix products: these export exactly even where the bins overlap."""

    def __init__(self, bins: int) -> None:
        super().__init__()
        self.bins = bins

    def forward(self, features: Tensor) -> Tensor:
        rows, columns = (self._weights(side).to(features) for side in features.shape[2:])
        return rows @ features @ columns.T

    def _weights(self, side: int) -> Tensor:
        cells, bins = torch.arange(side), torch.arange(self.bins)[:, None]
        inside = ((cells + 1) * self.bins > bins * side) & (cells * self.bins < (bins + 1) * side)
        return inside / inside.sum(1, keepdim=True)


class PyramidPooling(nn.Module):
    def __init__(self, channels: int, outputs: int) -> None:
        super().__init__()
        self.levels = nn.ModuleList(
            nn.Sequential(BinMeans(bins), conv(channels, channels // 4, 1)) for bins in (1, 2, 3, 6)
        )
        self.merge = conv(2 * channels, outputs)

    def forward(self, features: Tensor) -> Tensor:
        levels = (resize_like(level(features), features) for level in self.levels)
        return self.merge(torch.cat([features, *levels], 1))


class PspNet(nn.Module):
    """On a dilated ResNet-50. Gives the logits of background and fruit at an eighth of the crop's size."""

    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        self.backbone = imagenet_resnet(pretrained, 50, output_stride=8, num_classes=0, global_pool="")
        self.head = nn.Sequential(PyramidPooling(2048, 512), nn.Dropout2d(0.1), nn.Conv2d(512, 2, 1))

    def forward(self, crops: Tensor) -> Tensor:
        return self.head(self.backbone(crops))
