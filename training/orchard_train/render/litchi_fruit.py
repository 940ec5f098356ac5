"""Litchi fruit: bumpy balls, from green through yellow with red tips to dark red."""

from functools import cache

import cv2
import numpy as np

from ..chance import Random, Range, colour, noise, pick
from ..geometry import placement
from .canvas import Canvas, blend, sprite_of

RADIUS, SIDE = 64, 144
KINDS = 600


def paint_litchi(
    canvas: Canvas,
    rng: Random,
    centre: np.ndarray,
    radius: float,
    angle: float,
    tint: np.ndarray,
    label: int,
    pitches: Range = (9, 24),
) -> None:
    """`pitches` bounds the distance between bumps, where the fruit is about 220 across."""
    matrix = placement(np.full(2, SIDE / 2), centre, radius / RADIUS, angle, rng.uniform(0.85, 1.02))
    canvas.paste(
        _fruit(int(rng.integers(KINDS)), pitches), matrix, tint * rng.uniform(0.7, 1.15), label, shadow=0.5
    )


@cache
def _fruit(seed: int, pitches: Range) -> np.ndarray:
    rng = np.random.default_rng([2, seed])
    shape = (SIDE, SIDE)
    y, x = (np.indices(shape, np.float32) - SIDE / 2) / RADIUS
    y *= 1 + rng.uniform(0, 0.16) * x  # heart-shaped: broader at the stalk
    reach = np.hypot(x, y) * (1 + rng.uniform(0, 0.025) * noise(rng, shape, 30))
    z = np.sqrt(np.maximum(1 - reach**2, 0))
    bump = cv2.remap(
        _bumps(rng, rng.uniform(*pitches)),
        SIDE + 110 * x / (1 + 0.6 * z),
        SIDE + 110 * y / (1 + 0.6 * z),
        cv2.INTER_LINEAR,
    )
    bump = bump ** rng.uniform(0.45, 1.2)  # from domes to spikes

    red = colour(rng, (-14, 12), (0.45, 0.8), (0.6, 1))
    yellow = colour(rng, (32, 62), (0.3, 0.7), (0.75, 1))
    green = colour(rng, (55, 85), (0.4, 0.7), (0.5, 0.85))
    pale = colour(rng, (-10, 25), (0.2, 0.5), (0.8, 1))
    tips, grooves = pick(
        rng,
        [
            (red, red * rng.uniform(0.5, 0.9)),
            (red, yellow),
            (red, pale),
            (pale, yellow),
            (green, green * 0.7),
        ],
        [38, 34, 10, 9, 9],
    )
    rgb = blend(grooves, tips, 1.8 * bump + rng.uniform(-0.6, 0.4) + 0.3 * noise(rng, shape, 50))
    light = rng.normal(0, 0.3, 2)
    relief = rng.uniform(0.1, 1.5) * (np.gradient(bump, axis=0) + np.gradient(bump, axis=1))
    rgb *= (0.62 + 0.42 * (z + light[0] * x + light[1] * y) + relief)[..., None]
    rgb = blend(
        rgb, np.ones(3, np.float32), (bump - 0.7) * z * rng.uniform(0, 2) * (1 + noise(rng, shape, 30))
    )
    if rng.random() < 0.2:
        rgb = blend(rgb, colour(rng, (10, 30), (0.4, 0.7), (0.2, 0.5)), 2 * noise(rng, shape, 22) - 2.8)
    if rng.random() < 0.2:  # sun through the leaves
        rgb *= 1 + rng.uniform(0.3, 1) * (6 * noise(rng, shape, 35) - 3).clip(0, 1)[..., None]
    return sprite_of(rgb, (0.98 + 0.05 * bump - reach) * RADIUS)


def _bumps(rng: Random, pitch: float) -> np.ndarray:
    """A height map of cones on a jittered honeycomb."""
    rows, columns = np.indices((36, 36))
    peaks = np.stack([rows * 0.87, columns + rows % 2 / 2], -1).reshape(-1, 2) * pitch
    cells = np.clip(peaks + rng.normal(0, 0.13 * pitch, peaks.shape), 0, 2 * SIDE - 1).astype(int)
    valleys = np.ones((2 * SIDE, 2 * SIDE), np.uint8)
    valleys[cells[:, 0], cells[:, 1]] = 0
    return np.clip(1 - cv2.distanceTransform(valleys, cv2.DIST_L2, 5) / (0.62 * pitch), 0, 1)
