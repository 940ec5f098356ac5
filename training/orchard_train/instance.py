"""One labelled object, in a form that survives rotation and shear."""

from dataclasses import dataclass, replace

import numpy as np

from .geometry import transform


@dataclass(frozen=True)
class Instance:
    """`name` is None for a region to ignore. `ends` holds the head and the root of a side fruit."""

    name: str | None
    box: np.ndarray  # [[x1, y1], [x2, y2]], with integers at pixel centres
    ends: np.ndarray | None = None
    width: float = 0

    @property
    def centre(self) -> np.ndarray:
        return self.box.mean(0)

    @property
    def extent(self) -> float:
        return float(np.ptp(self.box, axis=0).max())

    def touches(self, box: np.ndarray) -> bool:
        return bool((self.box[0] < box[1]).all() and (self.box[1] > box[0]).all())

    def body(self) -> tuple[np.ndarray, np.ndarray]:
        """The body's ellipse: its centre, and its two semi-axes as columns."""
        if self.ends is None:
            return self.centre, np.diag(np.ptp(self.box, axis=0) / 2)
        half = (self.ends[0] - self.ends[1]) / 2
        across = np.array([-half[1], half[0]]) * self.width / (2 * np.hypot(*half))
        return self.ends.mean(0), np.column_stack([half, across])

    def body_mask(self, shape: tuple[int, ...]) -> np.ndarray:
        centre, axes = self.body()
        ys, xs = np.ogrid[: shape[0], : shape[1]]
        (a, b), (c, d) = np.linalg.inv(axes)
        dx, dy = xs - centre[0], ys - centre[1]
        return (a * dx + b * dy) ** 2 + (c * dx + d * dy) ** 2 <= 1

    def moved(self, matrix: np.ndarray) -> "Instance":
        """Turning its corners would inflate a box, so the body's ellipse is stretched to it and turned."""
        linear, axes = matrix[:, :2], self.body()[1]
        filling = axes * (np.ptp(self.box, axis=0) / 2 / np.hypot(*axes.T))[:, None]
        half = np.hypot(*(linear @ filling).T)
        box = transform(matrix, self.centre) + np.array([-half, half])
        if self.ends is None:
            return replace(self, box=box)
        stretch = np.hypot(*(linear @ axes[:, 0])) / np.hypot(*axes[:, 0])
        width = self.width * abs(np.linalg.det(linear)) / stretch
        return replace(self, box=box, ends=transform(matrix, self.ends), width=float(width))

    def ignored(self) -> "Instance":
        return replace(self, name=None)

    def framed(self, size: np.ndarray, least_seen: float = 0.6) -> "Instance | None":
        """Clipped to a picture of that size, and ignored if less than `least_seen` of it is left."""
        box = np.clip(self.box, -0.5, size - 0.5)
        seen = np.ptp(box, axis=0).prod() / np.ptp(self.box, axis=0).prod()
        return replace(self, box=box, name=self.name if seen >= least_seen else None) if seen > 0 else None
