"""Writes the Pillow, scikit-image and torchvision results that the image, ellipse and NMS tests compare with.

Run from the repository's root, with bench/requirements.txt installed: python scripts/references/shapes.py
"""

import base64
import json
from pathlib import Path

import numpy as np
import PIL
import skimage
import torch
import torchvision
from PIL import Image
from torchvision import ops

FILTERS = {
    "pillow-linear": Image.Resampling.BILINEAR,
    "pillow-bicubic": Image.Resampling.BICUBIC,
    "nearest-exact": Image.Resampling.NEAREST,
}


def save(path: str, source: str, **fields: object) -> None:
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(json.dumps({"source": source, **fields}, separators=(",", ":")) + "\n")


def encode(image: Image.Image) -> dict[str, object]:
    return {
        "width": image.width,
        "height": image.height,
        "base64": base64.b64encode(image.tobytes()).decode(),
    }


def resizes() -> None:
    random = np.random.default_rng(1)
    images = []
    for shape in [(19, 23, 3), (31, 17)]:
        # Clipping leaves runs of black and white, on which the bicubic filter overshoots.
        image = Image.fromarray(random.integers(-80, 336, shape).clip(0, 255).astype(np.uint8))
        resized = [
            {"interpolation": name, **encode(image.resize(size, resample))}
            for name, resample in FILTERS.items()
            for size in [(1, 1), (5, 3), (11, 9), (29, 7), (image.width, 5), (3, 41)]
        ]
        images.append({**encode(image), "resized": resized})
    save("test/image/fixtures/pillow.json", f"Pillow {PIL.__version__}", images=images)


def outlines() -> None:
    values = np.pad(np.random.default_rng(2).integers(0, 100, (10, 12)), 1)
    contours = skimage.measure.find_contours(values, 49.5, fully_connected="high")
    save(
        "test/ellipse/fixtures/scikit-image.json",
        f"scikit-image {skimage.__version__}",
        values=values.tolist(),
        level=49.5,
        # A closed contour repeats its first point, and has y first.
        outlines=[contour[:-1, ::-1].round(6).tolist() for contour in contours],
    )


def suppression() -> None:
    torch.manual_seed(3)
    corners = torch.randint(0, 60, (150, 2))
    boxes = torch.cat([corners, corners + torch.randint(0, 50, (150, 2))], dim=1).double()
    scores = (torch.randperm(150) + 1).double() / 200
    classes = torch.randint(0, 3, (150,))
    cases = [
        {
            "iouThreshold": threshold,
            "agnostic": ops.nms(boxes, scores, threshold).tolist(),
            "aware": ops.batched_nms(boxes, scores, classes, threshold).tolist(),
        }
        for threshold in [0, 0.25, 0.5, 0.75]
    ]
    save(
        "test/postprocess/fixtures/torchvision-nms.json",
        f"torchvision {torchvision.__version__}",
        boxes=boxes.int().tolist(),
        scores=scores.tolist(),
        classes=classes.tolist(),
        cases=cases,
        iou=ops.box_iou(boxes[:12], boxes[12:24]).nan_to_num().round(decimals=8).tolist(),
        xywh=ops.box_convert(boxes[:12], "xyxy", "xywh").tolist(),
        cxcywh=ops.box_convert(boxes[:12], "xyxy", "cxcywh").tolist(),
    )


if __name__ == "__main__":
    resizes()
    outlines()
    suppression()
