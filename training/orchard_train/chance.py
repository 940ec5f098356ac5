"""Random draws. Colours are RGB from 0 to 1."""

import colorsys
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np

Random = np.random.Generator
Range = tuple[float, float]
Item = TypeVar("Item")


def pick(rng: Random, items: Sequence[Item], weights: Sequence[float] | None = None) -> Item:
    if weights is None:
        return items[int(rng.integers(len(items)))]
    return items[rng.choice(len(items), p=np.divide(weights, sum(weights)))]


def log_uniform(rng: Random, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def colour(rng: Random, hue: Range, saturation: Range, value: Range) -> np.ndarray:
    """Hue is in degrees, and may wrap round."""
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) / 360 % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array(rgb, np.float32)


def noise(rng: Random, shape: tuple[int, ...], grain: float) -> np.ndarray:
    """Smooth noise with a spread of about 1, and features `grain` pixels apart."""
    height, width = shape[:2]
    coarse = rng.standard_normal((int(height / grain) + 2, int(width / grain) + 2, *shape[2:]), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def wobble(rng: Random, count: int, bends: int) -> np.ndarray:
    """Smooth noise along a line."""
    return noise(rng, (1, count), count / bends)[0]
