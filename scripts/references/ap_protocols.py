"""VOC's and YOLOv7's average precision in plain NumPy, from their definitions, on COCO-style lists."""

from typing import Any

import numpy as np
import torch
from torchvision.ops import box_convert, box_iou

Entries = list[dict[str, Any]]


def nearest_objects(truth: Entries, results: Entries, category: int) -> tuple[np.ndarray, np.ndarray, int]:
    """One class's scores, best first; the IoU of each that takes its nearest object; the count of objects."""
    found = sorted((r for r in results if r["category_id"] == category), key=lambda r: -r["score"])
    objects = [t for t in truth if t["category_id"] == category]
    corners = [
        box_convert(torch.tensor([e["bbox"] for e in x]).double(), "xywh", "xyxy") for x in (found, objects)
    ]
    same_photo = np.equal.outer([r["image_id"] for r in found], [t["image_id"] for t in objects])
    taken, ious = set(), []
    for row in box_iou(*corners).numpy() * same_photo:
        is_hit = row.max() > 0.5 and row.argmax() not in taken
        ious.append(row.max() if is_hit else 0)
        if is_hit:
            taken.add(row.argmax())
    return np.array([r["score"] for r in found]), np.array(ious), len(objects)


def curve(hits: np.ndarray, objects: int) -> tuple[np.ndarray, np.ndarray]:
    return hits.cumsum() / objects, hits.cumsum() / np.arange(1, len(hits) + 1)


def envelope(precision: np.ndarray) -> np.ndarray:
    return np.maximum.accumulate(precision[::-1])[::-1]


def voc_ap(truth: Entries, results: Entries, eleven_points: bool) -> dict[str, float]:
    aps = []
    for category in {t["category_id"] for t in truth}:
        _, ious, objects = nearest_objects(truth, results, category)
        recall, precision = curve(ious > 0, objects)
        points = [precision[recall >= level].max(initial=0) for level in np.linspace(0, 1, 11)]
        aps.append(np.mean(points) if eleven_points else np.diff(recall, prepend=0) @ envelope(precision))
    return {"ap": float(np.mean(aps))}


def yolov7_ap(truth: Entries, results: Entries, v5_metric: bool) -> dict[str, float]:
    recalls, scores_grid = np.linspace(0, 1, 101), np.linspace(0, 1, 1000)
    aps, precisions_by_score, recalls_by_score = [], [], []
    for category in {t["category_id"] for t in truth}:
        scores, ious, objects = nearest_objects(truth, results, category)
        curves = [curve(ious > level, objects) for level in np.linspace(0.5, 0.95, 10)]
        recalls_by_score.append(np.interp(-scores_grid, -scores, curves[0][0], left=0))
        precisions_by_score.append(np.interp(-scores_grid, -scores, curves[0][1], left=1))
        for recall, precision in curves:
            ends = np.r_[0, recall, 1 if v5_metric else recall[-1] + 0.01]
            aps.append(np.trapezoid(np.interp(recalls, ends, envelope(np.r_[1, precision, 0])), recalls))
    p, r = np.array(precisions_by_score), np.array(recalls_by_score)
    best = (2 * p * r / (p + r + 1e-16)).mean(0).argmax()
    return {
        "ap": np.mean(aps),
        "ap50": np.mean(aps[::10]),
        "precision": p[:, best].mean(),
        "recall": r[:, best].mean(),
    }
