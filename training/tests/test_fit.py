import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
import torch

from orchard_train import fit
from orchard_train.checkpoint import load_checkpoint, start_from
from orchard_train.cli import main
from orchard_train.networks.branch_net import BranchNet

STARTER = Path(__file__).parents[2] / "models/litchi-segmenter.onnx"


def quick_run(scenes, folder):
    size = "--steps 30 --side 32 --batch 4"
    return f"fit --network litchi-segmenter --data {scenes['litchi']} --out {folder} {size}".split()


def test_an_interrupted_run_ends_as_a_whole_one_does(scenes, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    main(quick_run(scenes, tmp_path / "whole"))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fit, "write_curves", interrupt)
        main(quick_run(scenes, tmp_path / "cut"))
    assert len(load_checkpoint(tmp_path / "cut/last.pt")["history"]) == 1
    main(quick_run(scenes, tmp_path / "cut"))

    whole, resumed, best = (
        load_checkpoint(tmp_path / name) for name in ("whole/last.pt", "cut/last.pt", "cut/best.pt")
    )
    torch.testing.assert_close(resumed["weights"], whole["weights"])
    assert best["history"][-1] == min(resumed["history"], key=lambda row: row["validation_loss"])
    with pytest.raises(SystemExit, match="another seed"):
        main([*quick_run(scenes, tmp_path / "cut"), "--seed", "1"])


def test_two_processes_under_torchrun(scenes, tmp_path):
    launcher = "-m torch.distributed.run --nproc-per-node 2 --master-addr 127.0.0.1 -m orchard_train"
    subprocess.run([sys.executable, *launcher.split(), *quick_run(scenes, tmp_path / "two")], check=True)
    main(quick_run(scenes, tmp_path / "one"))
    two, one = (load_checkpoint(tmp_path / name / "last.pt")["history"] for name in ("two", "one"))
    assert two[-1]["training_loss"] < two[0]["training_loss"]
    assert two[-1]["training_loss"] != pytest.approx(one[-1]["training_loss"], rel=1e-4)


def test_fine_tuning_starts_from_what_the_starter_gives():
    network, images = (
        BranchNet(3).eval(),
        torch.rand(1, 3, 64, 96, generator=torch.Generator().manual_seed(0)),
    )
    start_from(STARTER, network)
    [expected] = onnxruntime.InferenceSession(STARTER).run(None, {"images": images.numpy()})
    expected[:, 0] -= 1  # it was exported with --caution 1
    np.testing.assert_allclose(network(images).detach(), expected, atol=2e-3)

    for_five_classes = BranchNet(5)
    start_from(STARTER, for_five_classes)
    assert torch.equal(for_five_classes.stem[0].weight, network.stem[0].weight)


def test_export_needs_no_checkpoint(tmp_path):
    main(f"export --network dragon-fruit-classifier --out {tmp_path / 'timing.onnx'}".split())
    card = (
        onnxruntime.InferenceSession(tmp_path / "timing.onnx")
        .get_modelmeta()
        .custom_metadata_map["orchard_vision"]
    )
    assert json.loads(card) == json.loads((tmp_path / "timing.json").read_text())
    assert "random" in json.loads(card)["about"]["data"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fit --network yolov7 --data {out} --out {out}", "orchard-vision prepare"),
        (
            "fit --network pspnet --data {litchi} --out {out} --no-transfer",
            "nothing that this network learns",
        ),
        (
            "fit --network dragon-fruit-detector --data {litchi} --out {out}",
            "nothing that this network learns",
        ),
        ("fit --network litchi-segmenter --data {litchi} --out {out} --side 100", "multiple of 32"),
        (
            "fit --network litchi-segmenter --data {litchi} --out {out} --size 100",
            "--size must be a multiple",
        ),
        ("fit --network resnet --data {litchi} --out {out} --size 64", "takes --side"),
        ("fit --network litchi-segmenter --data {litchi} --out {out} --rate 0", "--rate must be above 0"),
        ("fit --network resnet --data {litchi} --out {out} --from {starter}", "another network"),
        ("render litchi --out {litchi}", "not empty"),
    ],
)
def test_errors_name_their_cause(arguments, message, scenes, tmp_path):
    with pytest.raises(SystemExit, match=message):
        main(arguments.format(out=tmp_path, litchi=scenes["litchi"], starter=STARTER).split())
