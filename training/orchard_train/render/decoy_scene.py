"""Bright, round, red fruit of other kinds: they teach the detector that colour makes no dragon fruit."""

import numpy as np

from ..chance import Random, log_uniform, pick
from .canvas import Canvas
from .dragon_fruit_scene import paint_loose_stem, surroundings
from .leaves import paint_leaf
from .litchi_fruit import paint_litchi

COARSE, SMOOTH = (13, 26), (120, 200)


def decoy_scene(rng: Random, size: tuple[int, int], extent: float | None = None) -> Canvas:
    extent = extent or log_uniform(rng, 50, 190)
    canvas = surroundings(rng, size, extent)
    if rng.random() < 0.4:
        paint_loose_stem(canvas, rng, extent, 1)
    for _ in range(2 + rng.poisson(0.3 * canvas.size.prod() / extent**2)):
        centre, radius = rng.uniform(0.1, 0.9, 2) * canvas.size, extent * rng.uniform(0.35, 0.55)
        tint = rng.uniform(0.9, 1.45) * np.array([1, rng.uniform(0.8, 1.1), rng.uniform(0.75, 1.5)])
        paint_litchi(
            canvas, rng, centre, radius, rng.normal(1.6, 0.6), tint, 0, pick(rng, [COARSE, SMOOTH], [6, 1])
        )
        if rng.random() < 0.6:  # leaves that stick out beside it, as bracts would
            paint_leaf(
                canvas,
                rng,
                rng.normal(centre, radius),
                rng.uniform(0, 7),
                radius * rng.uniform(1.5, 4),
                np.ones(3),
            )
    if rng.random() < 0.25:
        canvas.blur(log_uniform(rng, 0.8, extent / 30))
    return canvas
