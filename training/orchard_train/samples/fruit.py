"""Crops of side fruit, and patches round their ends."""

from collections.abc import Callable

import cv2
import numpy as np

from ..chance import Random, log_uniform
from ..dataset import Dataset, Photo
from ..geometry import warp
from ..instance import Instance
from .camera import photograph
from .views import LETTERBOX_GREY, Sampler, mixture, random_view


def fruit_sampler(datasets: list[Dataset], side: int, crop_scale: float) -> Sampler:
    """The crop, the body's mask at half its size, and head and root as fractions of it."""
    draw = _side_fruit(datasets)

    def sample(rng: Random) -> tuple[np.ndarray, ...]:
        photo, fruit = draw(rng)
        image, fruit = _crop(rng, photo, fruit, fruit.centre, side, crop_scale)
        assert fruit.ends is not None
        halved = fruit.moved(np.array([[0.5, 0, -0.25], [0, 0.5, -0.25]]))
        body = halved.body_mask((side // 2, side // 2)).astype(np.uint8)
        return image, body, ((fruit.ends + 0.5) / side).astype(np.float32)

    return sample


def end_sampler(datasets: list[Dataset], side: int, crop_scale: float) -> Sampler:
    """A patch near the head (class 0) or the root (class 1)."""
    draw = _side_fruit(datasets)

    def sample(rng: Random) -> tuple[np.ndarray, ...]:
        photo, fruit = draw(rng)
        assert fruit.ends is not None
        end = rng.integers(2)
        near = fruit.ends[end] + rng.normal(0, 0.05 * fruit.extent, 2)
        return _crop(rng, photo, fruit, near, side, crop_scale)[0], np.array(end)

    return sample


def _side_fruit(datasets: list[Dataset]) -> Callable[[Random], tuple[Photo, Instance]]:
    return mixture(
        datasets,
        lambda data: [
            (photo, fruit)
            for photo in data.photos
            for fruit in photo.instances
            if fruit.name and fruit.ends is not None
        ],
    )


def _crop(
    rng: Random, photo: Photo, fruit: Instance, centre: np.ndarray, side: int, crop_scale: float
) -> tuple[np.ndarray, Instance]:
    """Off centre and off scale by about as much as a detector's box is."""
    scale = side / (crop_scale * fruit.extent) * log_uniform(rng, 0.84, 1.16)
    view = random_view(rng, centre, side * rng.normal(0.5, 0.035, 2), scale, upright=0.3)
    image = warp(photo.image, view, (side, side), LETTERBOX_GREY)
    if scale < 1 and rng.random() < 0.3:  # as if from further away
        small = int(side * rng.uniform(0.35, 0.8))
        image = cv2.resize(cv2.resize(image, (small, small), interpolation=cv2.INTER_AREA), (side, side))
    return photograph(rng, image), fruit.moved(view)
