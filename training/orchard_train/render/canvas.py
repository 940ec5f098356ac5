"""A picture and its class map, painted together."""

from collections.abc import Callable

import cv2
import numpy as np

from ..geometry import transform, warp

# Colours [n, 3] from the position along a stroke (in pixels) and across it (-1 to 1).
Shader = Callable[[np.ndarray, np.ndarray], np.ndarray]


def blend(start: np.ndarray, end: np.ndarray, share: np.ndarray) -> np.ndarray:
    return start + (end - start) * np.clip(share, 0, 1)[..., None]


def sprite_of(rgb: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """RGBA bytes with the colour multiplied by alpha, so that warping leaves no dark fringe."""
    alpha = np.clip(alpha, 0, 1)[..., None]
    return (np.dstack([np.clip(rgb, 0, 1) * alpha, alpha]) * 255).astype(np.uint8)


class Canvas:
    def __init__(self, image: np.ndarray) -> None:
        self.image = image.astype(np.float32)
        self.labels = np.zeros(image.shape[:2], np.uint8)
        self.size = np.array(image.shape[1::-1])

    def paste(
        self, sprite: np.ndarray, matrix: np.ndarray, tint: np.ndarray, label: int = 0, shadow: float = 0
    ) -> None:
        """Paints a sprite; `shadow` darkens what lies just below and round it."""
        height, width = sprite.shape[:2]
        corners = transform(matrix, np.array([[0, 0], [width, 0], [0, height], [width, height]]))
        reach = 1 + int(0.07 * np.ptp(corners, axis=0).max()) if shadow else 0
        if (region := self._region(corners, reach)) is None:
            return
        origin, window = region
        behind = self.image[window]
        layer = warp(sprite, np.column_stack([matrix[:, :2], matrix[:, 2] - origin]), behind.shape[1::-1])
        layer = layer.astype(np.float32)
        alpha = layer[..., 3] / 255
        kept = 1 - alpha
        if shadow:
            kept *= 1 - shadow * cv2.blur(alpha, (2 * reach, 2 * reach), anchor=(reach, 3 * reach // 2))
        paint = cv2.transform(layer, np.eye(3, 4) * tint[:, None] / 255)
        self.image[window] = behind * cv2.merge([kept] * 3) + paint
        self.labels[window][alpha > 0.5] = label

    def stroke(self, path: np.ndarray, radii: np.ndarray, shader: Shader, label: int = 0) -> None:
        """Paints a band round a path whose points are about a pixel apart."""
        if (region := self._region(path, radii.max() + 2)) is None:
            return
        origin, window = region
        shape = self.labels[window].shape
        local = path - origin
        cells = np.clip(local.round().astype(int), 0, np.array(shape[::-1]) - 1)
        off_path = np.ones(shape, np.uint8)
        off_path[cells[:, 1], cells[:, 0]] = 0
        distance, zone = cv2.distanceTransformWithLabels(
            off_path, cv2.DIST_L2, 5, None, None, cv2.DIST_LABEL_PIXEL
        )
        point_of_zone = np.zeros(zone.max() + 1, int)
        by_closeness = np.argsort(-np.abs(local - cells).sum(1))
        point_of_zone[zone[cells[by_closeness, 1], cells[by_closeness, 0]]] = by_closeness
        ys, xs = np.nonzero(distance < radii.max() + 2)
        nearest = point_of_zone[zone[ys, xs]]

        tangent = np.gradient(path, axis=0)[nearest]
        tangent /= np.hypot(*tangent.T)[:, None] + 1e-9
        dx, dy = xs - local[nearest, 0], ys - local[nearest, 1]
        across = dx * tangent[:, 1] - dy * tangent[:, 0]
        at_end = (nearest < 2) | (nearest > len(path) - 3)
        depth = radii[nearest] - np.where(at_end, np.hypot(dx, dy), np.abs(across))
        colours = shader(nearest, np.clip(across / radii[nearest], -1, 1))
        self.image[window][ys, xs] = blend(self.image[window][ys, xs], colours, depth + 0.5)
        # Labels reach a little past thin strokes, which would otherwise fall apart into dots.
        inside = depth > -0.5
        self.labels[window][ys[inside], xs[inside]] = label

    def blur(self, sigma: float) -> None:
        self.image = cv2.GaussianBlur(self.image, (0, 0), sigma)

    def to_bytes(self) -> np.ndarray:
        return (np.clip(self.image, 0, 1) * 255).astype(np.uint8)

    def _region(self, points: np.ndarray, margin: float) -> tuple[np.ndarray, tuple[slice, slice]] | None:
        low = np.maximum(points.min(0) - margin, 0).astype(int)
        high = np.minimum(points.max(0) + margin + 1, self.size).astype(int)
        return (low, np.s_[low[1] : high[1], low[0] : high[0]]) if (high > low).all() else None
