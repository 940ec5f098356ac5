"""OpenCV's direct ellipse fit."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from . import Peer


def numbers(rect: cv2.typing.RotatedRect) -> Sequence[float]:
    center, size, _ = rect
    return [*center, max(size) / 2, min(size) / 2]


def fit(points: NDArray[np.int32]) -> Peer:
    return Peer(lambda: cv2.fitEllipseDirect(points), numbers)


def fit_mask(mask: NDArray[np.uint8]) -> Peer:
    kernel = np.ones((3, 3), np.uint8)

    def run() -> cv2.typing.RotatedRect:
        clean = cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_OPEN, kernel), cv2.MORPH_CLOSE, kernel)
        contours, _ = cv2.findContours(clean, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        return cv2.fitEllipseDirect(contours[0])

    return Peer(run, numbers)
