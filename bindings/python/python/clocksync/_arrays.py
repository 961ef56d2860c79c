"""Turns any numbers into arrays that the core can read, and hides no bad value."""

from collections import deque
from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

NOT_WHOLE = -1

# The core's limit. NumPy's is 64.
MOST_DIMENSIONS = 32

LISTS = (list, tuple, deque)
NOT_NUMBERS = (str, bytes, bool, complex, np.bool_, np.complexfloating)


def as_array(values: Any, read_item: Callable[[Any], NDArray[Any]]) -> NDArray[Any]:
    """NumPy would drop the masks, labels and types of a list's items, so read_item gets them."""
    if isinstance(values, LISTS) and not holds_only_numbers(values):
        return np.stack([checked(read_item(item)) for item in values])
    if np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        # The number under a mask is not one that was meant.
        return np.where(np.ma.getmaskarray(values), np.array(None), np.asarray(values))
    array = np.asarray(values)
    is_column = array.dtype == object and array.ndim == 1 and array.size
    if is_column and all(isinstance(item, (*LISTS, np.ndarray)) for item in array):
        return as_array(list(array), read_item)
    return array


def plain_array(values: Any) -> NDArray[Any]:
    return as_array(values, plain_array)


def holds_only_numbers(items: Any) -> bool:
    for _ in range(2 * MOST_DIMENSIONS):
        kinds = set(map(type, items))
        if not (kinds and all(issubclass(kind, LISTS) for kind in kinds)):
            numbers = (int, float, np.integer, np.floating)
            return bool not in kinds and all(issubclass(it, numbers) for it in kinds)
        items = list(chain.from_iterable(items))
    raise ValueError("found lists nested more deeply than an array can be")


def checked(array: NDArray[Any]) -> NDArray[Any]:
    """The same array, unless it holds Booleans, text or the like."""
    found = [] if array.dtype.kind in "iufO" else [str(array.dtype)]
    if array.dtype == object:
        kinds = set(map(type, few_dimensions(array).flat))
        found = [kind.__name__ for kind in kinds if issubclass(kind, NOT_NUMBERS)]
    if found:
        raise TypeError(f"found values of type {min(found)}, expected numbers")
    return array


def readable(array: NDArray[Any]) -> NDArray[Any]:
    """The same values in a type and layout that Rust has: with no copy if possible."""
    array = few_dimensions(array)
    kind, size = checked(array).dtype.kind, array.dtype.itemsize
    if kind == "O" or (kind == "f" and size > 8):
        return np.fromiter(map(exactly, array.flat), np.int64, array.size)
    native = np.dtype(f"{kind}{max(size, 4) if kind == 'f' else size}")
    is_regular = array.flags.aligned and all(step % size == 0 for step in array.strides)
    array = array.astype(native, copy=not is_regular)
    return array.reshape(-1) if array.flags.c_contiguous else array


def few_dimensions(array: NDArray[Any]) -> NDArray[Any]:
    return array.reshape(-1) if array.ndim > MOST_DIMENSIONS else array


def exactly(value: Any) -> int:
    try:
        return int(value) if 0 <= value < 2**32 and value == int(value) else NOT_WHOLE
    except (TypeError, ValueError, ArithmeticError):
        return NOT_WHOLE


def name_row(row: tuple[Any, ...]) -> str:
    indices = tuple(map(int, row))
    return f"row {indices[0] if len(indices) == 1 else indices}, " if indices else ""
