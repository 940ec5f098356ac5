"""What the samplers share: where a sample comes from, and how it is framed."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from ..chance import Random, log_uniform, pick
from ..dataset import Dataset
from ..geometry import placement

# Draws one image, followed by its targets.
Sampler = Callable[[Random], tuple[np.ndarray, ...]]
Item = TypeVar("Item")
LETTERBOX_GREY = 114


def mixture(datasets: list[Dataset], items_of: Callable[[Dataset], list[Item]]) -> Callable[[Random], Item]:
    """Draws from every data set equally often, so that a few real photos count beside many rendered ones."""
    pools = [items for items in map(items_of, datasets) if items]
    if not pools:
        raise ValueError(
            "The data holds nothing that this network learns from, in its train or its val split"
        )
    return lambda rng: pick(rng, pick(rng, pools))


def random_view(
    rng: Random, source: np.ndarray, target: np.ndarray, scale: float, upright: float = 0
) -> np.ndarray:
    """Turns, mirrors and stretches. With chance `upright`, down stays roughly down."""
    angle = rng.normal(0, 0.2) if rng.random() < upright else rng.uniform(0, 2 * np.pi)
    stretch = log_uniform(rng, 0.87, 1.15)
    is_mirrored = rng.random() < 0.5
    return placement(
        source,
        target,
        scale / stretch**0.5,
        angle + np.pi * is_mirrored,
        -stretch if is_mirrored else stretch,
    )
