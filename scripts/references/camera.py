"""Writes OpenCV's projections of seeded points, for test/geometry/camera."""

import json
from pathlib import Path

import cv2
import numpy as np

LENSES = [
    [],
    [-0.28, 0.07, 0.0012, -0.0007],
    [0.13, -0.31, 0.0023, 0.0031, 0.12],
    [0.48, -2.66, 0.0007, -0.0002, 1.55, 0.36, -2.48, 1.48],
]
TARGET = Path(__file__).parents[2] / "test/geometry/camera/opencv.json"


def project(distortion: list[float], random: np.random.Generator) -> dict[str, object]:
    """One lens's view of points that are given in another frame than the camera's."""
    fx, fy, cx, cy = 612.3, 608.9, 322.7, 236.1
    rotation = random.uniform(-0.1, 0.1, 3)
    translation = random.uniform(-0.03, 0.03, 3).round(4)
    points = random.uniform([-0.25, -0.2, 0.6], [0.25, 0.2, 1.0], (8, 3)).round(4)
    matrix = np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])
    pixels, _ = cv2.projectPoints(points, rotation, translation, matrix, np.array(distortion))
    angle = np.linalg.norm(rotation)
    return {
        "camera": {"fx": fx, "fy": fy, "cx": cx, "cy": cy, "distortion": distortion},
        "quaternion": [*(rotation / angle * np.sin(angle / 2)), np.cos(angle / 2)],
        "translation": translation.tolist(),
        "points": points.tolist(),
        "pixels": pixels.reshape(-1, 2).tolist(),
    }


if __name__ == "__main__":
    generator = np.random.default_rng(1)
    TARGET.write_text(json.dumps([project(lens, generator) for lens in LENSES]) + "\n")
