"""Crops of fruit, and patches round their ends."""

from collections.abc import Callable

import cv2
import numpy as np

from ..chance import Random, log_uniform
from ..dataset import Dataset, Photo
from ..geometry import placement, warp
from ..instance import Instance
from .camera import photograph, turn_hue
from .decoys import DECOY, red_patch
from .views import LETTERBOX_GREY, Sampler, mixture, random_view

# Chances of looking for a decoy, of a fruit of any posture, and of any hue.
DECOYS, ANY_POSTURE, ANY_HUE = 0.36, 0.3, 0.12


def fruit_sampler(datasets: list[Dataset], side: int, crop_scale: float, classes: list[str]) -> Sampler:
    """The crop, its class map at half its size, and head and root as fractions of it, or NaN."""
    draw_side = _side_fruit(datasets)
    draw_any = mixture(
        datasets,
        lambda data: [(photo, fruit) for photo in data.photos for fruit in photo.instances if fruit.name],
    )
    draw_photo = mixture(datasets, lambda data: data.photos)

    def draw(rng: Random) -> tuple[Photo, Instance]:
        if DECOY not in classes:
            return draw_side(rng)
        if rng.random() < DECOYS and (patch := red_patch(rng, photo := draw_photo(rng))):
            return photo, patch
        return draw_any(rng) if rng.random() < ANY_POSTURE else draw_side(rng)

    def sample(rng: Random) -> tuple[np.ndarray, ...]:
        photo, fruit = draw(rng)
        image, fruit = _crop(rng, photo, fruit, fruit.centre, side, crop_scale)
        if DECOY in classes and rng.random() < ANY_HUE:  # so that a yellow variety is no decoy
            image = turn_hue(image, rng.uniform(0, 1.8))
        halved = fruit.moved(np.array([[0.5, 0, -0.25], [0, 0.5, -0.25]]))
        body = halved.body_mask((side // 2, side // 2)) * (classes.index(DECOY) if fruit.name == DECOY else 1)
        ends = np.full((2, 2), np.nan) if fruit.ends is None else (fruit.ends + 0.5) / side
        return image, body.astype(np.uint8), ends.astype(np.float32)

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
    view = _squeezed(rng, view, np.full(2, side / 2))
    image = warp(photo.image, view, (side, side), LETTERBOX_GREY)
    if rng.random() < 0.4:
        _hide_part(rng, image)
    if scale < 1 and rng.random() < 0.3:  # as if from further away
        small = int(side * rng.uniform(0.35, 0.8))
        image = cv2.resize(cv2.resize(image, (small, small), interpolation=cv2.INTER_AREA), (side, side))
    return photograph(rng, image), fruit.moved(view)


def _squeezed(rng: Random, view: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Along any direction, so that a few fruit come in many shapes."""
    angle, squeeze = rng.uniform(0, np.pi), log_uniform(rng, 1, 1.3)
    for step in (
        placement(centre, centre, 1, -angle),
        placement(centre, centre, squeeze**-0.5, angle, squeeze),
    ):
        view = step @ np.vstack([view, [0, 0, 1]])
    return view


def _hide_part(rng: Random, image: np.ndarray) -> None:
    """Under a blot of the surroundings' colour, so that no one bract gives a fruit away."""
    side = len(image)
    centre, axes = rng.uniform(0.2, 0.8, 2) * side, rng.uniform([0.15, 0.1], [0.6, 0.25]) * side
    shade = image[0, rng.integers(side)].tolist()
    cv2.ellipse(image, (centre.tolist(), axes.tolist(), rng.uniform(0, 180)), shade, -1, cv2.LINE_AA)
