"""The building blocks of YOLOv7."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from .blocks import conv

# Makes a convolution with its norm and activation from (inputs, outputs, kernel, stride).
Layer = Callable[..., nn.Module]


class Elan(nn.Module):
    """Efficient layer aggregation: two 1x1 branches, and a chain of 3x3s tapped every `tap` steps."""

    def __init__(
        self, layer: Layer, inputs: int, hidden: int, chain: int, outputs: int, depth: int, tap: int
    ) -> None:
        super().__init__()
        self.tap = tap
        self.bypass, self.entry = layer(inputs, hidden, 1), layer(inputs, hidden, 1)
        self.chain = nn.ModuleList(layer(chain if step else hidden, chain, 3) for step in range(depth))
        self.merge = layer(2 * hidden + depth // tap * chain, outputs, 1)

    def forward(self, features: Tensor) -> Tensor:
        steps = [self.entry(features)]
        for layer in self.chain:
            steps.append(layer(steps[-1]))
        return self.merge(torch.cat([self.bypass(features), *steps[:: self.tap]], 1))


class Transition(nn.Module):
    """Halves the resolution by max-pooling and by a strided convolution, side by side."""

    def __init__(self, layer: Layer, inputs: int, outputs: int) -> None:
        super().__init__()
        half = outputs // 2
        self.pooled = nn.Sequential(nn.MaxPool2d(2), layer(inputs, half, 1))
        self.strided = nn.Sequential(layer(inputs, half, 1), layer(half, half, 3, 2))

    def forward(self, features: Tensor) -> Tensor:
        return torch.cat([self.pooled(features), self.strided(features)], 1)


class SppCspc(nn.Module):
    """Spatial pyramid pooling (5, 9 and 13 cells wide) inside a cross-stage partial block."""

    def __init__(self, layer: Layer, inputs: int, width: int) -> None:
        super().__init__()
        self.before = nn.Sequential(layer(inputs, width, 1), layer(width, width, 3), layer(width, width, 1))
        self.after = nn.Sequential(layer(4 * width, width, 1), layer(width, width, 3))
        self.bypass, self.merge = layer(inputs, width, 1), layer(2 * width, width, 1)

    def forward(self, features: Tensor) -> Tensor:
        pools = [self.before(features)]
        for _ in range(3):
            pools.append(functional.max_pool2d(pools[-1], 5, 1, 2))
        return self.merge(torch.cat([self.after(torch.cat(pools, 1)), self.bypass(features)], 1))


class RepConv(nn.Module):
    """Trains as a 3x3 beside a 1x1, and runs as the one 3x3 that equals their sum."""

    def __init__(self, inputs: int, outputs: int, act: type[nn.Module]) -> None:
        super().__init__()
        self.branches = nn.ModuleList(conv(inputs, outputs, kernel, act=nn.Identity) for kernel in (3, 1))
        self.act = act()

    def forward(self, features: Tensor) -> Tensor:
        first, *others = (branch(features) for branch in self.branches)
        return self.act(sum(others, first))

    @torch.no_grad()
    def reparameterise(self) -> None:
        """Moves the 1x1 into the centre of the 3x3, whose norm stays so that it can be trained on."""
        pairs: Any = [list(branch.children())[:2] for branch in self.branches]
        (wide, norm), narrow = pairs
        fused = fuse_conv_bn_eval(*narrow)
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        wide.weight += functional.pad(fused.weight, (1, 1, 1, 1)) / gain[:, None, None, None]
        norm.bias += fused.bias
        del self.branches[1]
