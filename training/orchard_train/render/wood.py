"""Twigs and limbs, shaded as knotty cylinders."""

import numpy as np

from ..chance import Random, colour, noise, pick, wobble
from ..geometry import heading
from .canvas import Canvas, blend


def wander(rng: Random, start: np.ndarray, angle: float, length: float, bend: float = 0.25) -> np.ndarray:
    """A path with a point per pixel that curves, and kinks at its nodes."""
    count = max(4, int(length))
    kinks = rng.normal(0, bend, count) * (rng.random(count) < 3 / count)
    angles = angle + bend * wobble(rng, count, 2) + kinks.cumsum()
    return start + heading(angles).cumsum(0) - heading(angles[0])


def bark_colour(rng: Random) -> np.ndarray:
    brown = colour(rng, (10, 36), (0.25, 0.65), (0.25, 0.75))
    tan = colour(rng, (24, 46), (0.2, 0.55), (0.55, 0.95))
    grey = colour(rng, (-30, 50), (0.04, 0.25), (0.25, 0.8))
    olive = colour(rng, (42, 66), (0.3, 0.65), (0.35, 0.85))
    dark = colour(rng, (-10, 40), (0.15, 0.5), (0.12, 0.3))
    mauve = colour(rng, (-70, 15), (0.1, 0.35), (0.2, 0.7))  # lit by the sky alone
    return pick(rng, [brown, tan, grey, olive, dark, mauve], [28, 18, 14, 12, 15, 13])


def paint_wood(
    canvas: Canvas,
    rng: Random,
    path: np.ndarray,
    radius: float,
    bark: np.ndarray,
    label: int,
    bears: bool = False,
) -> None:
    """`bears` ends the twig in the swollen, greener stalk of a fruit."""
    count = len(path)
    radius = max(radius, 0.7)
    knots = np.maximum(wobble(rng, count, max(2, int(count / (4 * radius)))) - 0.7, 0)
    near_fruit = np.exp(-np.arange(count)[::-1] / (rng.uniform(4, 12) * radius)) * bears
    radii = radius * (np.linspace(1.1, 0.85, count) + rng.uniform(0.1, 0.45) * knots + 0.6 * near_fruit**2)
    tone = bark * (1 + 0.16 * wobble(rng, count, 2 + count // 40) - rng.uniform(0, 0.3) * knots)[:, None]
    tone = blend(tone, colour(rng, (42, 75), (0.35, 0.7), (0.45, 0.9)), near_fruit * rng.uniform(0.2, 1.2))
    grain = noise(rng, (count, 2 * int(radius) + 3), rng.uniform(1.2, 3.5)) * rng.uniform(0.03, 0.16)
    light, relief = rng.uniform(-0.8, 0.8), rng.uniform(0.25, 0.75)

    def shader(along: np.ndarray, across: np.ndarray) -> np.ndarray:
        lit = np.sqrt(1 - across**2) * np.sqrt(1 - light**2) + across * light
        return (
            tone[along]
            * (1.1 + relief * (lit - 0.9) + grain[along, ((across + 1) * radius).astype(int)])[:, None]
        )

    canvas.stroke(path, radii, shader, label)
