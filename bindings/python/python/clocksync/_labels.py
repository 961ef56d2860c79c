"""Whatever shows that it has labels is read by them, or refused. None is ignored."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

import narwhals.stable.v2 as nw
import numpy as np
from narwhals import dependencies
from narwhals.exceptions import DuplicateError

from . import _core
from ._arrays import holds_rows

CLOCKS = 16

LAZY = (
    "found a lazy frame, expected one in memory: collect it first, or pass it to "
    "with_presses, which keeps it lazy (a DuckDB relation needs to_arrow_reader() for that)"
)

# Keys like these stand for clocks. Others, such as board0, may number boards.
CLOCK_KEY = re.compile(r"(c|clock|col|column|h|hour|v)[\W_]*\d", re.IGNORECASE)


class Labelled(NamedTuple):
    names: Iterable[Any]
    # The column at a place, or in a single row the value.
    column: Callable[[int], Any]
    # The shape of the rows, unless only the columns can tell.
    shape: tuple[int, ...] | None = None


class Clocks(NamedTuple):
    columns: list[Any]
    names: list[str]
    shape: tuple[int, ...]


def clocks_of(data: Any) -> Clocks | None:
    """Each clock's column, by the binary's rule for a header, if the data has labels."""
    data = nw.to_native(data, pass_through=True)
    table = labelled(data)
    if table is None:
        refuse_unread_labels(data)
        return None
    names = tuple(map(str, table.names))
    places = clock_places(names, "pass that to min_presses")
    columns = [table.column(place) for place in places]
    shape = shape_of(columns) if table.shape is None else table.shape
    return Clocks(columns, [names[place] for place in places], shape)


def clock_places(names: tuple[str, ...], if_one_column: str) -> list[int]:
    places = find_clocks(names)
    if places is None and len(names) != CLOCKS:
        raise ValueError(
            f"found {len(names)} labels, expected 16 hours a board, or labels such as c0 "
            f"to c15 for the clocks (if one column holds the boards, {if_one_column})"
        )
    return places or list(range(CLOCKS))


@lru_cache(maxsize=2)
def find_clocks(names: tuple[str, ...]) -> list[int] | None:
    """Rows and batches repeat their names: those of the columns, and of any index."""
    return _core.clock_columns([it.encode(errors="replace").decode() for it in names])


def refuse(found: str, advice: str) -> NoReturn:
    raise ValueError(f"found {found}, expected a column for each clock: {advice}")


def refuse_unread_labels(data: Any) -> None:
    """NumPy would take any of these by position."""
    # pandas and polars wrap an Arrow type, but each prints it.
    kind = str(getattr(data, "dtype", getattr(data, "type", "")))
    for order in re.findall(r"permutation\W+([\d,]+)", kind):
        if order.split(",") != sorted(order.split(",")):
            refuse("tensors with a permutation", "pass Arrow's to_numpy_ndarray()")
    if kind.startswith("map<"):
        refuse("a column of maps", 'pass to_pylist(maps_as_pydicts="strict")')
    for sign in "columns", "column_names", "colnames", "coords":
        if len(getattr(data, sign, ())):
            refuse(f"labels in {sign}", "pass a frame, or bare hours in clock order")


def labelled(data: Any) -> Labelled | None:
    if isinstance(data, (np.ndarray, np.void)):
        return of_records(data)
    if hasattr(data, "_fields"):
        return of_fields(data)
    if (arrow := dependencies.get_pyarrow()) and (table := of_arrow(data, arrow)):
        return table
    if callable(getattr(data, "keys", None)) and not (
        hasattr(data, "iloc") or hasattr(data, "columns")
    ):
        return of_keys(data)
    if coords := getattr(data, "coords", None):
        # As a frame, an xarray keeps each coordinate that is called as its dimension.
        is_kept = data.ndim in (1, 2) and all(
            name in data.dims or data.dims[-1] not in it.dims
            for name, it in coords.items()
        )
        return of_frame(data.to_pandas()) if is_kept else None
    return of_frame(data)


def of_fields(row: Any) -> Labelled | None:
    """A named tuple, or a row of SQLAlchemy's."""
    # `_3` is what itertuples leaves of a name such as "Clock 1".
    names = tuple("" if re.fullmatch(r"_\d+", it) else it for it in row._fields)
    if find_clocks(names) is None:
        if "" in names:
            refuse(
                "a tuple that has lost its names", "pass the frame, not itertuples()"
            )
        if all(map(length_of, row)):
            return None
    return Labelled(names, row.__getitem__)


def of_keys(data: Any) -> Labelled:
    keys = list(data.keys())
    if isinstance(data, Sequence):
        return Labelled(keys, data.__getitem__)
    advice = "call the keys c0 to c15, or if each value is a board, pass a list of them"
    places = find_clocks(tuple(map(str, keys)))
    if places is None:
        refuse("a mapping whose keys name no clocks", advice)
    columns = [data[keys[place]] for place in places]
    if isinstance(columns[0], Mapping):
        refuse("a mapping of mappings", 'pass the frame, or its to_dict("list")')
    if length_of(columns[0]) == (CLOCKS,) and not CLOCK_KEY.match(str(keys[places[0]])):
        refuse("16 keys with 16 values each, which may be boards", advice)
    indexes = [it.index for it in columns if hasattr(it, "iloc")]
    if not all(indexes[0].equals(it) for it in indexes):
        refuse("columns whose rows have different labels", "make a frame of them")
    return Labelled(keys, lambda at: data[keys[at]])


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


def is_dask_frame(data: Any) -> bool:
    """narwhals is dropping Dask, so it is not asked."""
    return hasattr(data, "map_partitions") and hasattr(data, "columns")


def of_frame(data: Any) -> Labelled | None:
    # NumPy would read such a frame by position.
    if is_dask_frame(data):
        raise TypeError(LAZY)
    try:
        frame = nw.from_native(data, pass_through=True, allow_series=True)
    except DuplicateError:
        # narwhals takes no pandas frame with a repeated name.
        return Labelled(data.columns, lambda at: data.iloc[:, at], (len(data),))
    if isinstance(frame, nw.LazyFrame):
        raise TypeError(LAZY)
    if isinstance(frame, nw.DataFrame):
        refuse_clocks_in_index(data)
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
    if not len(values) or (holds_rows(values) and not has_clocks_in_index(data)):
        return None
    names = data.index.tolist()
    return Labelled(names, values.__getitem__)


def refuse_clocks_in_index(frame: Any) -> None:
    if has_clocks_in_index(frame):
        refuse("the clocks' names in the index", "pass the transposed frame, .T")


def has_clocks_in_index(data: Any) -> bool:
    """Numbers there are taken for the rows' own, and so are names like board0."""
    index = data.index if hasattr(data, "iloc") else ()
    names = map(str, index if len(index) <= 4 * CLOCKS else ())
    try:
        return find_clocks(tuple(filter(CLOCK_KEY.match, names))) is not None
    except ValueError:
        return False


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
