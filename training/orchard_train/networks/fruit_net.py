"""The dragon fruit starters that work on crops. Both begin as the first layers of an ImageNet ResNet-18."""

from typing import Any

import torch
from torch import Tensor, nn

from .blocks import conv, double, imagenet_resnet
from .pspnet import PyramidPooling

# A keypoint's score is the share of its heat that lies about this near to it, in crop sides.
SCORE_REACH = 0.12


class FruitNet(nn.Module):
    """A narrow PSPNet that gives each class's logits, and a heat map each for the head and the root."""

    def __init__(self, classes: int, pretrained: bool) -> None:
        super().__init__()
        resnet: Any = imagenet_resnet(pretrained)
        self.fine = nn.Sequential(resnet.conv1, resnet.bn1, resnet.act1, resnet.maxpool, resnet.layer1)
        self.middle = resnet.layer2
        self.coarse = nn.Sequential(resnet.layer3[0], conv(256, 96, 1), PyramidPooling(96, 64))
        self.from_middle, self.from_fine = conv(128, 64, 1), conv(64, 32, 1)
        self.merge = conv(64, 32)
        self.head = nn.Sequential(conv(32, 32), nn.Conv2d(32, classes + 2, 1))

    def forward(self, crops: Tensor) -> Tensor:
        fine = self.fine(crops)
        middle = self.middle(fine)
        merged = self.merge(double(self.coarse(middle)) + self.from_middle(middle))
        return self.head(double(merged) + self.from_fine(fine))

    def deploy(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        maps = self(crops)
        return maps[:, :-2], soft_argmax(maps[:, -2:])


def cell_centres(maps: Tensor) -> Tensor:
    """[cells, 2]: x and y as fractions of the map's size."""
    ys, xs = ((torch.arange(side, device=maps.device) + 0.5) / side for side in maps.shape[2:])
    return torch.stack(torch.meshgrid(xs, ys, indexing="xy"), -1).flatten(0, 1)


def soft_argmax(heat_logits: Tensor) -> Tensor:
    """[batch, keypoints, 3]: x, y and score."""
    heat, cells = heat_logits.flatten(2).softmax(-1), cell_centres(heat_logits)
    points = heat @ cells
    nearness = torch.exp(-(cells - points[:, :, None]).square().sum(-1) / (2 * SCORE_REACH**2))
    return torch.cat([points, (heat * nearness).sum(-1, keepdim=True)], -1)


def end_classifier(pretrained: bool) -> nn.Module:
    resnet: Any = imagenet_resnet(pretrained)
    trunk = (resnet.conv1, resnet.bn1, resnet.act1, resnet.maxpool, resnet.layer1[0], resnet.layer2[0])
    return nn.Sequential(*trunk, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(128, 2))
