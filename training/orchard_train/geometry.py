"""Plane geometry on [x, y] arrays. Integer coordinates are pixel centres, as in OpenCV."""

import cv2
import numpy as np


def heading(angle: float | np.ndarray) -> np.ndarray:
    return np.stack([np.cos(angle), np.sin(angle)], -1)


def angle_of(vector: np.ndarray) -> float:
    return float(np.arctan2(vector[1], vector[0]))


def placement(
    source: np.ndarray, target: np.ndarray, scale: float, angle: float = 0, squeeze: float = 1
) -> np.ndarray:
    """The 2x3 matrix that scales and turns about `source`, and lands it on `target`.

    `squeeze` scales the source's y on top of `scale`; a negative one mirrors.
    """
    cos, sin = heading(angle)
    linear = scale * np.array([[cos, -sin * squeeze], [sin, cos * squeeze]])
    return np.column_stack([linear, target - linear @ source])


def transform(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    return points @ matrix[:, :2].T + matrix[:, 2]


def warp(image: np.ndarray, matrix: np.ndarray, size: tuple[int, int], fill: float = 0) -> np.ndarray:
    """`cv2.warpAffine` to (width, height), without its aliasing when the matrix shrinks."""
    while abs(np.linalg.det(matrix[:, :2])) < 0.3 and min(image.shape[:2]) > 3:
        height, width = image.shape[0] // 2, image.shape[1] // 2
        image = cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
        matrix = np.column_stack([2 * matrix[:, :2], transform(matrix, np.full(2, 0.5))])
    return cv2.warpAffine(image, matrix, size, borderValue=(fill,) * 4)
