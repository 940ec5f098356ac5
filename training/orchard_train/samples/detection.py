"""Square crops with boxes, in which objects come at every size that the detector must know."""

from collections import Counter
from dataclasses import dataclass

import cv2
import numpy as np

from ..chance import Random, Range, log_uniform, pick
from ..dataset import Dataset, Photo
from ..geometry import transform, warp
from ..instance import Instance
from ..losses import IGNORED_REGION, PADDING
from .camera import photograph
from .views import LETTERBOX_GREY, Sampler, mixture, random_view

MOST_OBJECTS = 128
SMALLEST, EASY = 9, 38  # pixels
LARGEST = 0.96  # in sample sides
# A set whose typical object spans more than this share of its photo is one of close-ups.
CLOSE_UP = 0.25


@dataclass(frozen=True)
class Variety:
    """How much a detector's samples vary."""

    mosaic: float  # chance of four photos in one sample
    mixup: float = 0  # chance of two samples laid over each other
    zoom: Range = (0.6, 1.5)
    upright: float = 0.6  # as in `random_view`
    cast: float = 1  # as in `photograph`
    second_look: int | None = None  # as in `YoloShape`


def detection_sampler(
    datasets: list[Dataset], side: int, working_size: int, classes: list[str], vary: Variety
) -> Sampler:
    """Data sets without boxes are backgrounds, drawn a third as often."""
    with_boxes = [data for data in datasets if any(photo.instances for photo in data.photos)]
    draw = mixture(datasets + 2 * with_boxes, lambda data: _sources(data, working_size))
    size = np.full(2, side)

    def compose(rng: Random) -> tuple[np.ndarray, list[Instance]]:
        image = np.full((side, side, 3), LETTERBOX_GREY, np.uint8)
        instances: list[Instance] = []
        for window in _quarters(rng, size) if rng.random() < vary.mosaic else [np.array([[0, 0], size])]:
            tile, found = _tile(rng, draw(rng), window[1] - window[0], side, vary)
            image[window[0, 1] : window[1, 1], window[0, 0] : window[1, 0]] = tile
            instances += [instance.moved(np.column_stack([np.eye(2), window[0]])) for instance in found]
        return image, instances

    def sample(rng: Random) -> tuple[np.ndarray, ...]:
        image, instances = compose(rng)
        if vary.mixup and rng.random() < vary.mixup:
            (other, others), share = compose(rng), rng.beta(8, 8)
            image, instances = cv2.addWeighted(image, share, other, 1 - share, 0), instances + others
        objects = np.full((MOST_OBJECTS, 5), PADDING, np.float32)
        for row, instance in zip(objects, instances, strict=False):
            kind = classes.index(instance.name) if instance.name else IGNORED_REGION
            row[:] = (*instance.centre + 0.5, *np.ptp(instance.box, axis=0), kind)
        return photograph(rng, image, vary.cast), objects

    return sample


def fitting_size(datasets: list[Dataset]) -> int:
    """The least longer side for photos at which nine objects in ten are easy to see."""
    shares = [
        item.extent / max(photo.size)
        for data in datasets
        for photo in data.split("train").photos
        for item in photo.instances
        if item.name
    ]
    return int(np.clip(32 * np.ceil(EASY / np.quantile(shares or [1], 0.1) / 32), 320, 1280))


def _quarters(rng: Random, size: np.ndarray) -> list[np.ndarray]:
    xs, ys = np.column_stack([[0, 0], (size * rng.uniform(0.35, 0.65, 2)).astype(int), size])
    return [np.array([[xs[i], ys[j]], [xs[i + 1], ys[j + 1]]]) for i in (0, 1) for j in (0, 1)]


@dataclass(frozen=True)
class _Source:
    photo: Photo
    working_size: int | None  # the longer side that inference sees it at; None for a rendered scene
    is_close_up: bool  # of its whole set


def _sources(data: Dataset, working_size: int) -> list[_Source]:
    """Photos with a rare class repeat."""
    objects = [(photo, instance) for photo in data.photos for instance in photo.instances if instance.name]
    counts = Counter(instance.name for _, instance in objects)
    repeats = {name: round((max(counts.values()) / count) ** 0.5) for name, count in counts.items()}
    shares = [instance.extent / max(photo.size) for photo, instance in objects if not data.rendered]
    is_close_up = bool(shares and np.median(shares) > CLOSE_UP)
    return [
        _Source(photo, None if data.rendered else working_size, is_close_up)
        for photo in data.photos
        for _ in range(max((repeats[item.name] for item in photo.instances if item.name), default=1))
    ]


def _tile(
    rng: Random, source: _Source, size: np.ndarray, side: int, vary: Variety
) -> tuple[np.ndarray, list[Instance]]:
    photo, working_size = source.photo, source.working_size
    objects = [instance for instance in photo.instances if instance.name]
    focus, largest = rng.uniform(0.3, 0.7, 2) * photo.size, LARGEST * side
    scale = (
        log_uniform(rng, *vary.zoom) * working_size / max(photo.size)
        if working_size
        else log_uniform(rng, 0.4, 1.4)
    )
    if objects and rng.random() < (0.75 if working_size else 0.9):
        chosen = pick(rng, objects)
        focus = chosen.centre
        if vary.second_look and source.is_close_up:  # it has to stand in for every distance
            low, high = (0.25 * side, 2.3 * side) if size.min() == side else (16, 0.9 * size.min())
            scale = min(log_uniform(rng, low, high) / chosen.extent, 2 * scale)
        elif vary.second_look and working_size and chosen.extent * scale > size.min() * rng.uniform(0.8, 1.5):
            scale /= vary.second_look
    view = random_view(rng, focus, size * rng.uniform(0.25, 0.75, 2), scale, vary.upright)

    instances = []
    for instance in photo.instances:
        moved = (instance if instance.name else _enclosing(instance)).moved(view)
        if vary.second_look and moved.extent > largest:
            continue  # background to the first look
        if framed := moved.framed(size):
            instances.append(framed if SMALLEST <= moved.extent <= largest else framed.ignored())
    return warp(photo.image, view, tuple(size), LETTERBOX_GREY), instances


def _enclosing(region: Instance) -> Instance:
    """A box a little larger, since turning it as an ellipse would cut its corners off."""
    return Instance(None, transform(np.column_stack([1.15 * np.eye(2), -0.15 * region.centre]), region.box))
