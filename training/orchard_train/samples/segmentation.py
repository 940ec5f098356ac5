"""Square crops of pictures with their class maps."""

import cv2
import numpy as np

from ..chance import Random
from ..dataset import IGNORE, Dataset
from ..geometry import warp
from .augmentations import Augmentation
from .views import LETTERBOX_GREY, Sampler, mixture


def segmentation_sampler(
    datasets: list[Dataset], side: int, working_size: int, classes: list[str], vary: Augmentation
) -> Sampler:
    """Real photos are seen at the scale that inference uses: their longer side is about `working_size`."""
    draw = mixture(datasets, lambda data: [(photo, data) for photo in data.photos if photo.mask_path])

    def sample(rng: Random) -> tuple[np.ndarray, ...]:
        photo, data = draw(rng)
        size = np.array(photo.size)
        scale = vary.zoom(rng) * (1 if data.rendered else working_size / size.max())
        margin = np.minimum(0.45 * side / scale, size / 2)
        view = vary.view(rng, rng.uniform(margin, size - margin), np.full(2, side / 2), scale)
        labels = cv2.warpAffine(photo.mask, view, (side, side), flags=cv2.INTER_NEAREST, borderValue=IGNORE)
        ids = np.full(256, IGNORE, np.uint8)
        ids[: len(data.mask_classes)] = [classes.index(name) for name in data.mask_classes]
        return vary.look(rng, warp(photo.image, view, (side, side), LETTERBOX_GREY)), cv2.LUT(labels, ids)

    return sample
