"""Each network learns, exports, and runs in its pipeline in the built TypeScript package."""

import csv
import json
import subprocess
from pathlib import Path

import pytest

from orchard_train.batches import Batches
from orchard_train.cli import main
from orchard_train.recipes import RECIPES

ROOT = Path(__file__).parents[2]
# The pipeline, the options that plug the model in, and the size of a quick run.
RUNS = {
    "dragon-fruit-detector": ("dragon-fruit", "--detector", "--side 64 --batch 8"),
    "dragon-fruit-segmenter": ("dragon-fruit", "--segmenter", "--side 48 --batch 8"),
    "dragon-fruit-classifier": ("dragon-fruit", "--method paper --classifier", "--side 32 --batch 32"),
    "litchi-segmenter": ("litchi", "--model", "--side 64 --batch 4"),
    "orchard-detector": ("dragon-fruit", "--detector", "--side 64 --batch 4 --size 320"),
    "deeplab-drn-ca": ("litchi", "--model", "--side 32 --batch 4"),
    "deeplab-drn": (
        "litchi",
        "--model",
        "--side 128 --batch 6 --width 0.0625 --no-transfer --loss dice --rate 0.05",
    ),
    "yolov7": ("dragon-fruit", "--detector", "--side 96 --batch 2"),
    "pspnet": ("dragon-fruit", "--method paper --segmenter", "--side 48 --batch 2"),
    "resnet": ("dragon-fruit", "--method paper --classifier", "--side 32 --batch 24"),
}


@pytest.mark.parametrize("network", RECIPES)
def test_round_trip(network, scenes, tmp_path, monkeypatch):
    # Over so few steps, the luck of the samples would outweigh the learning. So every batch is the first.
    draw = Batches.__getitem__
    monkeypatch.setattr(Batches, "__getitem__", lambda batches, _: draw(batches, 0))
    pipeline, plug, size = RUNS[network]
    main(f"fit --network {network} --data {scenes[pipeline]} --out {tmp_path} --steps 30 {size}".split())
    with (tmp_path / "curves.csv").open() as file:
        losses = [float(row["training_loss"]) for row in csv.DictReader(file)]
    assert losses[-1] < 0.95 * losses[0]

    model = tmp_path / "model.onnx"
    main(f"export --checkpoint {tmp_path / 'best.pt'} --out {model}".split())
    assert not any(str(folder).encode() in model.read_bytes() for folder in (ROOT, tmp_path))
    command = f"node dist/esm/cli/main.js {pipeline} examples/scenes/{pipeline}.jpg --json {plug} {model}"
    result = json.loads(subprocess.run(command.split(), cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)
    if plug.endswith(("--segmenter", "--classifier")):
        assert any("head" in fruit or "reason" in fruit for fruit in result["fruit"])
    else:
        assert isinstance(result["cuts" if pipeline == "litchi" else "fruit"], list)
    for checkpoint in tmp_path.glob("*.pt"):  # up to 600 MB each
        checkpoint.unlink()
