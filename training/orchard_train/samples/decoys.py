"""Red things that are no dragon fruit, boxed as a detector that is fooled by them would."""

import cv2
import numpy as np

from ..chance import Random, pick
from ..dataset import Photo
from ..instance import Instance

DECOY = "decoy"
LEAST_SIDE = 18  # pixels


def red_patch(rng: Random, photo: Photo) -> Instance | None:
    """One that touches nothing labelled, if the photo has any."""
    red, green, _ = cv2.split(photo.image)
    is_red = cv2.subtract(red, green) > rng.uniform(25, 70)
    # Opening parts fruit that touch.
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(rng.integers(5, 16)),) * 2)
    patches = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(is_red.astype(np.uint8), cv2.MORPH_OPEN, disc)
    )[2]
    boxes = [
        np.array([[x, y], [x + width, y + height]]) - 0.5
        for x, y, width, height, _ in patches[1:]
        if min(width, height) >= LEAST_SIDE
    ]
    free = [box for box in boxes if not any(item.touches(box) for item in photo.instances)]
    return Instance(DECOY, pick(rng, free, [np.ptp(box, axis=0).min() for box in free])) if free else None
