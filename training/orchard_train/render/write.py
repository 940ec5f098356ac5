"""Saves rendered scenes as a data set."""

from pathlib import Path

import numpy as np
from PIL import Image
from tqdm import trange

from ..dataset import Dataset, Photo, write_index
from . import dragon_fruit_scene, litchi_scene
from .cutouts import cutouts
from .decoy_scene import decoy_scene
from .ground import fruitless_strips

SCENES = ("dragon-fruit", "litchi", "decoys")
VALIDATION_EVERY = 25


def write_scenes(
    scene: str,
    folder: Path,
    count: int,
    size: tuple[int, int],
    fruit_size: int | None,
    seed: int,
    real: Dataset | None,
) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty; choose a new --out")
    folder.mkdir(parents=True, exist_ok=True)
    real_fruit = cutouts(real.photos) if real and scene == "dragon-fruit" else []
    real_ground = fruitless_strips(real.photos) if real and scene == "litchi" else []
    photos = []
    for number in trange(count, desc="Rendering"):
        rng = np.random.default_rng([seed, number])
        photo = Photo(folder / f"{number:05}.jpg", "val" if number % VALIDATION_EVERY == 1 else "train")
        if scene == "litchi":
            canvas = litchi_scene.litchi_scene(rng, size, real_ground, fruit_size and fruit_size / 2)
            photo.mask_path = photo.image_path.with_suffix(".png")
            Image.fromarray(canvas.labels).save(photo.mask_path)
        elif scene == "decoys":
            canvas = decoy_scene(rng, size, fruit_size)
        else:
            canvas, photo.instances = dragon_fruit_scene.dragon_fruit_scene(rng, size, real_fruit, fruit_size)
        Image.fromarray(canvas.to_bytes()).save(photo.image_path, quality=95, subsampling=0)
        photos.append(photo)
    if scene == "litchi":  # so that `orchard-vision evaluate` can name the masks' classes
        (folder / "class_names.txt").write_text("\n".join(litchi_scene.CLASSES), encoding="utf-8")
    classes = ([], litchi_scene.CLASSES) if scene == "litchi" else (dragon_fruit_scene.CLASSES, [])
    write_index(folder, Dataset(photos, *classes, rendered=True, credit=real.credit if real else ""))
