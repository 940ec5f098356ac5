"""A dragon fruit plant as a robot sees it: small fruit, touching and half hidden, among stems."""

import numpy as np

from ..chance import Random, log_uniform, pick
from ..geometry import angle_of, heading, placement
from ..instance import Instance
from .backdrop import backdrop, dapple
from .cactus import paint_dried_flower, paint_stem
from .canvas import Canvas
from .dragon_fruit_model import Fruit, modelled_fruit
from .leaves import paint_foliage
from .litchi_scene import paint_cluster

CLASSES = ["side", "front"]
MODELLED_KINDS, UNRIPE_KINDS = 1200, 60
DOWN = np.pi / 2


def dragon_fruit_scene(
    rng: Random, size: tuple[int, int], real_fruit: list[Fruit], extent: float | None = None
) -> tuple[Canvas, list[Instance]]:
    """Everything is sized by `extent`, a typical fruit's length in pixels."""
    extent = extent or log_uniform(rng, 24, 130)
    canvas = surroundings(rng, size, extent)
    stems = canvas.size.mean() / extent
    for light in np.linspace(0.3, 1, rng.poisson(rng.uniform(0.5, 2) * stems)):
        paint_loose_stem(canvas, rng, extent, light)

    placed: list[tuple[Instance, int]] = []
    for number in range(1, 2 + min(rng.poisson(0.8 * stems), 12)):
        centre = rng.uniform(0.05, 0.95, 2) * canvas.size
        if placed and rng.random() < 0.3:
            centre = placed[-1][0].centre + heading(rng.uniform(0, 2 * np.pi)) * extent * rng.uniform(
                0.65, 1.1
            )
        if rng.random() < 0.12:
            _paint_fruit(
                canvas, rng, modelled_fruit(int(rng.integers(UNRIPE_KINDS)), False), centre, extent * 0.8, 0
            )
            continue
        is_real = real_fruit and rng.random() < 0.55
        fruit = pick(rng, real_fruit) if is_real else modelled_fruit(int(rng.integers(MODELLED_KINDS)))
        placed.append(
            (_paint_fruit(canvas, rng, fruit, centre, extent * rng.uniform(0.7, 1.2), number), number)
        )
    for _ in range(rng.poisson(0.25 * stems)):
        paint_loose_stem(canvas, rng, extent * 0.8, 1)
    dapple(canvas, rng)
    instances = (_as_seen(canvas, instance, number).framed(canvas.size) for instance, number in placed)
    return canvas, [instance for instance in instances if instance]


def surroundings(rng: Random, size: tuple[int, int], extent: float) -> Canvas:
    canvas = backdrop(rng, size)
    leaf = log_uniform(rng, 14, 90)
    paint_foliage(
        canvas,
        rng,
        int(rng.random() * min(canvas.size.prod() / 400, 8 * canvas.size.prod() / leaf**2)),
        leaf,
        np.full(3, 1.3),
    )
    canvas.blur(log_uniform(rng, 0.4, 3))
    if rng.random() < 0.25:  # red fruit of another kind
        paint_cluster(
            canvas, rng, rng.uniform(0, 0.8 * canvas.size), extent * rng.uniform(0.2, 0.5), np.ones(3)
        )
    canvas.labels[:] = 0
    return canvas


def paint_loose_stem(canvas: Canvas, rng: Random, extent: float, light: float) -> None:
    paint_stem(
        canvas,
        rng,
        rng.uniform(0, canvas.size),
        rng.normal(DOWN, 0.6),
        extent * rng.uniform(0.14, 0.32),
        light,
    )


def _paint_fruit(
    canvas: Canvas, rng: Random, fruit: Fruit, centre: np.ndarray, extent: float, label: int
) -> Instance:
    squeeze = rng.uniform(0.9, 1.1) * pick(rng, [-1, 1])
    matrix = placement(
        fruit.instance.centre, centre, extent / fruit.instance.extent, rng.uniform(0, 2 * np.pi), squeeze
    )
    instance = fruit.instance.moved(matrix)
    head, root = instance.ends if instance.ends is not None else (centre, centre)
    growth = angle_of(head - root)
    stem = (
        root - heading(growth) * 0.1 * extent,
        growth + rng.normal(np.pi / 2, 0.6),
        extent * rng.uniform(0.16, 0.3),
    )
    stem_order = pick(rng, ["behind", "before", "none"], [6, 2 * (instance.ends is not None), 2])
    if stem_order == "behind":
        paint_stem(canvas, rng, *stem, 1)
    canvas.paste(
        fruit.sprite, matrix, rng.normal(1, 0.05, 3) * rng.uniform(0.55, 1.2), label, rng.uniform(0, 0.6)
    )
    if stem_order == "before":
        paint_stem(canvas, rng, *stem, 1)
    if rng.random() < 0.35:
        paint_dried_flower(canvas, rng, head, growth if instance.ends is not None else DOWN, extent)
    return instance


def _as_seen(canvas: Canvas, instance: Instance, label: int) -> Instance:
    body = canvas.labels[instance.body_mask(canvas.labels.shape)]
    return instance if body.size and (body == label).mean() > 0.5 else instance.ignored()
