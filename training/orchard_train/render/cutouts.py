"""Real fruit cut out of labelled photos, to be pasted small into rendered scenes."""

import cv2
import numpy as np

from ..dataset import Photo
from ..geometry import placement, warp
from ..instance import Instance
from .canvas import sprite_of
from .dragon_fruit_model import Fruit

SIDE, EXTENT = 224, 128


def cutouts(photos: list[Photo]) -> list[Fruit]:
    return [
        _cut_out(photo, instance)
        for photo in photos
        for instance in photo.instances
        if instance.name and _is_whole(photo, instance)
    ]


def _is_whole(photo: Photo, instance: Instance) -> bool:
    low, high = instance.box
    touches = any(other.touches(instance.box) for other in photo.instances if other is not instance)
    return not touches and low.min() > 2 and bool((high < np.array(photo.size) - 3).all())


def _cut_out(photo: Photo, instance: Instance) -> Fruit:
    """GrabCut, seeded with the labelled ellipse, finds the bracts that the labels leave out."""
    matrix = placement(instance.centre, np.full(2, SIDE / 2), EXTENT / instance.extent)
    image, instance = warp(photo.image, matrix, (SIDE, SIDE)), instance.moved(matrix)
    body = instance.body_mask(image.shape).astype(np.uint8)
    outside = cv2.distanceTransform(1 - body, cv2.DIST_L2, 5)
    inside = cv2.distanceTransform(body, cv2.DIST_L2, 5)
    zones = [inside > 0.08 * EXTENT, outside < 0.03 * EXTENT, outside < 0.33 * EXTENT]
    seeds = np.select(zones, [cv2.GC_FGD, cv2.GC_PR_FGD, cv2.GC_PR_BGD], cv2.GC_BGD).astype(np.uint8)
    cv2.grabCut(image, seeds, None, None, None, 2, cv2.GC_INIT_WITH_MASK)
    pieces = cv2.connectedComponents(np.isin(seeds, (cv2.GC_FGD, cv2.GC_PR_FGD)).astype(np.uint8))[1]
    fruit = (pieces == pieces.flat[inside.argmax()]).astype(np.float32)
    return Fruit(sprite_of(image / 255, cv2.GaussianBlur(fruit, (0, 0), 0.8) * 1.6 - 0.6), instance)
