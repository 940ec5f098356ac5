"""Writes scikit-image's and SciPy's results on small seeded masks, for the morphology tests."""

import base64
import json
from pathlib import Path
from typing import Any

import numpy as np
import skimage
from numpy.typing import NDArray
from scipy import ndimage
from skimage import draw, measure, morphology, segmentation

OUT = Path(__file__).parents[2] / "test/morphology/fixtures/scikit-image.json"
Mask = NDArray[np.bool_]


def packed(mask: Mask) -> str:
    return base64.b64encode(np.packbits(mask, bitorder="little").tobytes()).decode()


def random_mask(rng: np.random.Generator) -> Mask:
    shape = (int(rng.choice([1, 9, 20, 30])), int(rng.choice([2, 31, 32, 33, 45, 65])))
    field = ndimage.gaussian_filter(rng.normal(size=shape), rng.choice([0.7, 1.5, 2.5]))
    return field > np.quantile(field, rng.uniform(0.3, 0.7))


def properties(labels: NDArray[np.int_]) -> list[list[float]]:
    names = ["area", "perimeter_crofton", "orientation", "axis_major_length", "axis_minor_length"]
    names += ["eccentricity", "solidity"]
    return [[round(float(region[name]), 6) for name in names] for region in measure.regionprops(labels)]


def mask_results(mask: Mask, connectivity: int) -> dict[str, Any]:
    labels = measure.label(mask, connectivity=connectivity)
    background = ndimage.generate_binary_structure(2, 3 - connectivity)
    return {
        "shape": mask.shape,
        "connectivity": 4 * connectivity,
        "mask": packed(mask),
        "thin": packed(morphology.thin(mask)),
        "filled": packed(ndimage.binary_fill_holes(mask, background)),
        "atLeast10": packed(morphology.remove_small_objects(mask, max_size=9, connectivity=connectivity)),
        "cleared": packed(segmentation.clear_border(labels) > 0),
        "regions": properties(labels),
    }


def touching_fruit(rng: np.random.Generator) -> dict[str, Any]:
    """A bent row of discs, split by the watershed from their true centres."""
    mask = np.zeros((64, 96), bool)
    markers = np.zeros(mask.shape, int)
    center, radius = np.array([32.0, 14.0]), rng.uniform(8, 12)
    for label in range(1, rng.integers(3, 6)):
        mask[draw.disk(center, radius, shape=mask.shape)] = True
        markers[tuple(center.round().astype(int))] = label
        angle, following = rng.uniform(-0.5, 0.5), rng.uniform(8, 12)
        center += rng.uniform(0.82, 0.95) * (radius + following) * np.array([np.sin(angle), np.cos(angle)])
        radius = following
    labels = segmentation.watershed(-ndimage.distance_transform_edt(mask), markers, mask=mask)
    parts = [packed(labels == label) for label in range(1, labels.max() + 1)]
    return {"shape": mask.shape, "parts": parts, "regions": properties(labels)}


def main() -> None:
    rng = np.random.default_rng(2027)
    results = {
        "version": skimage.__version__,
        "masks": [mask_results(random_mask(rng), 1 + index % 2) for index in range(40)],
        "touching": [touching_fruit(rng) for _ in range(8)],
    }
    OUT.write_text(json.dumps(results, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
