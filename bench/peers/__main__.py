"""Answers the benchmark's requests, one line of JSON each."""

import base64
import contextlib
import importlib
import io
import json
import sys
import time
from typing import Any

import numpy as np

from . import Peer

peers: dict[str, Peer] = {}


def decode_array(fields: dict[str, Any]) -> Any:
    if "base64" not in fields:
        return fields
    return np.frombuffer(base64.b64decode(fields["base64"]), fields["dtype"]).reshape(fields["dims"]).copy()


def set_up(peer: str, args: dict[str, Any]) -> None:
    module, function = peer.split(".")
    peers[peer] = getattr(importlib.import_module(f".{module}", __package__), function)(**args)


def values(peer: str) -> dict[str, str]:
    array = np.asarray(peers[peer].values(peers[peer].run()))
    if array.dtype.name not in ("uint8", "int32", "float32"):
        array = array.astype(np.uint8 if array.dtype == bool else np.float64)
    return {"dtype": array.dtype.name, "base64": base64.b64encode(array.tobytes()).decode()}


def milliseconds(peer: str, calls: int) -> float:
    run = peers[peer].run
    start = time.process_time()
    for _ in range(calls):
        run()
    return 1000 * (time.process_time() - start)


for line in sys.stdin:
    request = json.loads(line, object_hook=decode_array)
    # pycocotools prints its progress.
    with contextlib.redirect_stdout(io.StringIO()):
        answer = {"set_up": set_up, "values": values, "time": milliseconds}[request.pop("do")](**request)
    print(json.dumps(answer), flush=True)
