"""Solves CLOCKSYNC with one table lookup a board.

A board is 16 clocks, row by row, that each show 12, 3, 6 or 9. 0 also means 12.

>>> min_presses([12, 9, 3, 12, 6, 6, 9, 3, 12, 9, 12, 9, 12, 12, 6, 6])
9

Every call takes any integer type, or whole floats. None holds the GIL while it
works, or copies an aligned array of a native integer type.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core, _hours, _tables

__all__ = [
    "min_presses",
    "min_presses_packed",
    "pack",
    "press_vector",
    "press_vectors",
    "with_presses",
]
__version__ = _core.VERSION


class _NamedTuple(Protocol):
    def _asdict(self) -> dict[str, Any]: ...


class _Keyed(Protocol):
    def keys(self) -> Iterable[Any]: ...


class _ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


class _Frame(Protocol):
    @property
    def columns(self) -> Any: ...


_Hours: TypeAlias = ArrayLike | Sequence[Any] | _Keyed | _ArrowStream
_Table = TypeVar("_Table", bound=_Frame | _ArrowStream)


def with_presses(table: _Table) -> _Table:
    """The same kind of table, with its answers in the nullable int8 column `presses`.

    That column is added last, or replaced where it stands, in any letter case. A board
    whose clocks are all null or NaN gets null. The clocks are found as by min_presses.
    The argument is unchanged, and its other columns are not copied.

    A pandas or polars frame, or an Arrow table or batch, is answered at once. A polars
    LazyFrame, a Dask frame or an Arrow RecordBatchReader stays lazy, and is answered a
    batch at a time.

    Raises ValueError for a bad hour, or a null among hours, and names its column and row.
    For a LazyFrame or a Dask frame, it shows the row's 16 clocks in place of its number.
    Raises TypeError for a column of Booleans or text, and for anything that is no table.
    """
    answered: _Table = _tables.with_presses(table)
    return answered


@overload
def min_presses(  # type: ignore[overload-overlap]
    hours: Sequence[float] | Mapping[Any, float] | np.void,
) -> int: ...
@overload
def min_presses(hours: _NamedTuple | Mapping[Any, object]) -> Any: ...
@overload
def min_presses(hours: _Hours) -> NDArray[np.int8]: ...
def min_presses(hours: Any) -> Any:
    """The fewest presses that bring every clock to 12, or -1 where none do.

    Takes anything array-like of shape (..., 16) or (..., 4, 4). Whatever has names is
    read by name: frames and their rows, struct columns, named tuples, mappings, record
    arrays, and lists of those. The clocks are the labels such as c0 to c15, wherever
    they stand. Sixteen columns with other names are read in order, unless the names
    show that to be unsafe. Labels that cannot be read are refused.
    Gives int8 answers of shape (...), or an int for one board.

    Raises ValueError for a value that is no hour, and names its row and clock.
    A null is one: with_presses takes tables with missing boards.
    Raises TypeError for Booleans and text.
    """
    answers = _hours.run(_core.answer, hours, np.int8)
    return answers if answers.ndim else int(answers)


@overload
def min_presses_packed(boards: int | np.integer[Any]) -> int: ...
@overload
def min_presses_packed(boards: ArrayLike) -> NDArray[np.int8]: ...
def min_presses_packed(boards: ArrayLike) -> Any:
    """As min_presses, for boards of any shape that are packed as by pack.

    Raises ValueError for a value outside 0 to 2**32 - 1, and names its row.
    """
    given = _arrays.plain_array(boards)
    answers = np.empty(given.shape, np.int8)
    good = _core.answer_packed(_arrays.readable(given), answers.reshape(-1))
    if good < given.size:
        row = np.unravel_index(good, given.shape)
        problem = f"found {given[row]}, expected a whole number from 0 to 2**32 - 1"
        raise ValueError(f"{_arrays.name_row(row)}packed board: {problem}")
    return answers if answers.ndim else int(answers)


def pack(hours: _Hours) -> NDArray[np.uint32]:
    """Packs each board into a uint32. It takes and refuses what min_presses does.

    Clock i is bits 2i and 2i + 1: 12 o'clock is 0, 3 is 1, 6 is 2 and 9 is 3.
    """
    return _hours.run(_core.pack, hours, np.uint32)[()]


def press_vectors(hours: _Hours) -> NDArray[np.int8]:
    """How often to press each switch: shape (..., 10), all -1 where no presses do.

    It takes and refuses what min_presses does.
    """
    return _hours.run(_core.presses, hours, np.int8, 10)


def press_vector(hours: _Hours) -> list[int] | None:
    """How often to press each of the ten switches for one board, or None if no presses do."""
    presses = press_vectors(hours)
    if presses.ndim > 1:
        raise ValueError(
            f"found shape {(*presses.shape[:-1], 16)}, expected one board: (16,); "
            "press_vectors takes many"
        )
    return None if presses[0] < 0 else [int(count) for count in presses]
