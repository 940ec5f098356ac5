"""Pillow's antialiased resizing."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from . import Peer

FILTERS = {"pillow-linear": Image.Resampling.BILINEAR, "pillow-bicubic": Image.Resampling.BICUBIC}


def resize(image: NDArray[np.uint8], width: int, height: int, interpolation: str) -> Peer:
    picture = Image.fromarray(image)
    return Peer(lambda: picture.resize((width, height), FILTERS[interpolation]))
