"""The one layout that training reads: `dataset.json` beside the pictures that it lists."""

import json
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from cachetools import LRUCache, cached
from PIL import Image

from .instance import Instance

VERSION = 1
INDEX = "dataset.json"
IGNORE = 255
CACHE_BYTES = 3 << 30


@cached(LRUCache(CACHE_BYTES, lambda pixels: pixels.nbytes))
def _pixels(path: Path, mode: str | None) -> np.ndarray:
    with Image.open(path) as file:
        return np.asarray(file.convert(mode) if mode else file)


@cache
def _size(path: Path) -> tuple[int, int]:
    with Image.open(path) as file:
        return file.size


@dataclass
class Photo:
    """A photo or a rendered scene."""

    image_path: Path
    split: str
    instances: list[Instance] = field(default_factory=list)
    mask_path: Path | None = None

    @property
    def image(self) -> np.ndarray:
        return _pixels(self.image_path, "RGB")

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return _size(self.image_path)

    @property
    def mask(self) -> np.ndarray:
        assert self.mask_path is not None
        return _pixels(self.mask_path, None)


@dataclass
class Dataset:
    photos: list[Photo]
    classes: list[str]
    mask_classes: list[str]
    rendered: bool
    credit: str

    def split(self, name: str) -> "Dataset":
        return replace(self, photos=[photo for photo in self.photos if photo.split == name])


def read_dataset(folder: Path) -> Dataset:
    if not (folder / INDEX).exists():
        raise ValueError(
            f"{folder} has no {INDEX}; make it with `orchard-vision prepare` or `orchard-train render`"
        )
    try:
        return _dataset(folder, json.loads((folder / INDEX).read_bytes(), parse_constant=lambda _: None))
    except (KeyError, TypeError, AttributeError, json.JSONDecodeError) as error:
        raise ValueError(f"{folder / INDEX} is damaged ({error!r}); make the data set again") from error


def _dataset(folder: Path, index: dict[str, Any]) -> Dataset:
    if index.get("version") != VERSION:
        raise ValueError(
            f"{folder / INDEX} has version {index.get('version')!r}; this release reads {VERSION}"
        )
    photos = [
        Photo(
            folder / entry["image"],
            entry["split"],
            [_instance(item) for item in entry["objects"]],
            folder / entry["mask"] if "mask" in entry else None,
        )
        for entry in index["photos"]
    ]
    names = index.get("classes", []), index.get("maskClasses", [])
    return Dataset(photos, *names, index.get("rendered", False), index.get("credit", ""))


def write_index(folder: Path, dataset: Dataset) -> None:
    photos = [
        {"image": photo.image_path.relative_to(folder).as_posix(), "split": photo.split}
        | ({"mask": photo.mask_path.relative_to(folder).as_posix()} if photo.mask_path else {})
        | {"objects": [_entry(instance) for instance in photo.instances]}
        for photo in dataset.photos
    ]
    index = {"version": VERSION, "rendered": dataset.rendered, "credit": dataset.credit}
    index |= {"classes": dataset.classes, "maskClasses": dataset.mask_classes, "photos": photos}
    (folder / INDEX).write_text(json.dumps(index), encoding="utf-8")


# In the file, box edges are continuous, as everywhere in the library.
def _instance(entry: dict[str, Any]) -> Instance:
    ends = np.array([entry["head"], entry["root"]], float) if "head" in entry else None
    return Instance(entry["class"], np.reshape(entry["box"], (2, 2)) - 0.5, ends, entry.get("width", 0))


def _entry(instance: Instance) -> dict[str, Any]:
    entry = {"class": instance.name, "box": (instance.box + 0.5).ravel().round(2).tolist()}
    if instance.ends is None:
        return entry
    head, root = instance.ends.round(2).tolist()
    return entry | {"head": head, "root": root, "width": round(instance.width, 2)}
