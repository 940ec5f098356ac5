"""The rest of a dragon fruit plant: ribbed stems and dried flowers."""

import numpy as np

from ..chance import Random, colour, pick, wobble
from ..geometry import heading
from .canvas import Canvas, blend
from .wood import paint_wood, wander


def paint_stem(
    canvas: Canvas, rng: Random, through: np.ndarray, angle: float, radius: float, light: float
) -> None:
    """A three-winged stem with scalloped edges, whose middle passes `through` a point."""
    path = wander(rng, through, angle, min(radius * rng.uniform(8, 30), 1.5 * canvas.size.max()), 0.13)
    path += through - path[int(len(path) * rng.uniform(0.3, 0.7))]
    count = len(path)
    steps = np.arange(count)
    lobes = (steps / (radius * rng.uniform(1, 1.8))) % 1
    ends = np.clip(np.minimum(steps, steps[::-1]) / (2 * radius), 0.08, 1) ** 0.5
    radii = (
        radius
        * ends
        * (0.88 + rng.uniform(0.05, 0.25) * np.sin(np.pi * lobes**0.7) + 0.06 * wobble(rng, count, 5))
    )
    green = colour(rng, (70, 140), (0.35, 0.85), (0.25, 0.65))
    sunlit = colour(rng, (52, 85), (0.5, 0.9), (0.6, 0.95))
    tone = pick(rng, [green, sunlit], [2, 1]) * light * (1 + 0.12 * wobble(rng, count, 6))[:, None]
    ridge = rng.uniform(-0.6, 0.6) + 0.25 * wobble(rng, count, 2)
    contrast, rim = rng.normal(0, 0.4), colour(rng, (25, 80), (0.2, 0.7), (0.3, 0.9)) * light

    def shader(along: np.ndarray, across: np.ndarray) -> np.ndarray:
        off_ridge = across - ridge[along]
        rgb = tone[along] * (1 + contrast * np.tanh(8 * off_ridge) + 0.25 * np.abs(off_ridge))[:, None]
        on_edge = np.maximum(1 - np.abs(off_ridge) * 9, np.abs(across) * 9 - 8).clip(0, 1)
        return blend(blend(rgb, rim, 0.7 * on_edge), rim * 0.3, 2 * on_edge * (lobes[along] < 0.12))

    canvas.stroke(path, np.maximum(radii, 0.7), shader)


def paint_dried_flower(canvas: Canvas, rng: Random, head: np.ndarray, angle: float, size: float) -> None:
    """A shrivelled tube that leaves the head along `angle`, droops, and frays."""
    count = max(4, int(size * rng.uniform(0.5, 1.7)))
    droop = (np.pi / 2 - angle + np.pi) % (2 * np.pi) - np.pi
    path = head + heading(
        angle + droop * (1 - np.exp(-np.arange(count) / (size * rng.uniform(0.08, 0.6))))
    ).cumsum(0)
    straw = colour(rng, (10, 45), (0.2, 0.65), (0.15, 0.75))
    paint_wood(canvas, rng, path, size * rng.uniform(0.035, 0.08), straw, 0)
    for _ in range(rng.integers(2, 7)):
        start = path[int(count * rng.uniform(0.4, 0.99))]
        strand = wander(rng, start, rng.normal(np.pi / 2, 0.4), size * rng.uniform(0.2, 0.7), 0.4)
        paint_wood(canvas, rng, strand, size * 0.025, straw * rng.uniform(0.5, 1.4), 0)
