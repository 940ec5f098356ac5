"""The `orchard-train` command."""

import argparse
import shlex
import sys
from pathlib import Path

from .checkpoint import load_checkpoint
from .dataset import read_dataset
from .fit import fit
from .losses import SEGMENTATION_TERMS
from .recipes import RECIPES
from .render.write import SCENES, write_scenes
from .settings import Settings


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    options = _parser().parse_args(arguments)
    # The command goes into the model's card, which should not tell where its maker keeps files.
    shown = (Path(word).name if Path(word).is_absolute() else word for word in arguments)
    options.command_line = shlex.join(["orchard-train", *shown])
    try:
        options.run(options)
    except (ValueError, OSError) as error:
        sys.exit(f"orchard-train: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("orchard-train", description="Makes ONNX models for orchard-vision.")
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("render", help="paint labelled scenes")
    command.set_defaults(run=_render)
    command.add_argument("scene", choices=SCENES)
    command.add_argument("--out", type=Path, required=True, help="a new folder")
    command.add_argument("--count", type=_positive, default=2500)
    command.add_argument("--size", type=_positive, nargs=2, default=(384, 384), metavar=("WIDTH", "HEIGHT"))
    command.add_argument("--fruit-size", type=_positive, help="in pixels; by default it varies by scene")
    command.add_argument("--seed", type=int, default=0)
    command.add_argument(
        "--photos", type=Path, help="a prepared data set whose dragon fruit, or surroundings, are pasted in"
    )

    command = commands.add_parser("fit", help="train a network, or resume the run in --out")
    command.set_defaults(run=_fit)
    command.add_argument("--network", choices=RECIPES, required=True)
    command.add_argument("--data", type=Path, nargs="+", required=True, help="prepared or rendered data sets")
    command.add_argument("--out", type=Path, required=True, help="the folder for checkpoints and curves")
    command.add_argument(
        "--from", type=Path, dest="start", help="a checkpoint or exported model to fine-tune"
    )
    command.add_argument("--steps", type=_positive)
    command.add_argument("--batch", type=_positive, help="samples a step, in each process")
    command.add_argument("--side", type=_positive, help="of the square samples, in pixels")
    command.add_argument("--size", type=_positive, help="the longer side that whole photos are seen at")
    command.add_argument("--rate", type=float, help="the peak learning rate")
    command.add_argument("--seed", type=int, default=0)
    command.add_argument("--no-transfer", action="store_true", help="do not start from ImageNet weights")
    command.add_argument(
        "--loss", choices=SEGMENTATION_TERMS, default="both", help="of whole-photo segmenters"
    )
    command.add_argument(
        "--width", type=float, default=1, help="caps DeepLab's channels at this share of 512"
    )

    command = commands.add_parser("export", help="write an ONNX file with its model card")
    command.set_defaults(run=_export)
    source = command.add_mutually_exclusive_group(required=True)
    source.add_argument("--checkpoint", type=Path, help="such as RUN/best.pt")
    source.add_argument("--network", choices=RECIPES, help="with random weights, for timing")
    command.add_argument(
        "--out", type=Path, required=True, help="FILE.onnx; FILE.json gets a copy of the card"
    )
    command.add_argument("--caution", type=float, default=0, help="added to a segmenter's background logit")
    command.add_argument("--accuracy", help="what you measured, for the card")
    return parser


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, got {text}")
    return int(text)


def _render(options: argparse.Namespace) -> None:
    photos = read_dataset(options.photos).split("train") if options.photos else None
    write_scenes(
        options.scene,
        options.out,
        options.count,
        tuple(options.size),
        options.fruit_size,
        options.seed,
        photos,
    )


def _fit(options: argparse.Namespace) -> None:
    recipe, datasets = RECIPES[options.network], [read_dataset(folder) for folder in options.data]
    batch, photos = options.batch or recipe.batch, sum(len(data.split("train").photos) for data in datasets)
    settings = Settings(
        options.network,
        classes=recipe.task.classes(datasets),
        steps=options.steps or recipe.steps(photos, batch),
        batch=batch,
        side=options.side or recipe.side,
        seed=options.seed,
        pretrained=not (options.no_transfer or options.start),
        loss=options.loss,
        width=options.width,
        rate=options.rate,
        size=options.size or recipe.size(datasets),
    )
    if settings.side % (multiple := 32 if "stride" in recipe.input else 16):
        raise ValueError(f"--side must be a multiple of {multiple} for {options.network}")
    if settings.size and "stride" not in recipe.input:
        raise ValueError(f"--size is for networks that see whole photos; {options.network} takes --side")
    if settings.size and settings.size % (multiple := recipe.input["stride"]):
        raise ValueError(f"--size must be a multiple of {multiple} for {options.network}")
    about = {
        "data": ", ".join(
            f"{len(data.photos)} {'rendered scenes' if data.rendered else 'photos'}" for data in datasets
        ),
        "credit": "; ".join(dict.fromkeys(data.credit for data in datasets if data.credit)),
        "command": options.command_line,
    }
    fit(settings, datasets, options.out, options.start, about)


def _export(options: argparse.Namespace) -> None:
    from .export import export  # the exporter takes seconds to import

    about = {"accuracy": options.accuracy} if options.accuracy else {}
    if options.checkpoint:
        state = load_checkpoint(options.checkpoint)
        if options.caution:
            about["command"] = f"{state['about']['command']}, exported with --caution {options.caution:g}"
        export(
            Settings(**state["settings"]),
            state["weights"],
            state["about"] | about,
            options.caution,
            options.out,
        )
    else:
        recipe = RECIPES[options.network]
        settings = Settings(
            options.network, recipe.task.usual_classes, 0, recipe.batch, recipe.side, pretrained=False
        )
        export(settings, None, {"data": "none: the weights are random"} | about, options.caution, options.out)
