from pathlib import Path

import pytest

from orchard_train.cli import main


@pytest.fixture(scope="session")
def scenes(tmp_path_factory) -> dict[str, Path]:
    folders = {scene: tmp_path_factory.mktemp(scene) for scene in ("dragon-fruit", "litchi")}
    for scene, folder in folders.items():
        main(f"render {scene} --count 10 --size 160 160 --fruit-size 40 --out {folder}".split())
    return folders
