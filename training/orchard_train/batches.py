"""Batches of samples. Each follows from its seed alone, so that resuming a run does not change it."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset, default_collate

from .samples.views import Sampler


@dataclass(frozen=True)
class Batches(Dataset[list[Tensor]]):
    sampler: Sampler
    size: int
    seeds: list[list[int]]
    card_input: dict[str, Any]

    def __len__(self) -> int:
        return len(self.seeds)

    def __getitem__(self, index: int) -> list[Tensor]:
        rng = np.random.default_rng(self.seeds[index])
        return default_collate([self.sampler(rng) for _ in range(self.size)])


def to_device(batches: Batches, device: torch.device) -> Iterator[list[Tensor]]:
    """Each batch as the network's input, followed by the targets. A GPU is fed by the idle processors."""
    workers = 0 if device.type == "cpu" else min(8, os.cpu_count() or 0)
    mean, std = (torch.tensor(batches.card_input[name], device=device) for name in ("mean", "std"))
    for batch in DataLoader(batches, batch_size=None, num_workers=workers):
        pixels, *targets = (part.to(device) for part in batch)
        yield [((pixels.float() - mean) / std).permute(0, 3, 1, 2), *targets]
