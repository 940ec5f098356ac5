"""A run's losses and monitor, as a table and a picture."""

import csv
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure


def write_curves(folder: Path, history: list[dict[str, Any]]) -> None:
    with (folder / "curves.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, history[0].keys())
        writer.writeheader()
        writer.writerows(history)

    figure = Figure((9, 3.5), layout="constrained")
    step, *losses, monitor = history[0]
    for axes, names in zip(figure.subplots(1, 2), (losses, [monitor]), strict=True):
        for name in names:
            axes.plot([row[step] for row in history], [row[name] for row in history], ".-", label=name)
        axes.set_xlabel(step)
        axes.legend()
    figure.savefig(folder / "curves.png")
