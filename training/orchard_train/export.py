"""Writes a network as an ONNX file that carries its model card."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import onnxscript.optimizer
import torch
from torch import Tensor, nn

from .networks.yolov7_blocks import RepConv
from .recipes import RECIPES
from .settings import Settings
from .tasks import SEGMENTATION

CARD_KEY, CARD_VERSION = "orchard_vision", 1


class Deployed(nn.Module):
    """The network as the library runs it: by its `deploy` method, if it has one."""

    def __init__(self, network: nn.Module, caution: float) -> None:
        super().__init__()
        self.network, self.caution = network, caution

    def forward(self, images: Tensor) -> Any:
        output = getattr(self.network, "deploy", self.network)(images)
        if not self.caution:
            return output
        return output + self.caution * (torch.arange(output.shape[1]) == 0)[:, None, None]


def export(
    settings: Settings, weights: dict[str, Tensor] | None, about: dict[str, str], caution: float, path: Path
) -> None:
    """Checks the file against PyTorch before it replaces anything. `caution` favours the background."""
    if path.suffix != ".onnx":
        raise ValueError(f"{path} does not end in .onnx")
    recipe = RECIPES[settings.network]
    if caution and recipe.task.card != SEGMENTATION.card:
        raise ValueError(f"--caution is for segmenters without keypoints, which {settings.network} is not")
    network = recipe.network(replace(settings, pretrained=False)).eval()
    if weights:
        network.load_state_dict(weights)
    _simplify(network)
    card = _card(settings, about)
    model = _to_onnx(Deployed(network, caution), card["input"], recipe.task.outputs)
    onnx.helper.set_model_props(model, {CARD_KEY: json.dumps(card)})
    _check(model, Deployed(network, caution), card["input"])

    path.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(model, path.with_suffix(".partial"), "protobuf")
    path.with_suffix(".partial").replace(path)
    path.with_suffix(".json").write_text(json.dumps(card, indent=2) + "\n", encoding="utf-8")


def _card(settings: Settings, about: dict[str, str]) -> dict[str, Any]:
    recipe = RECIPES[settings.network]
    shape = {"layout": "NCHW", "order": "rgb", "interpolation": "area"} | recipe.input_for(settings)
    head = {"version": CARD_VERSION, "name": settings.network, "classes": settings.classes, "input": shape}
    return head | recipe.task.card | {"about": about}


def _simplify(network: nn.Module) -> None:
    """Merges parallel convolutions, and rounds every kernel to the float16 that it is stored as."""
    for module in list(network.modules()):
        if isinstance(module, RepConv):
            module.reparameterise()
    for module in network.modules():
        if isinstance(module, nn.Conv2d):
            module.weight.data = module.weight.data.half().float()


def _to_onnx(network: Deployed, shape: dict[str, Any], outputs: list[str]) -> onnx.ModelProto:
    """Batch norm stays apart, so that the file can be fine-tuned. ONNX Runtime folds it in on loading."""
    free = torch.export.Dim.DYNAMIC
    axes = {0: free}
    if stride := shape.get("stride"):
        axes |= {2: stride * torch.export.Dim("rows"), 3: stride * torch.export.Dim("columns")}
    program = torch.onnx.export(
        network.eval(),
        (torch.zeros(2, 3, shape["height"], shape["width"]),),
        input_names=["images"],
        output_names=outputs,
        dynamic_shapes=(axes,),
        opset_version=18,
        optimize=False,
        verbose=False,
    )
    assert program is not None
    onnxscript.optimizer.inline(program.model)
    onnxscript.optimizer.fold_constants(program.model)
    onnxscript.optimizer.remove_unused_nodes(program.model)
    model = program.model_proto
    _strip_notes(model)
    _halve_kernels(model.graph)
    return model


def _strip_notes(model: onnx.ModelProto) -> None:
    """The exporter's notes hold stack traces, with the paths of the machine that it ran on."""
    graph = model.graph
    del graph.value_info[:]
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        del part.metadata_props[:]


def _halve_kernels(graph: onnx.GraphProto) -> None:
    """Stores kernels as float16, and casts them back: the file halves, and runs as before."""
    kernels = {tensor.name: tensor for tensor in graph.initializer if len(tensor.dims) == 4}
    widened = {}
    for node in graph.node:
        if node.op_type == "Conv" and (name := node.input[1]) in kernels:
            node.input[1] = widened[name] = f"{name}.float32"
    for name, wide_name in widened.items():
        halved = onnx.numpy_helper.to_array(kernels[name]).astype(np.float16)
        kernels[name].CopyFrom(onnx.numpy_helper.from_array(halved, name))
        graph.node.insert(0, onnx.helper.make_node("Cast", [name], [wide_name], to=onnx.TensorProto.FLOAT))


@torch.no_grad()
def _check(model: onnx.ModelProto, network: Deployed, shape: dict[str, Any]) -> None:
    """On another batch size than the export's and, where it is free, another image size."""
    size = (shape["stride"], 3 * shape["stride"]) if "stride" in shape else (shape["height"], shape["width"])
    images = torch.rand(1, 3, *size, generator=torch.Generator().manual_seed(0))
    expected = network(images)
    found = onnxruntime.InferenceSession(model.SerializeToString()).run(None, {"images": images.numpy()})
    for ours, theirs in zip(expected if isinstance(expected, tuple) else [expected], found, strict=True):
        if ours.shape != theirs.shape or not np.allclose(theirs, ours.numpy(), rtol=1e-3, atol=2e-3):
            raise ValueError("The ONNX graph does not give PyTorch's output; nothing was written")
