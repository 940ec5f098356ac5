"""The training loop."""

import math
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, distributed, nn
from torch.optim.swa_utils import AveragedModel
from tqdm import tqdm

from .batches import Batches, to_device
from .checkpoint import load_checkpoint, save_checkpoint, start_from
from .curves import write_curves
from .dataset import Dataset
from .recipes import RECIPES
from .settings import Settings

VALIDATIONS, MOST_VALIDATION_BATCHES = 20, 16
# Averaging costs as much as a small network's step, so it skips some.
AVERAGE_EVERY = 4


def fit(
    settings: Settings, datasets: list[Dataset], folder: Path, start: Path | None, about: dict[str, str]
) -> None:
    """Writes `last.pt`, from which a killed run resumes, `best.pt`, and the curves."""
    recipe = RECIPES[settings.network]
    device, rank = _join_processes()
    torch.manual_seed(settings.seed)
    network = recipe.network(settings).to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    if start:
        start_from(start, network)
    average = AveragedModel(network, avg_fn=_running_average, use_buffers=True).eval()
    optimiser = recipe.schedule.optimiser(network)
    parts = {"network": network, "average": average, "optimiser": optimiser}
    history = _resume(folder / "last.pt", settings, about, parts)
    learner = nn.parallel.DistributedDataParallel(network) if distributed.is_initialized() else network

    def batches(split: str, seeds: list[list[int]]) -> Batches:
        sampler = recipe.task.sampler(
            [data.split(split) for data in datasets], settings, recipe.input_for(settings)
        )
        return Batches(sampler, settings.batch, seeds, recipe.input)

    steps = range(history[-1]["step"] + 1 if history else 1, settings.steps + 1)
    training = batches("train", [[settings.seed, rank, step] for step in steps])
    validation = batches("val", [[n] for n in range(min(MOST_VALIDATION_BATCHES, 1 + settings.steps // 100))])
    progress = tqdm(steps, settings.network, settings.steps, initial=steps.start - 1, disable=rank > 0)
    losses = []
    for step, (images, *targets) in zip(progress, to_device(training, device), strict=True):
        for group in optimiser.param_groups:
            group["lr"] = recipe.schedule.rate((step - 0.5) / settings.steps, settings.rate)
        optimiser.zero_grad()
        loss = recipe.task.loss(settings, _forward(learner, images), *targets)
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        losses.append(loss.item())

        is_validated = step % max(10, math.ceil(settings.steps / VALIDATIONS)) == 0 or step == settings.steps
        if step % AVERAGE_EVERY == 1 or is_validated:
            average.update_parameters(network)
        if is_validated and rank == 0:
            measured = _validate(settings, average.module, validation, device)
            history.append({"step": step, "training_loss": float(np.mean(losses))} | measured)
            losses.clear()
            progress.set_postfix(measured)
            state = {"settings": asdict(settings), "about": about, "history": history}
            _save(folder, state | {"weights": average.module.state_dict()}, parts)
    if distributed.is_initialized():
        distributed.destroy_process_group()


def _join_processes() -> tuple[torch.device, int]:
    """This process's device, and its rank among those that `torchrun` started."""
    device = torch.device("cpu")
    if torch.cuda.is_available():
        device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
        torch.cuda.set_device(device)
    if not distributed.is_torchelastic_launched():
        return device, 0
    distributed.init_process_group(distributed.get_default_backend_for_device(device))
    return device, distributed.get_rank()


def _resume(
    path: Path, settings: Settings, about: dict[str, str], parts: dict[str, Any]
) -> list[dict[str, Any]]:
    if not path.exists():
        return []
    state = load_checkpoint(path)
    earlier = asdict(Settings(**state["settings"]))
    changed = [name for name, value in asdict(settings).items() if earlier[name] != value]
    if state["about"]["data"] != about["data"]:  # its losses would not compare with the earlier ones
        changed.append("data set")
    if set(changed) - {"steps"}:
        raise ValueError(f"{path} is from a run with another {' and '.join(changed)}; choose a new --out")
    for name, part in parts.items():
        part.load_state_dict(state["parts"][name])
    return state["history"]


def _save(folder: Path, state: dict[str, Any], parts: dict[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    losses = [row["validation_loss"] for row in state["history"]]
    if losses[-1] == min(losses):
        save_checkpoint(folder / "best.pt", state)
    save_checkpoint(
        folder / "last.pt", state | {"parts": {name: part.state_dict() for name, part in parts.items()}}
    )
    write_curves(folder, state["history"])


@torch.no_grad()
def _validate(
    settings: Settings, network: nn.Module, batches: Batches, device: torch.device
) -> dict[str, float]:
    task, rows = RECIPES[settings.network].task, []
    for images, *targets in to_device(batches, device):
        output = _forward(network, images)
        rows.append([task.loss(settings, output, *targets).item(), task.monitor(output, *targets).item()])
    loss, monitored = np.nanmean(rows, 0).tolist()
    if not math.isfinite(loss):
        raise ValueError("The loss is no longer finite; the last good checkpoint is kept")
    return {"validation_loss": loss, task.monitor.__name__: monitored}


def _forward(network: nn.Module, images: Tensor) -> Tensor:
    # A processor without bfloat16 instructions emulates them, many times slower than float32.
    has_bfloat16 = (
        torch.cuda.is_bf16_supported(False) if images.is_cuda else torch.cpu._is_avx512_bf16_supported()
    )
    with torch.autocast(images.device.type, torch.bfloat16, enabled=has_bfloat16):
        return network(images).float()


def _running_average(average: Tensor, current: Tensor, count: Tensor | int) -> Tensor:
    """Weighs about the last twentieth of the run."""
    return average + (current - average) * (20 / (20 + count))
