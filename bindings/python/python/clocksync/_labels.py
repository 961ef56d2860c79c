"""Turns anything labelled into names and columns, and finds the clocks among those."""

from collections.abc import Callable, Iterable, Sequence, Sized
from functools import lru_cache
from typing import Any, NamedTuple

import narwhals.stable.v2 as nw
import numpy as np
from narwhals import dependencies
from narwhals.exceptions import DuplicateError

from . import _core
from ._arrays import holds_rows

CLOCKS = 16

LAZY = (
    "found a lazy frame, expected one in memory: collect it first, or let its engine "
    'make the calls, as "Larger than memory" in docs/python.md shows'
)


class Labelled(NamedTuple):
    names: Iterable[Any]
    # The column at a place, or in a single row the value.
    column: Callable[[int], Any]
    # The shape of the rows, unless only the columns can tell.
    shape: tuple[int, ...] | None = None
    # Whether it is a plain sequence if the names are no clocks', as a named tuple is.
    is_sequence: bool = False


class Clocks(NamedTuple):
    columns: list[Any]
    shape: tuple[int, ...]


def clocks_of(data: Any) -> Clocks | None:
    """Each clock's column, by the binary's rule for a header, if the data has labels."""
    table = labelled(data)
    if table is None:
        return None
    names = tuple(map(str, table.names))
    places = find_clocks(names)
    if places is None and table.is_sequence:
        rows = map(table.column, range(len(names)))
        if len(names) == CLOCKS or all(map(length_of, rows)):
            return None
    if places is None and len(names) != CLOCKS:
        raise ValueError(
            f"found shape {(*(table.shape or ()), len(names))}, expected 16 hours a "
            "board, or labels such as c0 to c15 for the clocks (if one column holds "
            "the boards, pass that)"
        )
    columns = [table.column(place) for place in places or range(CLOCKS)]
    return Clocks(columns, shape_of(columns) if table.shape is None else table.shape)


@lru_cache(maxsize=1)
def find_clocks(names: tuple[str, ...]) -> list[int] | None:
    """The rows of a list, and the batches of an engine, all have the same names."""
    return _core.clock_columns([it.encode(errors="replace").decode() for it in names])


def labelled(data: Any) -> Labelled | None:
    if isinstance(data, (np.ndarray, np.void)):
        return of_records(data)
    if isinstance(data, tuple) and hasattr(data, "_fields"):
        # `_3` is what is left of a name such as "Clock 1", and tells only its place.
        names = ["" if it.startswith("_") else it for it in data._fields]
        return Labelled(names, data.__getitem__, is_sequence=True)
    if (arrow := dependencies.get_pyarrow()) and (table := of_arrow(data, arrow)):
        return table
    if not hasattr(data, "keys") or hasattr(data, "iloc") or hasattr(data, "columns"):
        return of_frame(data)
    keys = list(data.keys())
    return Labelled(
        keys, lambda at: data[at if isinstance(data, Sequence) else keys[at]]
    )


def of_records(data: Any) -> Labelled | None:
    if (names := data.dtype.names) is None:
        return None
    rows = data.reshape(-1) if data.ndim > 1 else data
    return Labelled(names, lambda at: rows[names[at]], data.shape)


def of_arrow(data: Any, arrow: Any) -> Labelled | None:
    if isinstance(data, arrow.StructScalar):
        names = [field.name for field in data.type]
        return Labelled(
            names, lambda at: data[at].as_py() if data.is_valid else None, ()
        )
    if isinstance(data, (arrow.Array, arrow.ChunkedArray)):
        if not arrow.types.is_struct(data.type):
            return None
        # Flattening makes each field of a null struct null.
        names = [field.name for field in data.type]
        return Labelled(names, data.flatten().__getitem__, (len(data),))
    if isinstance(data, (arrow.Table, arrow.RecordBatch)):
        return Labelled(data.schema.names, data.column, (len(data),))
    return None


def of_frame(data: Any) -> Labelled | None:
    # narwhals is dropping Dask, and NumPy would read such a frame by position.
    if hasattr(data, "map_partitions") and hasattr(data, "columns"):
        raise TypeError(LAZY)
    try:
        frame = nw.from_native(data, pass_through=True, allow_series=True)
    except DuplicateError:
        # narwhals takes no pandas frame with a repeated name.
        return Labelled(data.columns, lambda at: data.iloc[:, at], (len(data),))
    if isinstance(frame, nw.LazyFrame):
        raise TypeError(LAZY)
    if isinstance(frame, nw.DataFrame):
        names = frame.columns
        return Labelled(names, lambda at: frame.get_column(names[at]), (len(frame),))
    if isinstance(frame, nw.Series):
        if isinstance(kind := frame.dtype, nw.Struct):
            names = [field.name for field in kind.fields]
            return Labelled(
                names, lambda at: frame.struct.field(names[at]), (len(frame),)
            )
        return of_pandas_row(data) if dependencies.is_pandas_like_series(data) else None
    if hasattr(data, "schema") and hasattr(data, "__arrow_c_stream__"):
        return labelled(nw.Implementation.PYARROW.to_native_namespace().table(data))
    return None


def of_pandas_row(data: Any) -> Labelled | None:
    values = np.asarray(data)
    if holds_rows(values):
        return None
    names = data.index.tolist()
    if data.index.dtype.kind in "iu":
        # A piece of a column has row numbers for labels, and they may be in any order.
        try:
            _core.clock_columns(list(map(str, names)))
        except ValueError:
            return None
    return Labelled(names, values.__getitem__, ())


def length_of(value: Any) -> tuple[int, ...]:
    """The length of a column, or nothing for one value."""
    is_column = isinstance(value, Sized) and not isinstance(value, (str, bytes))
    return (len(value),) if is_column and getattr(value, "ndim", 1) > 0 else ()


def shape_of(columns: list[Any]) -> tuple[int, ...]:
    shapes = [() if type(it) is int else length_of(it) for it in columns]
    for clock, shape in enumerate(shapes):
        if () not in shapes and shape != shapes[0]:
            raise ValueError(
                f"row {min(shape + shapes[0])}, clock {clock}: found a column of length "
                f"{shape[0]}, expected clock 0's {shapes[0][0]}"
            )
    # In a single row, a value that is a list is a bad hour.
    return min(shapes)
