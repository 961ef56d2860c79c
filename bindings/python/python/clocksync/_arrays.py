"""Turns any numbers into arrays that the core can read, and hides no bad value."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.dependencies import get_pandas, get_pyarrow, is_polars_series
from numpy.typing import NDArray

NOT_WHOLE = -1

# The core's limit. NumPy's is 64.
MOST_DIMENSIONS = 32

LISTS = (list, tuple, deque)
ROWS = (*LISTS, np.ndarray, np.void)
NOT_NUMBERS = (str, bytes, bool, complex, np.bool_, np.complexfloating)


def as_array(values: Any, read_item: Callable[[Any], NDArray[Any]]) -> NDArray[Any]:
    """NumPy would drop the masks, labels and types of a list's items, so read_item gets them."""
    if not isinstance(values, LISTS):
        array = to_numpy(values)
        return as_array(list(array), read_item) if holds_rows(array) else array
    if holds_only_numbers(values):
        return np.asarray(values)
    items = [checked(read_item(item)) for item in values]
    # A null in place of a row is a row of nulls.
    nulls = np.full(max((item.shape for item in items), key=len), None)
    return np.stack([nulls if nulls.ndim and is_null(it) else it for it in items])


def plain_array(values: Any) -> NDArray[Any]:
    return as_array(values, plain_array)


def to_numpy(values: Any) -> NDArray[Any]:
    """As np.asarray, which would make numbers of some nulls, and lose some names."""
    if type(values) is np.ndarray or isinstance(values, (int, float, np.generic)):
        return np.asarray(values)
    arrow, values = get_pyarrow(), nw.to_native(values, pass_through=True)
    if arrow and isinstance(values, arrow.ChunkedArray) and values.num_chunks:
        # Taken whole, a dictionary-encoded column loses its nulls.
        chunks = [np.asarray(values.chunk(nth)) for nth in range(values.num_chunks)]
        return np.concatenate(chunks) if len(chunks) > 1 else chunks[0]
    if arrow and isinstance(values, arrow.Table) and values.num_columns:
        return np.stack([to_numpy(column) for column in values.columns], axis=1)
    if np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        return np.where(np.ma.getmaskarray(values), np.array(None), np.asarray(values))
    if is_polars_series(values):
        return series_to_numpy(nw.from_native(values, series_only=True))
    return np.asarray(values)


def series_to_numpy(column: nw.Series[Any]) -> NDArray[Any]:
    kind: Any = column.dtype
    if kind in (nw.Int128, nw.UInt128):
        # NumPy has no such type. A float is exact for an hour, and turns no other into one.
        column = column.cast(nw.Float64)
    while isinstance(kind, (nw.List, nw.Array)):
        kind = kind.inner
    # polars would give a struct's fields by position.
    return (
        objects(column.to_list())
        if kind == nw.Struct
        else np.asarray(column.to_numpy())
    )


def objects(values: Iterable[Any]) -> NDArray[Any]:
    """An array with an item for each value, even if that is a list."""
    return np.fromiter(values, object)


def holds_rows(array: NDArray[Any]) -> bool:
    """Whether the array is a column of lists or records, and perhaps of nulls."""
    if array.dtype != object or array.ndim != 1:
        return False
    rows = (is_row(item) for item in array if not is_null(item))
    return next(rows, False) and all(rows)


def is_row(value: Any) -> bool:
    return (
        isinstance(value, ROWS) or hasattr(value, "_fields") or hasattr(value, "keys")
    )


def is_null(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 0 and is_null(value.item())
    is_nan = isinstance(value, (float, np.floating)) and math.isnan(value)
    return is_nan or value is None or value is getattr(get_pandas(), "NA", None)


def holds_only_numbers(items: Any) -> bool:
    for _ in range(2 * MOST_DIMENSIONS):
        kinds = set(map(type, items))
        if not (kinds and all(map(is_bare_list, kinds))):
            return are_numbers(kinds)
        items = list(chain.from_iterable(items))
    raise ValueError("found lists nested more deeply than an array can be")


def are_numbers(kinds: set[type]) -> bool:
    numbers = (int, float, np.integer, np.floating)
    return bool not in kinds and all(issubclass(it, numbers) for it in kinds)


def is_bare_list(kind: type) -> bool:
    return issubclass(kind, LISTS) and not hasattr(kind, "_fields")


def checked(array: NDArray[Any], where: str = "") -> NDArray[Any]:
    """The same array, unless it holds Booleans, text or the like."""
    found = (
        [] if array.dtype.kind in "iufO" else [array.dtype.type.__name__.rstrip("_")]
    )
    if array.dtype == object:
        kinds = set(map(type, few_dimensions(array).flat))
        found = [kind.__name__ for kind in kinds if issubclass(kind, NOT_NUMBERS)]
    if found:
        raise TypeError(f"{where}found values of type {min(found)}, expected numbers")
    return array


def readable(array: NDArray[Any]) -> NDArray[Any]:
    """The same values in a type and layout that Rust has: with no copy if possible."""
    dtype, flags = array.dtype, array.flags
    if dtype.kind in "iu" and dtype.isnative and flags.c_contiguous and flags.aligned:
        return array.reshape(-1)
    array = few_dimensions(array)
    kind, size = checked(array).dtype.kind, dtype.itemsize
    if kind == "O" or (kind == "f" and size > 8):
        return np.fromiter(map(exactly, array.flat), np.int64, array.size)
    native = np.dtype(f"{kind}{max(size, 4) if kind == 'f' else size}")
    is_regular = array.flags.aligned and all(step % size == 0 for step in array.strides)
    array = array.astype(native, copy=not is_regular)
    return array.reshape(-1) if array.flags.c_contiguous else array


def few_dimensions(array: NDArray[Any]) -> NDArray[Any]:
    return array.reshape(-1) if array.ndim > MOST_DIMENSIONS else array


def exactly(value: Any) -> int:
    if isinstance(value, np.ndarray) and (value.ndim or np.ma.is_masked(value)):
        return NOT_WHOLE
    try:
        return int(value) if 0 <= value < 2**32 and value == int(value) else NOT_WHOLE
    except (TypeError, ValueError, ArithmeticError):
        return NOT_WHOLE


def name_row(row: tuple[Any, ...]) -> str:
    indices = tuple(map(int, row))
    return f"row {indices[0] if len(indices) == 1 else indices}, " if indices else ""
