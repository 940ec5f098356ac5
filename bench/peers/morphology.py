"""OpenCV and scikit-image on masks."""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from skimage import measure, morphology, segmentation

from . import Peer

Bytes = NDArray[np.uint8]


def morph(mask: Bytes, kernel: Bytes, operation: int) -> Peer:
    return Peer(lambda: cv2.morphologyEx(mask, operation, kernel))


def contours(mask: Bytes) -> Peer:
    return Peer(
        lambda: cv2.findContours(mask, cv2.RETR_TREE, cv2.CHAIN_APPROX_NONE)[0],
        lambda found: [len(found), sum(int(contour.sum()) for contour in found)],
    )


def components(mask: Bytes) -> Peer:
    return Peer(lambda: cv2.connectedComponentsWithStats(mask), lambda found: np.sort(found[2][1:, 4]))


def distance(mask: Bytes) -> Peer:
    return Peer(lambda: cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE))


def skeleton(mask: Bytes) -> Peer:
    return Peer(lambda: morphology.skeletonize(mask), lambda thin: [ndimage.label(~np.pad(thin, 1))[1] - 1])


def fill_holes(mask: Bytes) -> Peer:
    return Peer(
        lambda: morphology.remove_small_holes(np.pad(mask.view(bool), 1), max_size=mask.size // 2)[1:-1, 1:-1]
    )


def remove_small(mask: Bytes) -> Peer:
    return Peer(lambda: morphology.remove_small_objects(mask.view(bool), max_size=499, connectivity=2))


def keep_largest(mask: Bytes) -> Peer:
    def run() -> NDArray[np.bool_]:
        labels = measure.label(mask.view(bool))
        return labels == 1 + np.bincount(labels.ravel())[1:].argmax()

    return Peer(run)


def clear_border(mask: Bytes) -> Peer:
    return Peer(lambda: segmentation.clear_border(mask.view(bool)))


def regions(mask: Bytes) -> Peer:
    def run() -> list[list[float]]:
        found = measure.regionprops(measure.label(mask.view(bool)))
        return [[each.area, each.perimeter_crofton, each.eccentricity, each.solidity] for each in found]

    return Peer(run)


def split(parts: NDArray[np.int32]) -> Peer:
    mask = (parts > 0).view(np.uint8)
    depth = distance(mask).run
    markers = np.zeros_like(parts)
    for region in measure.regionprops(parts, depth()):
        deepest = region.image_intensity.argmax()
        markers[region.slice].flat[deepest] = region.label
    return Peer(lambda: segmentation.watershed(-depth(), markers, mask=mask, connectivity=2))
