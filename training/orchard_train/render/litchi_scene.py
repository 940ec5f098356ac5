"""A litchi canopy with hanging clusters, and its map of background, branch and fruit."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..chance import Random, log_uniform, pick
from ..dataset import IGNORE
from ..geometry import angle_of, heading
from .backdrop import backdrop, dapple
from .canvas import Canvas
from .ground import tiled
from .leaves import paint_foliage, paint_leaf
from .litchi_fruit import paint_litchi
from .wood import bark_colour, paint_wood, wander

CLASSES = ["background", "branch", "fruit"]
BRANCH, FRUIT = 1, 2
DOWN = np.pi / 2


def litchi_scene(
    rng: Random, size: tuple[int, int], real_ground: list[np.ndarray], radius: float | None = None
) -> Canvas:
    """Everything is sized by `radius`, the nearest fruit's, in pixels."""
    radius = radius or log_uniform(rng, 8, 76)
    is_real = real_ground and rng.random() < 0.35
    canvas = tiled(rng, pick(rng, real_ground), size) if is_real else backdrop(rng, size)
    tint = rng.normal(1, 0.05, 3) * rng.uniform(0.75, 1.5)
    # The lowest clusters hang free, with the ground or the sky behind them.
    skirt = rng.uniform(0.1, 0.6) if rng.random() < 0.5 else 1

    far_radius = max(5, radius * rng.uniform(0.25, 0.6))
    _paint_layer(canvas, rng, far_radius, tint * rng.uniform(0.4, 1), rng.uniform(0, 2), skirt)
    defocus = log_uniform(rng, 0.5, 4 if skirt == 1 else 2.5)
    canvas.blur(defocus)
    if defocus > 1.3:  # too blurred to call wood, yet not wrong to
        canvas.labels[canvas.labels == BRANCH] = IGNORE
    _paint_layer(canvas, rng, radius, tint, rng.uniform(0.5, 2.6), skirt)
    for _ in range(rng.poisson(0.12 * _leaves_to_cover(canvas, radius))):
        paint_leaf(
            canvas, rng, rng.uniform(0, canvas.size), rng.normal(DOWN, 1.3), radius * rng.uniform(3, 6), tint
        )
    dapple(canvas, rng)
    return canvas


def paint_cluster(canvas: Canvas, rng: Random, fork: np.ndarray, radius: float, light: np.ndarray) -> None:
    """A stalk that comes down to `fork`, and divides from there into stalks with a fruit each."""
    bark = bark_colour(rng) * light * pick(rng, [1, 0.55], [3, 1])
    # Each part has a depth, so that stalks pass both in front of fruit and behind them.
    parts: list[tuple[float, Callable[[], None]]] = []

    def twig(path: np.ndarray, width: float, bears: bool = False) -> None:
        shade = bark * rng.uniform(0.8, 1.2)
        parts.append(
            (rng.uniform(-0.5, 0.8), partial(paint_wood, canvas, rng, path, width, shade, BRANCH, bears))
        )
        for _ in range(rng.poisson(len(path) / radius * 0.3)):  # stubs, where flowers fell
            at = path[rng.integers(len(path))]
            stub = wander(rng, at, rng.normal(DOWN, 1.2), radius * log_uniform(rng, 0.12, 1.6))
            parts.append(
                (rng.uniform(-1, 0.6), partial(paint_wood, canvas, rng, stub, width * 0.65, shade, BRANCH))
            )

    def grow(start: np.ndarray, angle: float, width: float, fruit: int) -> None:
        path = wander(rng, start, angle, radius * log_uniform(rng, 0.5, 2.8 if fruit == 1 else 1.6), 0.16)
        twig(path, width, bears=fruit == 1)
        angle = 0.6 * angle + 0.4 * hang
        if fruit == 1:
            size = radius * rng.uniform(0.75, 1.1)
            centre = path[-1] + heading(angle) * size * rng.uniform(0.7, 1)
            parts.append(
                (rng.random(), partial(paint_litchi, canvas, rng, centre, size, angle, light, FRUIT))
            )
            return
        left = int(rng.integers(1, fruit))
        for side, share in ((-1, left), (1, fruit - left)):
            grow(path[-1], angle + side * rng.uniform(0.1, 0.75), width * rng.uniform(0.78, 0.98), share)

    hang = rng.normal(DOWN, pick(rng, [0.35, 1.2], [5, 1]))
    width = radius * rng.uniform(0.035, 0.11) + 0.25
    twig(
        wander(rng, fork, hang + np.pi + rng.normal(0, 0.4), radius * rng.uniform(1, 7), 0.15)[::-1],
        width * 1.1,
    )
    grow(fork, hang, width, int(log_uniform(rng, 1, 9)))
    for _, paint in sorted(parts, key=lambda part: part[0]):
        paint()


def _leaves_to_cover(canvas: Canvas, radius: float) -> float:
    return float(np.prod(canvas.size + 3 * radius) / (5 * radius**2))


def _paint_layer(
    canvas: Canvas, rng: Random, radius: float, tint: np.ndarray, cover: float, skirt: float
) -> None:
    leaves = min(_leaves_to_cover(canvas, radius), canvas.size.prod() / 700)
    for share in (0.7, 0.3):  # some limbs lie deep in the foliage, and some near its surface
        for _ in range(rng.poisson(0.5)):
            _paint_limb(canvas, rng, radius)
        paint_foliage(canvas, rng, int(leaves * cover * share), radius * rng.uniform(4, 6), tint, skirt)
    for _ in range(rng.poisson(skirt * (1 + leaves / 22))):
        _paint_spray(canvas, rng, radius, tint)
    for _ in range(1 + rng.poisson(0.5 + leaves / 45)):
        fork = rng.uniform([0, -0.1], [1, 0.7]) * canvas.size
        paint_cluster(canvas, rng, fork, radius * rng.uniform(0.7, 1.1), np.full(3, rng.uniform(0.5, 1.25)))


def _paint_limb(canvas: Canvas, rng: Random, radius: float) -> None:
    limb = wander(rng, rng.uniform(0, canvas.size), rng.uniform(0, 2 * np.pi), canvas.size.max(), 0.2)
    limb -= limb[len(limb) // 2] - limb[0]
    bark = bark_colour(rng) * rng.uniform(0.4, 1)
    paint_wood(canvas, rng, limb, radius * log_uniform(rng, 0.08, 0.4), bark, BRANCH)


def _paint_spray(canvas: Canvas, rng: Random, radius: float, tint: np.ndarray) -> None:
    """A compound leaf: a woody stalk with leaflets on short stalks of their own."""
    path = wander(rng, rng.uniform(0, canvas.size), rng.normal(DOWN, 1.5), radius * rng.uniform(1.5, 6), 0.14)
    bark, width = bark_colour(rng) * rng.uniform(0.5, 1), radius * rng.uniform(0.03, 0.09)
    paint_wood(canvas, rng, path, width, bark, BRANCH)
    for share in np.linspace(1, 0.4, rng.integers(1, 4)):
        for side in (-1, 1):
            angle = angle_of(path[-1] - path[0]) + side * rng.uniform(0.3, 1.3)
            stalk = wander(rng, path[int(share * (len(path) - 1))], angle, radius * rng.uniform(0.15, 0.45))
            paint_wood(canvas, rng, stalk, width * 0.9, bark, BRANCH)
            paint_leaf(canvas, rng, stalk[-3], angle + rng.normal(0, 0.2), radius * rng.uniform(3, 5.5), tint)
