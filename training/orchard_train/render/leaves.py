"""Lance-shaped leaves. Their midribs, rims and highlights teach a network what is not a twig."""

from functools import cache

import numpy as np

from ..chance import Random, colour, noise, pick, wobble
from ..geometry import placement
from .canvas import Canvas, blend, sprite_of

LENGTH, BREADTH = 288, 160
KINDS = 700


def paint_leaf(
    canvas: Canvas, rng: Random, base: np.ndarray, angle: float, length: float, tint: np.ndarray
) -> None:
    edge_on = rng.random() < 0.14
    squeeze = (rng.uniform(0.1, 0.4) if edge_on else rng.uniform(0.55, 1.4)) * pick(rng, [-1, 1])
    matrix = placement(np.array([0, BREADTH / 2]), base, length / LENGTH, angle, squeeze)
    shade = tint * rng.uniform(0.7, 1.4) * rng.normal(1, 0.02, 3)
    canvas.paste(_leaf(int(rng.integers(KINDS))), matrix, shade, shadow=rng.uniform(0.2, 0.8) * (length > 50))


def paint_foliage(
    canvas: Canvas, rng: Random, count: int, length: float, tint: np.ndarray, skirt: float = 1
) -> None:
    """Scatters leaves, darker towards the back, from the top down to the share `skirt` of the height."""
    for depth in np.linspace(rng.uniform(0.2, 0.7), 1, round(count * skirt)):
        base = rng.uniform(-0.3 * length, (canvas.size + 0.2 * length) * [1, skirt])
        paint_leaf(
            canvas, rng, base, rng.normal(np.pi / 2, 1.4), length * rng.uniform(0.55, 1.25), tint * depth
        )


def _blade_colour(rng: Random) -> np.ndarray:
    dark = colour(rng, (85, 150), (0.25, 0.7), (0.18, 0.5))
    grey = colour(rng, (90, 180), (0.08, 0.35), (0.3, 0.7))
    olive = colour(rng, (62, 95), (0.25, 0.65), (0.25, 0.6))
    young = colour(rng, (65, 105), (0.5, 0.9), (0.5, 0.85))
    dry = colour(rng, (5, 55), (0.15, 0.8), (0.25, 0.8))
    return pick(rng, [dark, grey, olive, young, dry], [44, 23, 19, 10, 4])


@cache
def _leaf(seed: int) -> np.ndarray:
    rng = np.random.default_rng([1, seed])
    shape = (BREADTH, LENGTH)
    along = np.linspace(0, 1, LENGTH, dtype=np.float32)
    midline = BREADTH / 2 + rng.normal(0, 15) * np.sin(np.pi * along) + rng.normal(0, 14) * along**4
    outline = np.abs(np.sin(np.pi * along ** rng.uniform(0.75, 1.1))) ** rng.uniform(0.7, 1.15)
    outline *= rng.uniform(34, 54) * (1 - rng.uniform(0, 0.7) * along**8)
    offset = np.arange(BREADTH, dtype=np.float32)[:, None] - midline
    upper, lower = (
        outline * share * (1 + 0.04 * wobble(rng, LENGTH, 9)) for share in (1, rng.uniform(0.2, 1.3))
    )
    half_width = np.where(offset < 0, upper, lower) + 0.6
    across, inset = offset / half_width, half_width - np.abs(offset)

    blade = _blade_colour(rng)
    fold = rng.normal(0, 0.2) * np.tanh(offset / 2) + rng.normal(0, 0.2) * np.abs(across).clip(0, 1)
    veins = np.sin((along * LENGTH - 0.8 * np.abs(offset)) / rng.uniform(2, 5)) * rng.uniform(0, 0.05)
    mottle = 0.13 * noise(rng, shape, 70) + rng.uniform(0, 0.05) * noise(rng, shape, 3)
    rgb = blade * (1 + fold + veins + mottle)[..., None]

    streak = np.exp(
        -(((across - rng.uniform(-0.9, 0.9) + 0.2 * noise(rng, shape, 45)) / rng.uniform(0.1, 0.7)) ** 2)
    )
    gloss = streak * (0.6 + 0.5 * wobble(rng, LENGTH, 3) + 0.1 * noise(rng, shape, 3) + 2 * veins)
    rgb = blend(rgb, colour(rng, (150, 250), (0, 0.2), (0.7, 1)), gloss * rng.random() ** 2)
    rib = pick(rng, [colour(rng, (42, 95), (0.15, 0.65), (0.45, 0.95)), blade * 0.45, blade * 1.5], [6, 2, 2])
    rib_width = rng.uniform(1, 4) * (1.15 - 0.8 * along)
    rgb = blend(rgb, rib, (rib_width - np.abs(offset)).clip(0, 1) * rng.uniform(0.3, 1))
    rim = colour(rng, (48, 110), (0.05, 0.55), (0.5, 0.95))
    rim_strength = (rng.uniform(0, 0.8) + 0.3 * noise(rng, shape, 60)).clip(0, 1)
    rgb = blend(rgb, rim, (rng.uniform(1.2, 3.5) - inset).clip(0, 1) * rim_strength)
    if rng.random() < 0.3:  # a curled edge shows the paler underside
        curl = rng.uniform(0.6, 0.95) + 0.15 * wobble(rng, LENGTH, 2)
        rgb = blend(rgb, colour(rng, (65, 120), (0.2, 0.6), (0.3, 0.75)), (across - curl) * 25)
    if rng.random() < 0.2:
        blight = noise(rng, shape, rng.uniform(4, 16)) - 2.3 + rng.uniform(0, 4) * along**14
        rgb = blend(rgb, colour(rng, (15, 45), (0.2, 0.7), (0.15, 0.8)), blight * 4)
    return sprite_of(rgb, inset)
