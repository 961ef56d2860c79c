"""Shapes any input as arrays that the core can read, and names the bad value in it."""

import math
import re
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

CLOCKS = 16
NOT_WHOLE = -1


class Hours:
    """Hours as one array of shape (..., 16), or as a DataFrame's 16 columns."""

    def __init__(self, hours: Any) -> None:
        is_frame = hasattr(hours, "iloc") and hours.ndim == 2
        shape = hours.shape if is_frame else (whole := as_array(hours)).shape
        if shape[-1:] != (CLOCKS,):
            raise ValueError(
                f"found shape {shape}, expected (..., 16): 16 hours a board"
            )
        check_order(getattr(hours, "columns", ()))
        self.shape: tuple[int, ...] = shape[:-1]
        self.rows = math.prod(self.shape)
        if is_frame:
            # Joining the columns would copy them, and give them all one type.
            columns = [hours.iloc[:, clock] for clock in range(CLOCKS)]
            self.given = [as_array(column)[:, np.newaxis] for column in columns]
        else:
            self.given = [whole]
        self.arrays = [readable(array) for array in self.given]

    def shaped(self, results: NDArray[Any]) -> NDArray[Any]:
        """Gives the core's results their shape, unless they stop short at a bad row."""
        if len(results) == self.rows:
            return results.reshape(self.shape)
        row = np.unravel_index(len(results), self.shape)
        found = np.concatenate([array[row] for array in self.arrays])
        clock = int(np.argmin(np.isin(found, (0, 3, 6, 9, 12))))
        value = [value for array in self.given for value in array[row]][clock]
        where = f"{name_row(row)}clock {clock}"
        raise ValueError(f"{where}: found {value}, expected 12, 3, 6, 9 or 0")


def name_row(row: tuple[Any, ...]) -> str:
    indices = tuple(map(int, row))
    return f"row {indices[0] if len(indices) == 1 else indices}, " if indices else ""


def check_order(labels: Any) -> None:
    """Refuses clocks that are labelled out of order, as they are once sorted by name."""
    parts = [re.split(r"([0-9]+)", str(label), maxsplit=1) for label in labels]
    if len({tuple(part[::2]) for part in parts}) == 1 and len(parts[0]) == 3:
        numbers = [int(part[1]) for part in parts]
        if numbers != sorted(numbers):
            raise ValueError(
                f"found the columns {list(labels)}, expected them in order"
            )


def as_array(values: ArrayLike) -> NDArray[Any]:
    if np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        # The number under a mask is not one that was meant.
        return np.where(np.ma.getmaskarray(values), np.array(None), np.asarray(values))
    return np.asarray(values)


def readable(array: NDArray[Any]) -> NDArray[Any]:
    """The same values in a type and layout that Rust has: the same array if possible."""
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind == "O" or (kind == "f" and size > 8):
        return np.fromiter(map(exactly, array.flat), np.int64).reshape(array.shape)
    if kind not in "iuf":
        raise TypeError(f"found values of type {array.dtype}, expected numbers")
    native = np.dtype(f"{kind}{max(size, 4) if kind == 'f' else size}")
    is_regular = array.flags.aligned and all(step % size == 0 for step in array.strides)
    return array.astype(native, copy=not is_regular)


def exactly(value: Any) -> int:
    try:
        return int(value) if 0 <= value < 2**32 and value == int(value) else NOT_WHOLE
    except (TypeError, ArithmeticError):
        return NOT_WHOLE
