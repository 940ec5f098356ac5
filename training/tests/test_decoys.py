import numpy as np
from PIL import Image

from orchard_train.dataset import Photo
from orchard_train.instance import Instance
from orchard_train.render.ground import fruitless_strips
from orchard_train.samples.decoys import red_patch

FRUIT = Instance("side", np.array([[19.5, 19.5], [59.5, 59.5]]))


def photo_with_red_squares(folder, *lefts):
    pixels = np.zeros((80, 240, 3), np.uint8)
    for left in lefts:
        pixels[20:60, left : left + 40, 0] = 255
    Image.fromarray(pixels).save(folder / "photo.png")
    return Photo(folder / "photo.png", "train", [FRUIT])


def test_a_decoy_is_the_red_thing_without_a_label(tmp_path):
    photo = photo_with_red_squares(tmp_path, 20, 150)
    for seed in range(10):
        np.testing.assert_allclose(
            red_patch(np.random.default_rng(seed), photo).centre, [169.5, 39.5], atol=1
        )


def test_a_labelled_fruit_is_neither_a_decoy_nor_ground(tmp_path):
    photo = photo_with_red_squares(tmp_path, 20)
    assert red_patch(np.random.default_rng(0), photo) is None
    [strip] = fruitless_strips([photo])
    assert not strip.any()
