"""Writes the reference results of test/metrics and test/labels: python scripts/references/metrics.py"""

import base64
import contextlib
import copy
import io
import json
from pathlib import Path
from typing import Any

import numpy as np
import torch
from ap_protocols import voc_ap, yolov7_ap
from numpy.random import Generator
from PIL import Image
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from sklearn import metrics

Json = dict[str, Any]
TESTS = Path(__file__).parents[2] / "test"
WIDTH, HEIGHT, CLASSES = 200, 150, 3


def rle_of(mask: np.ndarray) -> Json:
    rle = coco_mask.encode(np.asfortranarray(mask, np.uint8))
    return {"size": rle["size"], "counts": rle["counts"].decode()}


def entry(image: int, category: int, box: np.ndarray, with_mask: bool) -> Json:
    x, y, w, h = box.tolist()
    found = {"image_id": image, "category_id": category, "bbox": [x, y, w, h]}
    if not with_mask:
        return found
    rows, columns = np.ogrid[:HEIGHT, :WIDTH]
    inside = ((columns - x) / w * 2 - 1) ** 2 + ((rows - y) / h * 2 - 1) ** 2 <= 1
    return {"image_id": image, "category_id": category, "segmentation": rle_of(inside)}


def random_set(
    rng: Generator, counts: list[int], with_masks: bool, is_rough: bool
) -> tuple[Json, list[Json]]:
    """A rough set has crowds, whole-pixel boxes and equal scores, so that every tie is met."""
    truth, results = [], []
    for image, count in enumerate(counts):
        for _ in range(count):
            size = rng.uniform(6, 125) * rng.uniform(0.8, 1.2, 2)
            box = np.r_[rng.uniform(0, (WIDTH, HEIGHT) - size * 0.9), size].round(0 if is_rough else 1)
            category = int(rng.integers(1, CLASSES + 1))
            item = entry(image, category, box, with_masks)
            area = coco_mask.area(item["segmentation"]) if with_masks else box[2] * box[3]
            crowd = int(is_rough and rng.random() < 0.1)
            truth.append(item | {"id": len(truth) + 1, "area": round(float(area), 2), "iscrowd": crowd})
            for _ in range(rng.integers(0, 4)):
                moved = abs(box + rng.normal(0, 0.07, 4) * size.mean()).round(0 if is_rough else 1)
                moved[2:] += 2
                guess = category if rng.random() < 0.85 else int(rng.integers(1, CLASSES + 2))
                score = round(rng.random(), 1 if is_rough else 6)
                results.append(entry(image, guess, moved.round(1), with_masks) | {"score": score})
    images = [
        {"id": i, "file_name": f"{i}.jpg", "width": WIDTH, "height": HEIGHT} for i in range(len(counts))
    ]
    categories = [{"id": i, "name": f"kind {i}"} for i in range(1, CLASSES + 2)]
    return {"info": {}, "images": images, "categories": categories, "annotations": truth}, results


def coco_case(rng: Generator, counts: list[int], kind: str) -> Json:
    truth, results = random_set(rng, counts, kind == "segm", is_rough=True)
    with contextlib.redirect_stdout(io.StringIO()):
        labels = COCO()
        labels.dataset = copy.deepcopy(truth)
        labels.createIndex()
        run = COCOeval(labels, labels.loadRes(copy.deepcopy(results)), kind)
        run.evaluate()
        run.accumulate()
        run.summarize()
    names = ["ap", "ap50", "ap75", "small", "medium", "large", None, None, "averageRecall"]
    expected = {
        name: None if value < 0 else value for name, value in zip(names, run.stats, strict=False) if name
    }
    return {"kind": kind, "truth": truth, "results": results, "expected": expected}


def protocol_case(rng: Generator) -> Json:
    truth, results = random_set(rng, [0, 3, 14, 9, 20], with_masks=False, is_rough=False)
    objects = truth["annotations"]
    expected = {
        "voc": voc_ap(objects, results, eleven_points=False),
        "voc11": voc_ap(objects, results, eleven_points=True),
        "yolov7": yolov7_ap(objects, results, v5_metric=False),
        "yolov7-v5": yolov7_ap(objects, results, v5_metric=True),
    }
    return {"truth": truth, "results": results, "expected": expected}


