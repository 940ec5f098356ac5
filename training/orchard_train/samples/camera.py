"""What light, lens, sensor and compression do to a picture."""

import cv2
import numpy as np

from ..chance import Random, log_uniform

LEVELS = np.linspace(0, 1, 256)[:, None]
TO_YUV = np.array([[0.299, 0.587, 0.114], [-0.147, -0.289, 0.436], [0.615, -0.515, -0.1]])
FROM_YUV = np.linalg.inv(TO_YUV)


def photograph(rng: Random, image: np.ndarray, cast: float = 1) -> np.ndarray:
    """`cast` is a factor on the errors of hue and white balance."""
    image = turn_hue(image, rng.normal(0, 0.08 * cast), log_uniform(rng, 0.6, 1.3))
    image = cv2.LUT(image, _tone_curve(rng, cast))
    if rng.random() < 0.55:
        image = cv2.GaussianBlur(image, (0, 0), log_uniform(rng, 0.35, 1.3))
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.3)
        image = cv2.addWeighted(
            image, 1 + amount, cv2.GaussianBlur(image, (0, 0), rng.uniform(0.7, 2)), -amount, 0
        )
    if rng.random() < 0.4:
        grain, strength = rng.integers(0, 256, image.shape, np.uint8), log_uniform(rng, 0.01, 0.09)
        image = cv2.addWeighted(image, 1, grain, strength, -128 * strength)
    if rng.random() < 0.5:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 96))]
        encoded = cv2.imencode(".jpg", cv2.cvtColor(image, cv2.COLOR_RGB2BGR), quality)[1]
        image = cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB)
    return image


def turn_hue(image: np.ndarray, angle: float, saturation: float = 1) -> np.ndarray:
    """A positive angle, in radians, turns red towards yellow."""
    cos, sin = saturation * np.cos(angle), saturation * np.sin(angle)
    return cv2.transform(image, FROM_YUV @ np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]]) @ TO_YUV)


def _tone_curve(rng: Random, cast: float) -> np.ndarray:
    gains = log_uniform(rng, 0.7, 1.35) * rng.normal(1, 0.05 * cast, 3)
    levels = (LEVELS * gains).clip(0, 1) ** log_uniform(rng, 0.65, 1.35)
    levels += rng.uniform(-0.3, 0.6) * (levels**2 * (3 - 2 * levels) - levels)
    if rng.random() < 0.35:  # haze and flare
        levels += rng.uniform(0, 0.3) * (rng.normal(0.9, 0.08 * cast, 3) - levels)
    return (levels.clip(0, 1) * 255).astype(np.uint8)[None]
