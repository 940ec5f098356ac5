"""Serves a folder's ONNX models with Triton, each under its file's name."""

import argparse
import os
import sysconfig
from pathlib import Path

import numpy as np
import onnxruntime
from pytriton.model_config import ModelConfig, Tensor
from pytriton.proxy.types import Request
from pytriton.triton import Triton, TritonConfig

TYPES = {
    "tensor(float)": np.float32,
    "tensor(float16)": np.float16,
    "tensor(uint8)": np.uint8,
    "tensor(int32)": np.int32,
    "tensor(int64)": np.int64,
}


def describe(value: onnxruntime.NodeArg) -> Tensor:
    shape = tuple(side if isinstance(side, int) else -1 for side in value.shape)
    return Tensor(name=value.name, dtype=TYPES[value.type], shape=shape)


def bind(triton: Triton, file: Path) -> None:
    session = onnxruntime.InferenceSession(file)
    names = [output.name for output in session.get_outputs()]

    def infer(requests: list[Request]) -> list[dict[str, np.ndarray]]:
        return [dict(zip(names, session.run(names, request.data), strict=True)) for request in requests]

    triton.bind(
        model_name=file.stem,
        infer_func=infer,
        inputs=[describe(value) for value in session.get_inputs()],
        outputs=[describe(value) for value in session.get_outputs()],
        # The models' own shapes have the batch axis.
        config=ModelConfig(batching=False),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    args = parser.parse_args()
    files = sorted(args.folder.glob("*.onnx"))
    if not files:
        parser.error(f"{args.folder} holds no .onnx file")

    # Triton's Python backend links to libpython, which pyenv and conda keep off the loader's path.
    paths = [sysconfig.get_config_var("LIBDIR"), os.environ.get("LD_LIBRARY_PATH")]
    os.environ["LD_LIBRARY_PATH"] = ":".join(filter(None, paths))
    config = TritonConfig(http_address=args.host, http_port=args.port, allow_grpc=False, allow_metrics=False)
    with Triton(config=config) as triton:
        for file in files:
            bind(triton, file)
        print(f"Serving {len(files)} models at http://{args.host}:{args.port}", flush=True)
        triton.serve()


if __name__ == "__main__":
    main()
