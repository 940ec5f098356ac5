"""What shows below a canopy: leaf litter, gravel and weeds, or the edge of a real photo."""

import cv2
import numpy as np

from ..chance import Random, colour, log_uniform, noise, pick
from ..dataset import Photo
from .canvas import Canvas

# Hue, saturation and value, and the most that a piece is longer than it is broad.
DRY_LEAVES = ((5, 40), (0.2, 0.6), (0.3, 0.95), 4)
GRAVEL = ((-10, 50), (0.03, 0.35), (0.3, 0.9), 1.6)
WEEDS = ((60, 130), (0.3, 0.75), (0.25, 0.85), 4)
GRASS = ((45, 100), (0.3, 0.7), (0.4, 0.9), 12)
SKY_GAPS = ((60, 240), (0, 0.15), (0.9, 1), 2)
LEAST_STRIP = 64  # pixels


def strew(canvas: Canvas, rng: Random) -> None:
    """Drifts of small pieces of one kind, each with its shadow."""
    hue, saturation, value, slimness = pick(
        rng, [DRY_LEAVES, GRAVEL, WEEDS, GRASS, SKY_GAPS], [4, 2, 3, 1, 2]
    )
    palette = [colour(rng, hue, saturation, value) for _ in range(4)]
    length = log_uniform(rng, 2, 14)
    drifts = noise(rng, canvas.labels.shape, rng.uniform(50, 250)) > rng.uniform(-1, 0.6)
    count = int(min(2500, canvas.size.prod() / length**2 * rng.uniform(0.2, 1)))
    spots = rng.integers(0, canvas.size, (count, 2))
    for x, y in spots[drifts[spots[:, 1], spots[:, 0]]].tolist():
        half = length * rng.uniform(0.4, 1.3)
        axes, angle = (round(half), round(half / rng.uniform(1, slimness))), rng.uniform(0, 180)
        paint = pick(rng, palette) * rng.uniform(0.55, 1.25)
        cv2.ellipse(canvas.image, (x + 1, y + 1), axes, angle + 15, 0, 360, (0.3 * paint).tolist(), -1)
        cv2.ellipse(canvas.image, (x, y), axes, angle, 0, 360, paint.tolist(), -1)


def fruitless_strips(photos: list[Photo]) -> list[np.ndarray]:
    """The parts of photos that lie beside all their fruit, bracts included."""
    strips = []
    for photo in (photo for photo in photos if photo.instances):
        corners = np.array(
            [item.centre + side * item.extent for item in photo.instances for side in (-0.8, 0.8)]
        )
        (left, top), (right, bottom) = np.maximum([corners.min(0), corners.max(0)], 0).astype(int)
        strips += [photo.image[:top], photo.image[bottom:], photo.image[:, :left], photo.image[:, right:]]
    return [strip for strip in strips if min(strip.shape[:2]) >= LEAST_STRIP]


def tiled(rng: Random, strip: np.ndarray, size: tuple[int, int]) -> Canvas:
    """The strip, turned and mirrored until it fills that size."""
    centre = (rng.random(2) * strip.shape[1::-1]).tolist()
    matrix = cv2.getRotationMatrix2D(centre, rng.uniform(0, 360), log_uniform(rng, 0.55, 1.3))
    image = cv2.warpAffine(strip, matrix, size, borderMode=cv2.BORDER_REFLECT)
    return Canvas(image * rng.uniform(0.55, 1) / 255)
