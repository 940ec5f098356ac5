"""pycocotools on boxes. Building its index is not timed."""

import contextlib
import io
from typing import Any

from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from . import Peer

Photos = list[list[dict[str, Any]]]


def coco_ap(predicted: Photos, truth: Photos) -> Peer:
    with contextlib.redirect_stdout(io.StringIO()):
        labels, results = _indexed(truth), _indexed(predicted)

    def run() -> list[float]:
        with contextlib.redirect_stdout(io.StringIO()):
            evaluation = COCOeval(labels, results, "bbox")
            # The library scores one limit on detections, so the peer is spared the other two.
            evaluation.params.maxDets = [100]
            evaluation.evaluate()
            evaluation.accumulate()
        precision = evaluation.eval["precision"][..., 0]
        parts = [precision[..., 0], precision[0, ..., 0], precision[5, ..., 0]]
        parts += [precision[..., size] for size in (1, 2, 3)]
        return [part[part > -1].mean() if (part > -1).any() else -1 for part in parts]

    return Peer(run)


def _indexed(photos: Photos) -> COCO:
    annotations = []
    for image, objects in enumerate(photos):
        for item in objects:
            x1, y1, x2, y2 = (item["box"][edge] for edge in ("x1", "y1", "x2", "y2"))
            entry = {"id": len(annotations) + 1, "image_id": image, "category_id": item["classId"]}
            shape = {"bbox": [x1, y1, x2 - x1, y2 - y1], "area": (x2 - x1) * (y2 - y1), "iscrowd": 0}
            annotations.append(entry | shape | {"score": item.get("score")})
    coco = COCO()
    coco.dataset = {
        "images": [{"id": image} for image in range(len(photos))],
        "categories": [{"id": category} for category in {entry["category_id"] for entry in annotations}],
        "annotations": annotations,
    }
    coco.createIndex()
    return coco
