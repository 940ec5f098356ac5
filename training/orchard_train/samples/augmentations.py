"""Ways to vary a sample: the starter models', and the litchi paper's."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PIL import Image, ImageEnhance

from ..chance import Random, log_uniform, pick
from ..geometry import placement
from .camera import photograph
from .views import random_view


@dataclass(frozen=True)
class Augmentation:
    zoom: Callable[[Random], float]
    view: Callable[[Random, np.ndarray, np.ndarray, float], np.ndarray]  # as `random_view`
    look: Callable[[Random, np.ndarray], np.ndarray]


def _quarter_turn(rng: Random, source: np.ndarray, target: np.ndarray, scale: float) -> np.ndarray:
    return placement(source, target, scale, rng.integers(4) * np.pi / 2, pick(rng, [-1, 1]))


def _enhance(rng: Random, pixels: np.ndarray) -> np.ndarray:
    image = Image.fromarray(pixels)
    for enhancer in (ImageEnhance.Brightness, ImageEnhance.Color, ImageEnhance.Contrast):
        image = enhancer(image).enhance(log_uniform(rng, 0.7, 1.4))
    return np.array(image)


ANY_CAMERA = Augmentation(
    lambda rng: log_uniform(rng, 0.75, 1.3), partial(random_view, upright=0.6), photograph
)
LITCHI_PAPER = Augmentation(lambda _: 1, _quarter_turn, _enhance)
