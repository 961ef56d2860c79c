"""Runs a loop of the core over any hours, and names the bad value among them."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._arrays import as_array, exactly, name_row, plain_array, readable
from ._labels import CLOCKS, clock_columns, clocks_of_row, values_of

# A column in several chunks, or with nulls, is copied, so a frame is taken in pieces.
PIECE = 2**20

Loop = Callable[[list[NDArray[Any]], NDArray[Any]], int]


def run(loop: Loop, hours: Any, dtype: DTypeLike, *width: int) -> NDArray[Any]:
    """The loop's result for each board, of that type, and of that width if any."""
    shape, pieces = split(hours)
    results = np.empty((*shape, *width), dtype)
    rows, start = results.reshape(-1, *width), 0
    for arrays in pieces:
        end = start + sum(array.size for array in arrays) // CLOCKS
        good = loop([readable(array) for array in arrays], rows[start:end].reshape(-1))
        if start + good < end:
            row = row_of(arrays, good)
            where = name_row(np.unravel_index(start + good, shape))
            clock = [exactly(value) in (0, 3, 6, 9, 12) for value in row].index(False)
            problem = f"found {row[clock]}, expected 12, 3, 6, 9 or 0"
            raise ValueError(f"{where}clock {clock}: {problem}")
        start = end
    return results


def row_of(arrays: list[NDArray[Any]], nth: int) -> Any:
    if len(arrays) == CLOCKS:
        return [column[nth] for column in arrays]
    return arrays[0][np.unravel_index(nth, arrays[0].shape[:-1])]


def split(hours: Any) -> tuple[tuple[int, ...], Iterator[list[NDArray[Any]]]]:
    """The shape of the boards, and their hours in pieces: each one array, or 16 columns."""
    if columns := None if is_bare(hours) else clock_columns(hours):
        return (len(columns[0]),), pieces_of(columns)
    array = whole(hours)
    if array.shape[-2:] == (4, 4):
        array = array.reshape(*array.shape[:-2], CLOCKS)
    if array.shape[-1:] != (CLOCKS,):
        raise ValueError(
            f"found shape {array.shape}, expected (..., 16) or (..., 4, 4): 16 hours a board"
        )
    is_strided = array.ndim == 2 and not array.flags.c_contiguous
    return array.shape[:-1], iter([list(array.T) if is_strided else [array]])


def pieces_of(columns: list[Any]) -> Iterator[list[NDArray[Any]]]:
    rows = len(columns[0])
    for start in range(0, rows, PIECE):
        yield [
            values_of(it[start : start + PIECE] if rows > PIECE else it)
            for it in columns
        ]


def whole(hours: Any) -> NDArray[Any]:
    """The hours as one array, which copies a frame. Only a list of frames needs that."""
    if is_bare(hours):
        return as_array(hours, whole)
    if columns := clock_columns(hours):
        return plain_array([values_of(column) for column in columns]).T
    return clocks_of_row(hours, as_array(hours, whole))


def is_bare(hours: Any) -> bool:
    """Whether the hours can have no labels. It is far quicker than looking for any."""
    return isinstance(hours, (list, tuple, np.ndarray, int, float))
