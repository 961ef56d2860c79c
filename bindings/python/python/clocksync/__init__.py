"""Solves CLOCKSYNC with one table lookup a board.

A board is 16 clocks, row by row, that each show 12, 3, 6 or 9. 0 also means 12.

>>> min_presses([12, 9, 3, 12, 6, 6, 9, 3, 12, 9, 12, 9, 12, 12, 6, 6])
9

Every call takes any integer type, or whole floats. None holds the GIL while it
works, or copies an aligned array of a native integer type.
"""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core

__all__ = ["min_presses", "min_presses_packed", "pack", "press_vector"]


@overload
def min_presses(hours: Sequence[float]) -> int: ...  # type: ignore[overload-overlap]
@overload
def min_presses(hours: ArrayLike) -> NDArray[np.int8]: ...
def min_presses(hours: ArrayLike) -> Any:
    """The fewest presses that bring every clock to 12, or -1 where none do.

    Takes anything array-like of shape (..., 16), such as a DataFrame of the clocks.
    Gives int8 answers of shape (...), or an int for one board.

    Raises ValueError for a value that is no hour, and names its row and clock.
    """
    given = _arrays.Hours(hours)
    answers = given.shaped(_core.answer_hours(given.arrays, given.rows))
    return answers if answers.ndim else int(answers)


@overload
def min_presses_packed(boards: int | np.integer[Any]) -> int: ...
@overload
def min_presses_packed(boards: ArrayLike) -> NDArray[np.int8]: ...
def min_presses_packed(boards: ArrayLike) -> Any:
    """As min_presses, for boards of any shape that are packed as by pack.

    Raises ValueError for a value outside 0 to 2**32 - 1, and names its row.
    """
    given = _arrays.as_array(boards)
    answers = _core.answer_packed(_arrays.readable(given), given.size)
    if len(answers) < given.size:
        row = np.unravel_index(len(answers), given.shape)
        problem = f"found {given[row]}, expected a whole number from 0 to 2**32 - 1"
        raise ValueError(f"{_arrays.name_row(row)}packed board: {problem}")
    return answers.reshape(given.shape) if given.ndim else int(answers[0])


def pack(hours: ArrayLike) -> NDArray[np.uint32]:
    """Packs each board into a uint32. It takes and refuses what min_presses does.

    Clock i is bits 2i and 2i + 1: 12 o'clock is 0, 3 is 1, 6 is 2 and 9 is 3.
    """
    given = _arrays.Hours(hours)
    return given.shaped(_core.pack(given.arrays, given.rows))[()]


def press_vector(hours: ArrayLike) -> list[int] | None:
    """How often to press each of the ten switches for one board, or None if no presses do."""
    board = pack(hours)
    if board.ndim:
        raise ValueError(f"found shape {(*board.shape, 16)}, expected one board: (16,)")
    return _core.press_vector(int(board))