def segmentation_case(rng: Generator, classes: int) -> Json:
    """The last class is in neither map, and the one before it only in the prediction."""
    truth = rng.choice([*range(classes - 2), 255], (3, 9, 11))
    guesses = rng.integers(0, classes - 1, truth.shape)
    predicted = np.where((rng.random(truth.shape) < 0.6) & (truth != 255), truth, guesses)
    pair = truth[truth != 255], predicted[truth != 255]
    ids = list(range(classes - 1))
    expected = {
        "mIoU": metrics.jaccard_score(*pair, average="macro"),
        "mPA": metrics.recall_score(*pair, labels=ids[:-1], average="macro"),
        "pixelAccuracy": metrics.accuracy_score(*pair),
        "confusion": metrics.confusion_matrix(*pair, labels=range(classes)).tolist(),
        "precision": metrics.precision_score(*pair, labels=ids, average=None).tolist(),
        "iou": metrics.jaccard_score(*pair, labels=ids, average=None).tolist(),
        "dice": metrics.f1_score(*pair, labels=ids, average=None).tolist(),
    }
    return {
        "classes": classes,
        "truth": truth.tolist(),
        "predicted": predicted.tolist(),
        "expected": expected,
    }


def loss_case(rng: Generator) -> Json:
    probabilities = torch.tensor(rng.dirichlet(np.ones(3), (6, 7)).round(4))
    truth = torch.tensor(rng.choice([0, 1, 2, 255], (6, 7)))
    entropy = torch.nn.functional.nll_loss(
        probabilities.log().flatten(0, 1), truth.flatten(), ignore_index=255
    )
    judged, hot = probabilities[truth != 255], torch.nn.functional.one_hot(truth[truth != 255])
    dice = 1 - (2 * (judged * hot).sum(0) + 1e-6) / ((judged + hot).sum(0) + 1e-6)
    expected = {"crossEntropy": entropy.item(), "dice": dice.mean().item()}
    return {"probabilities": probabilities.tolist(), "truth": truth.tolist(), "expected": expected}


def png_cases(rng: Generator) -> list[Json]:
    """Class maps as Pillow saves them: packed palettes, grey, 16 bits, and expanded to colours."""
    colours = [0, 0, 0, 128, 0, 0, 0, 128, 0, 128, 128, 0]
    cases = []
    for mode, bits in [("P", 1), ("P", 2), ("P", 4), ("P", 8), ("L", 8), ("LA", 8), ("I;16", 16), ("RGB", 8)]:
        ids = rng.integers(0, min(4, 2**bits), (5, 11)).astype(np.uint8)
        image = Image.fromarray(ids.astype(np.uint16) if mode == "I;16" else ids)
        if mode in ("P", "RGB"):
            image.putpalette(colours[: 3 * 2**bits])
        file = io.BytesIO()
        image.convert(mode).save(file, "PNG", **({"bits": bits} if mode == "P" else {}))
        cases.append(
            {"name": f"{mode} {bits}", "png": base64.b64encode(file.getvalue()).decode(), "ids": ids.tolist()}
        )
    return cases


def rle_cases(rng: Generator) -> list[Json]:
    masks = [np.zeros((3, 4)), np.ones((3, 4)), rng.random((9, 13)) < 0.5, rng.random((40, 30)) < 0.01]
    return [{"mask": mask.astype(int).tolist()} | rle_of(mask) for mask in masks]


def save(path: str, value: Json) -> None:
    (TESTS / path).write_text(json.dumps(value, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    random = np.random.default_rng(4)
    coco = [coco_case(random, counts, "bbox") for counts in ([0, 1, 5, 12, 8, 20], [230, 4], [2, 2, 3])]
    coco.append(coco_case(random, [0, 6, 12, 9], "segm"))
    save("metrics/fixtures/detection.json", {"coco": coco, "protocols": protocol_case(random)})
    maps = [segmentation_case(random, classes) for classes in (4, 7)]
    save("metrics/fixtures/segmentation.json", {"maps": maps, "losses": loss_case(random)})
    save("labels/fixtures/masks.json", {"png": png_cases(random), "rle": rle_cases(random)})
