"""Runs a loop of the core over any hours, and names the bad value among them."""

from collections.abc import Callable, Iterable, Iterator
from numbers import Number
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._arrays import (
    LISTS,
    are_numbers,
    as_array,
    checked,
    exactly,
    few_dimensions,
    is_null,
    name_row,
    objects,
    readable,
    to_numpy,
)
from ._labels import CLOCKS, Clocks, clocks_of

# A column in several chunks, or with nulls, is copied, so a frame is taken in pieces.
PIECE = 2**20

EXPECTED = "expected 12, 3, 6, 9 or 0"

# pandas would take the first board for a header, and some boards pass for one.
AS_CSV = "as with `pandas.read_csv(FILE)`, or `pandas.read_csv(FILE, header=None)` if it has no header"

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
            clock, is_missing = bad_clock(row), all(map(is_null, row))
            message = f"{where}clock {clock}: found {row[clock]}, {EXPECTED}"
            hint = " (in a table with a column for each clock, with_presses gives a missing board a null answer)"
            raise ValueError(message + hint if is_missing else message)
        start = end
    return results


def bad_clock(row: Any) -> int:
    return [exactly(value) in (0, 3, 6, 9, 12) for value in row].index(False)


def row_of(arrays: list[NDArray[Any]], nth: int) -> Any:
    if len(arrays) == CLOCKS:
        return [column[nth] for column in arrays]
    return few_dimensions(arrays[0]).flat[CLOCKS * nth : CLOCKS * (nth + 1)]


def split(hours: Any) -> tuple[tuple[int, ...], Iterator[list[NDArray[Any]]]]:
    """The shape of the boards, and their hours in pieces: each one array, or 16 columns."""
    clocks = None if is_bare(hours) else clocks_of(hours)
    if clocks and clocks.shape:
        pieces = pieces_of(clocks.columns)
        return clocks.shape, (list(map(numbers_of, it, clocks.names)) for it in pieces)
    array = joined(clocks) if clocks else as_array(hours, whole)
    board = (4, 4) if array.shape[-2:] == (4, 4) else (CLOCKS,)
    if array.shape[-len(board) :] != board:
        if (
            array.ndim == 1
            and (array.size or array.dtype == object)
            and all(map(is_null, array))
        ):
            # A column of lists shows no length if it is empty, or all null.
            return split(array[:, np.newaxis].repeat(CLOCKS, axis=1))
        refuse_other_objects(array, hours)
        raise ValueError(
            f"found shape {array.shape}, expected (..., 16) or (..., 4, 4): 16 hours a board"
        )
    shape = array.shape[: -len(board)]
    if len(shape) == 1 and not array.flags.c_contiguous:
        return shape, iter([[array[(..., *clock)] for clock in np.ndindex(board)]])
    return shape, iter([[array]])


def refuse_other_objects(array: NDArray[Any], given: Any) -> None:
    """NumPy makes an array of no dimensions from whatever it cannot look into."""
    if array.ndim or isinstance(given, (Number, np.ndarray)) or is_null(given):
        return
    if isinstance(given, (str, bytes)):
        advice = f"split a board into numbers, or read a file into a frame, {AS_CSV}"
    elif isinstance(given, PathLike):
        advice = f"read the file into a frame first, {AS_CSV}"
    elif isinstance(given, Iterable):
        advice = "pass its hours or boards as a list, in order"
    else:
        advice = "pass a list, an array or a frame"
    raise TypeError(
        f"found {type(given).__name__}, expected 16 hours a board: {advice}"
    )


def pieces_of(columns: list[Any]) -> Iterator[list[Any]]:
    rows = len(columns[0])
    for start in range(0, rows, PIECE):
        yield [it[start : start + PIECE] if rows > PIECE else it for it in columns]


def numbers_of(column: Any, name: str) -> NDArray[Any]:
    return checked(values_of(column), f'column "{name}": ')


def values_of(column: Any) -> NDArray[Any]:
    """One value a row. Where a row holds several, they make one bad hour."""
    if not isinstance(column, LISTS):
        values = to_numpy(column)
    else:
        values = (
            np.asarray(column)
            if are_numbers(set(map(type, column)))
            else objects(column)
        )
    return values if values.ndim == 1 else objects(values)


def whole(hours: Any) -> NDArray[Any]:
    """The hours as one array, which copies a frame. Only an item of a list needs that."""
    clocks = None if is_bare(hours) else clocks_of(hours)
    return joined(clocks) if clocks else as_array(hours, whole)


def joined(clocks: Clocks) -> NDArray[Any]:
    if not clocks.shape:
        return values_of(clocks.columns)
    columns = list(map(numbers_of, clocks.columns, clocks.names))
    return np.stack(columns, axis=-1).reshape(*clocks.shape, CLOCKS)


def is_bare(hours: Any) -> bool:
    """Whether the hours can have no labels. It is far quicker than looking for any."""
    if isinstance(hours, np.ndarray):
        return hours.dtype.names is None
    return type(hours) in (list, tuple, int, float)
