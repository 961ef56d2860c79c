"""Calls that the type checker must accept. It reads this file, and nothing runs it."""

from typing import Any, NamedTuple, assert_type

import clocksync
import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray


class Row(NamedTuple):
    id: str
    c0: int


def calls(frame: pd.DataFrame, column: pl.Series, row: dict[str, int]) -> None:
    assert_type(clocksync.min_presses([12] * 16), int)
    assert_type(clocksync.min_presses(row), int)
    assert_type(clocksync.min_presses(Row("a", 3)), Any)
    assert_type(clocksync.min_presses({"c0": [3, 6]}), Any)
    assert_type(clocksync.min_presses([row]), NDArray[np.int8])
    assert_type(clocksync.min_presses([Row("a", 3)]), NDArray[np.int8])
    assert_type(clocksync.min_presses(frame), NDArray[np.int8])
    assert_type(clocksync.min_presses(column), NDArray[np.int8])
    for call in clocksync.pack, clocksync.press_vectors, clocksync.press_vector:
        call(row)
        call([frame])
        call(Row("a", 3))
    pl.struct("c0").map_batches(clocksync.min_presses)


def tables(frame: pd.DataFrame, eager: pl.DataFrame, lazy: pl.LazyFrame) -> None:
    assert_type(clocksync.with_presses(frame), pd.DataFrame)
    assert_type(clocksync.with_presses(eager), pl.DataFrame)
    assert_type(clocksync.with_presses(lazy), pl.LazyFrame)
    clocksync.with_presses([12] * 16)  # type: ignore[type-var]
