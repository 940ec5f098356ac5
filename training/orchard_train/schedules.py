"""Optimisers, each with the course of its learning rate."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from torch import nn, optim

WARM_UP = 0.02


@dataclass(frozen=True)
class Schedule:
    kind: Callable[..., optim.Optimizer]
    weight_decay: float
    peak_rate: float
    course: Callable[[float], float]  # from the share of the run that is done to the share of the peak rate

    def optimiser(self, network: nn.Module) -> optim.Optimizer:
        kernels = [parameter for parameter in network.parameters() if parameter.ndim > 1]
        others = [parameter for parameter in network.parameters() if parameter.ndim <= 1]
        groups = [{"params": kernels, "weight_decay": self.weight_decay}, {"params": others}]
        return self.kind(groups, weight_decay=0, fused=True)

    def rate(self, done: float, peak_rate: float | None) -> float:
        return (peak_rate or self.peak_rate) * min(1, done / WARM_UP) * self.course(done)


def cosine(done: float, last: float = 0.01) -> float:
    return last + (1 - last) * (1 + math.cos(math.pi * done)) / 2


def poly(done: float) -> float:
    return (1 - done) ** 0.9


def adamw(peak_rate: float) -> Schedule:
    return Schedule(optim.AdamW, 0.05, peak_rate, cosine)


def sgd(peak_rate: float, course: Callable[[float], float], momentum: float, weight_decay: float) -> Schedule:
    return Schedule(partial(optim.SGD, momentum=momentum), weight_decay, peak_rate, course)
