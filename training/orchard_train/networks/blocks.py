"""Layers that several networks share."""

from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional


def conv(
    inputs: int,
    outputs: int,
    kernel: int = 3,
    stride: int = 1,
    dilation: int = 1,
    act: type[nn.Module] = nn.ReLU,
) -> nn.Sequential:
    padding = dilation * (kernel // 2)
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        act(),
    )


def resize_like(features: Tensor, other: Tensor) -> Tensor:
    return functional.interpolate(features, other.shape[2:], mode="bilinear")


def double(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0, mode="nearest")


def imagenet_resnet(pretrained: bool, depth: int = 18, **options: Any) -> nn.Module:
    return timm.create_model(f"resnet{depth}.a1_in1k", pretrained=pretrained, **options)


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(channels, channels), conv(channels, channels, act=nn.Identity))

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.body(features))
