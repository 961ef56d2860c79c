"""Finds the clocks in labelled data, by the binary's rule for a header."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.dependencies import is_pandas_like_dataframe, is_pandas_like_series
from narwhals.exceptions import DuplicateError
from numpy.typing import NDArray

from . import _core

CLOCKS = 16


def clock_columns(data: Any) -> list[nw.Series[Any]] | None:
    """A frame's column for each clock, or None if the data is no frame."""
    try:
        frame = nw.from_native(data, pass_through=True, allow_series=True)
    except DuplicateError:
        # narwhals takes no frame with a repeated name, but does take its columns.
        is_pandas = is_pandas_like_dataframe(data)
        places = find_clocks(
            data.columns if is_pandas else data.column_names, len(data)
        )
        columns = (data.iloc[:, at] if is_pandas else data[at] for at in places)
        return [nw.from_native(column, series_only=True) for column in columns]
    if isinstance(frame, nw.LazyFrame):
        raise TypeError("found a lazy frame, expected one in memory: collect it first")
    if (
        frame is data
        and hasattr(data, "schema")
        and hasattr(data, "__arrow_c_stream__")
    ):
        # A record batch, or a stream of them.
        return clock_columns(
            nw.Implementation.PYARROW.to_native_namespace().table(data)
        )
    if not isinstance(frame, nw.DataFrame):
        return None
    names = frame.columns
    return [frame.get_column(names[at]) for at in find_clocks(names, len(frame))]


def clocks_of_row(data: Any, values: NDArray[Any]) -> NDArray[Any]:
    """The values in clock order, if the data is a row of a pandas frame."""
    if not is_pandas_like_series(data) or values.ndim != 1:
        return values
    try:
        return values[find_clocks(data.index)]
    except ValueError:
        # A piece of a column has row numbers for labels, and they may be in any order.
        if data.index.dtype.kind in "iu":
            return values
        raise


def find_clocks(labels: Any, *rows: int) -> list[int]:
    names = [str(label).encode(errors="replace").decode() for label in labels]
    places = _core.clock_columns(names)
    if places is None and len(names) != CLOCKS:
        raise ValueError(
            f"found shape {(*rows, len(names))}, expected 16 hours a board, or labels "
            "such as c0 to c15 for the clocks (if one column holds lists, pass that)"
        )
    return places or list(range(CLOCKS))


def values_of(column: nw.Series[Any]) -> NDArray[Any]:
    # NumPy has no such type. A float is exact for an hour, and turns no other into one.
    is_wide = column.dtype in (nw.Int128, nw.UInt128)
    return np.asarray((column.cast(nw.Float64) if is_wide else column).to_numpy())
