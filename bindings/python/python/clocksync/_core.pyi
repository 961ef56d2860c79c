from typing import Any

import numpy as np
from numpy.typing import NDArray

__all__ = ["VERSION", "answer", "answer_packed", "clock_columns", "pack", "presses"]

VERSION: str

def clock_columns(names: list[str]) -> list[int] | None: ...
def pack(hours: list[NDArray[Any]], out: NDArray[np.uint32]) -> int: ...
def answer(
    hours: list[NDArray[Any]],
    out: NDArray[np.int8],
    missing: NDArray[np.bool_] | None = None,
) -> int: ...
def answer_packed(boards: NDArray[Any], out: NDArray[np.int8]) -> int: ...
def presses(hours: list[NDArray[Any]], out: NDArray[np.int8]) -> int: ...
