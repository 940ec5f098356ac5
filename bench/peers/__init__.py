"""The benchmark's native peers: one module per folder, one function per operation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike


@dataclass
class Peer:
    """A call to time, and how to read its result as the numbers that the library must give too."""

    run: Callable[[], Any]
    values: Callable[[Any], ArrayLike] = lambda result: result
