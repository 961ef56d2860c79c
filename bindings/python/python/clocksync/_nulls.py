"""Answers 16 columns in which a board may be missing: all of its clocks are null or NaN."""

from typing import Any, NamedTuple, NoReturn

import numpy as np
from narwhals.dependencies import get_pandas, get_pyarrow
from numpy.typing import NDArray

from . import _core
from ._arrays import is_null, readable
from ._hours import EXPECTED, bad_clock, numbers_of, pieces_of, values_of
from ._labels import Clocks

Mask = NDArray[np.bool_]


class Answers(NamedTuple):
    # Where a board is missing, the value means nothing.
    presses: NDArray[np.int8]
    is_missing: Mask


class Filler:
    """Takes the values out of pandas' nullable integers, which needs a copy with the nulls filled."""

    def __init__(self) -> None:
        # The null rows of the current piece's first column. Every other column should have the same.
        self.places: NDArray[np.intp] | None = None
        # Each clock's room is used for every piece, as fresh pages would take most of the time.
        self.rooms: dict[int, NDArray[Any]] = {}

    def values(self, column: Any, clock: int) -> NDArray[Any]:
        dtype = column.dtype.numpy_dtype
        if self.places is None:
            self.places = np.flatnonzero(column.isna())
        if not len(self.places):
            return np.asarray(column.to_numpy(dtype, na_value=0))
        # to_numpy fills the nulls through their mask, which takes several times as long as this.
        column = column.copy()
        column[self.places] = 0
        if clock not in self.rooms:
            self.rooms[clock] = np.empty(len(column), dtype)
        room = self.rooms[clock][: len(column)]
        room[:] = column.to_numpy(dtype, na_value=0)
        return room


def answer(clocks: Clocks, first_row: int | None) -> Answers:
    """An error counts its row from first_row. If that is unknown, it shows the board."""
    answers = Answers(np.empty(clocks.shape, np.int8), np.zeros(clocks.shape, np.bool_))
    start, filler = 0, Filler()
    for columns in pieces_of(clocks.columns):
        end = start + len(columns[0])
        piece = Answers(answers.presses[start:end], answers.is_missing[start:end])
        good = fill(piece, columns, clocks.names, filler)
        if start + good < end:
            row = [values_of(column[good : good + 1])[0] for column in columns]
            number = None if first_row is None else first_row + start + good
            refuse(row, number, clocks.names)
        start = end
    return answers


def fill(answers: Answers, columns: list[Any], names: list[str], filler: Filler) -> int:
    """Returns how many rows come before the first bad one."""
    filler.places = None
    first, nulls = without_nulls(columns[0], 0, names[0], filler)
    if not nulls.any():
        # No board is missing, so any null is a bad hour, as in min_presses.
        hours = [first, *map(numbers_of, columns[1:], names[1:])]
        return _core.answer(list(map(readable, hours)), answers.presses)
    hours, rows = [first], len(nulls)
    for clock, column in enumerate(columns[1:], 1):
        values, other_nulls = without_nulls(column, clock, names[clock], filler)
        hours.append(values)
        differs = other_nulls != nulls
        rows = min(rows, int(differs.argmax())) if differs.any() else rows
    answers.is_missing[:] = nulls
    return min(rows, _core.answer(list(map(readable, hours)), answers.presses, nulls))


def without_nulls(
    column: Any, clock: int, name: str, filler: Filler
) -> tuple[NDArray[Any], Mask]:
    """A column's values, with anything in place of a null, and where its nulls are."""
    # NumPy would make floats or objects of integers with nulls, which takes far longer.
    pandas, arrow = get_pandas(), get_pyarrow()
    if pandas and isinstance(column, pandas.arrays.IntegerArray):
        return filler.values(column, clock), column.isna()
    if pandas and isinstance(column, pandas.arrays.ArrowExtensionArray):
        column = arrow.array(column)
    is_arrow = arrow and isinstance(column, (arrow.Array, arrow.ChunkedArray))
    if is_arrow and arrow.types.is_integer(column.type) and column.null_count:
        return arrow_without_nulls(column, arrow)
    values = numbers_of(column, name)
    if values.dtype == object:
        return values, np.fromiter(map(is_null, values), np.bool_, len(values))
    return values, np.isnan(values)


def arrow_without_nulls(column: Any, arrow: Any) -> tuple[NDArray[Any], Mask]:
    if isinstance(column, arrow.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    # The same values, with no bitmap to say which of them are valid.
    buffers = [None, column.buffers()[1]]
    values = arrow.Array.from_buffers(
        column.type, len(column), buffers, offset=column.offset
    )
    # NumPy unpacks bits many times as fast as Arrow does.
    nulls = column.is_null()
    bits = np.unpackbits(np.frombuffer(nulls.buffers()[1], np.uint8), bitorder="little")
    return values.to_numpy(), bits[nulls.offset :][: len(nulls)].view(np.bool_)


def refuse(row: list[Any], number: int | None, names: list[str]) -> NoReturn:
    clock = bad_clock(row)
    message = f'column "{names[clock]}": found {row[clock]}, {EXPECTED}'
    if is_null(row[clock]):
        message += " (a board is missing only if all 16 of its clocks are)"
    if number is not None:
        raise ValueError(f"row {number}, {message}")
    values = ("null" if is_null(value) else value for value in row)
    board = ", ".join(f"{name}={value}" for name, value in zip(names, values))
    raise ValueError(f"{message}, in the row with {board}")
