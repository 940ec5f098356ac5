"""What lies behind the plants: shade, sky, ground and man-made clutter."""

import cv2
import numpy as np

from ..chance import Random, colour, log_uniform, noise, pick
from .canvas import Canvas, blend
from .ground import strew


def backdrop(rng: Random, size: tuple[int, int]) -> Canvas:
    shape = size[::-1]
    image = _surface(rng, shape, colour(rng, (70, 170), (0.1, 0.7), (0.02, 0.2)))
    for _ in range(rng.integers(4)):
        sky = colour(rng, (190, 230), (0, 0.35), (0.9, 1.2))
        soil = colour(rng, (10, 45), (0.15, 0.55), (0.25, 0.85))
        concrete = colour(rng, (0, 360), (0, 0.12), (0.4, 0.9))
        grass = colour(rng, (60, 110), (0.35, 0.75), (0.35, 0.85))
        ground = _surface(rng, shape, pick(rng, [soil, concrete, grass]))
        patch = noise(rng, shape, log_uniform(rng, 40, 300)) - rng.uniform(-0.6, 1)
        image = blend(image, sky if rng.random() < 0.3 else ground, patch * rng.uniform(3, 20))
    canvas = Canvas(image)
    for _ in range(rng.poisson(1.2)):
        strew(canvas, rng)
    if rng.random() < 0.2:
        _paint_fence(canvas, rng)
    for _ in range(rng.poisson(0.5)):
        _paint_clutter(canvas, rng)
    return canvas


def dapple(canvas: Canvas, rng: Random) -> None:
    """Patches of sun and shade over the finished scene, and sometimes a veil of glare."""
    shape = canvas.labels.shape
    light = np.exp(rng.uniform(0.05, 0.3) * noise(rng, shape, rng.uniform(70, 220)))
    if rng.random() < 0.3:
        light *= 1 + rng.uniform(0.15, 0.4) * np.tanh(5 * noise(rng, shape, rng.uniform(20, 80)))
    if rng.random() < 0.25:  # exposed for the sky
        light *= 1 - rng.uniform(0.4, 0.7) * (0.7 + noise(rng, shape, 200)).clip(0, 1)
    canvas.image *= light[..., None]
    if rng.random() < 0.2:
        veil = rng.uniform(0.08, 0.3) * (1 + 0.5 * noise(rng, shape, 400))
        canvas.image = blend(canvas.image, colour(rng, (200, 400), (0, 0.25), (0.8, 1)), veil)


def _surface(rng: Random, shape: tuple[int, int], base: np.ndarray) -> np.ndarray:
    relief = sum(rng.uniform(0, 0.22) * noise(rng, shape, grain) for grain in (2, 5, 14, 60))
    return base * np.exp(np.asarray(relief)[..., None] + 0.06 * noise(rng, (*shape, 3), rng.uniform(6, 50)))


def _paint_fence(canvas: Canvas, rng: Random) -> None:
    paint = colour(rng, (150, 260), (0, 0.2), (0.2, 1)).tolist()
    spacing, slant, thickness = rng.uniform(10, 50), rng.normal(0, 25), int(rng.integers(1, 6))
    width, height = canvas.size.tolist()
    top = int(rng.uniform(-0.3, 0.6) * height)
    for x in np.arange(0, width, spacing):
        cv2.line(canvas.image, (int(x), top), (int(x + slant), height), paint, thickness)
    for y in rng.integers(top, height, 2):
        cv2.line(canvas.image, (0, int(y)), (width, int(y - slant)), paint, thickness)


def _paint_clutter(canvas: Canvas, rng: Random) -> None:
    """A crate, bucket, sleeve or sign; often red, so that red alone does not make a fruit."""
    paint = colour(rng, pick(rng, [(0, 360), (-35, 20)]), (0.3, 0.95), (0.3, 1))
    corners = rng.uniform(0, canvas.size) + rng.normal(0, log_uniform(rng, 6, 60), (rng.integers(4, 14), 2))
    inside = cv2.fillConvexPoly(np.zeros_like(canvas.labels), cv2.convexHull(corners.astype(np.int32)), 1) > 0
    canvas.image[inside] = paint * np.exp(0.15 * noise(rng, inside.shape, rng.uniform(10, 60))[inside, None])
