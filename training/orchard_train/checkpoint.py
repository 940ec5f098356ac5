"""Saved training state."""

from pathlib import Path
from typing import Any

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import nn

VERSION = 1


def save_checkpoint(path: Path, state: dict[str, Any]) -> None:
    """Replaces the file in one step, so that a killed run leaves the previous one whole."""
    partial = path.with_suffix(".partial")
    torch.save({"version": VERSION} | state, partial)
    partial.replace(path)


def load_checkpoint(path: Path) -> dict[str, Any]:
    state = torch.load(path, map_location="cpu", weights_only=True)
    if state.get("version") != VERSION:
        raise ValueError(f"{path} has version {state.get('version')}; this release reads {VERSION}")
    return state


def start_from(path: Path, network: nn.Module) -> None:
    """Loads a checkpoint or an exported file, but for the layers that other classes have resized."""
    if path.suffix.lower() == ".onnx":
        tensors = onnx.load(path).graph.initializer
        weights = {item.name.removeprefix("network."): torch.tensor(to_array(item)) for item in tensors}
    else:
        weights = load_checkpoint(path)["weights"]
    wanted = dict(network.named_parameters())
    fitting = {
        name: weights[name] for name, own in network.state_dict().items() if _fits(weights.get(name), own)
    }
    if len(fitting.keys() & wanted.keys()) < 0.8 * len(wanted):
        raise ValueError(f"{path} holds the weights of another network")
    network.load_state_dict(fitting, strict=False)


def _fits(weight: torch.Tensor | None, own: torch.Tensor) -> bool:
    return weight is not None and weight.shape == own.shape
