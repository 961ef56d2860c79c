"""Times the package on 10 million solvable boards: python3 bindings/python/bench.py"""

import statistics
import time
from collections.abc import Callable
from typing import Any

import clocksync
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa  # type: ignore[import-untyped, unused-ignore]

ROWS = 10_000_000
ROUNDS = 11


def main() -> None:
    hours, presses = boards()
    answers = presses.sum(axis=1)
    columns = {f"c{clock}": hours[:, clock].copy() for clock in range(16)}
    cases: dict[str, tuple[Any, Any, Any]] = {
        "`uint8` array": (clocksync.min_presses, hours, answers),
        "`uint8` pandas frame": (clocksync.min_presses, pd.DataFrame(columns), answers),
        "`uint8` polars frame": (clocksync.min_presses, pl.DataFrame(columns), answers),
        "`uint8` Arrow table": (clocksync.min_presses, pa.table(columns), answers),
        "`uint8` polars struct column": (
            clocksync.min_presses,
            pl.DataFrame(columns).to_struct(),
            answers,
        ),
        "`uint8` Arrow struct column": (
            clocksync.min_presses,
            pa.table(columns).to_struct_array(),
            answers,
        ),
        "`int64` pandas frame": (
            clocksync.min_presses,
            pd.DataFrame(columns).astype("int64"),
            answers,
        ),
        "`press_vectors` of the array": (clocksync.press_vectors, hours, presses),
    }
    rounds = [[seconds(*case) for case in cases.values()] for _ in range(ROUNDS)]
    print("| 10 million rows | ms | time over the array's |\n|---|--:|--:|")
    for nth, name in enumerate(cases):
        print(f"| {name} | {median_ms(rounds, nth):.0f} | {ratio(rounds, nth):.2f} |")
    tables(columns, answers)


def tables(columns: dict[str, Any], answers: Any) -> None:
    """with_presses beside min_presses, which can take only the table with no nulls."""
    mask = np.random.default_rng(1).random(ROWS) < 0.01
    whole = pa.table(columns)
    holed = pa.table({name: pa.array(it, mask=mask) for name, it in columns.items()})
    nullable = {pa.uint8(): pd.UInt8Dtype()}.get
    kinds: dict[str, Callable[[Any], Any]] = {
        "`UInt8` pandas frame": lambda it: it.to_pandas(types_mapper=nullable),
        "Arrow-backed pandas frame": lambda it: it.to_pandas(
            types_mapper=pd.ArrowDtype
        ),
        "`float64` pandas frame": lambda it: it.to_pandas().astype("float64"),
        "`uint8` polars frame": pl.DataFrame,
        "`uint8` Arrow table": lambda it: it,
    }
    print(
        "\n| `with_presses` | ms | time over `min_presses` | the same, with one board in 100 null |"
    )
    print("|---|--:|--:|--:|")
    for name, kind in kinds.items():
        table = kind(whole)
        cases = [
            (clocksync.min_presses, table, answers),
            (clocksync.with_presses, table, answers),
            (clocksync.with_presses, kind(holed), np.where(mask, np.nan, answers)),
        ]
        rounds = [[seconds(*case) for case in cases] for _ in range(ROUNDS)]
        print(
            f"| {name} | {median_ms(rounds, 1):.0f} | {ratio(rounds, 1):.2f} | {ratio(rounds, 2):.2f} |"
        )


def median_ms(rounds: list[list[float]], nth: int) -> float:
    return statistics.median(times[nth] for times in rounds) * 1e3


def ratio(rounds: list[list[float]], nth: int) -> float:
    return statistics.median(times[nth] / times[0] for times in rounds)


def boards() -> tuple[Any, Any]:
    """Their hours, and the presses that they were made from."""
    presses = np.random.default_rng(1).integers(4, size=(ROWS, 10), dtype=np.int8)
    turns = -(presses @ moves()) % 4
    return np.array([12, 3, 6, 9], np.uint8)[turns].copy(order="C"), presses


def moves() -> Any:
    """A row for each switch, with 1 for each clock that it moves."""
    boards = (np.arange(2**16)[:, np.newaxis] >> np.arange(16)) & 1
    one_press = boards[clocksync.min_presses(9 * boards) == 1]
    switches = clocksync.press_vectors(9 * one_press).argmax(axis=1)
    return one_press[switches.argsort()].astype(np.int8)


def seconds(call: Any, hours: Any, expected: Any) -> float:
    start = time.perf_counter()
    results = call(hours)
    elapsed = time.perf_counter() - start
    if call is clocksync.with_presses:
        results = pl.Series(results["presses"]).to_numpy()
    assert np.array_equal(results, expected, equal_nan=True), "wrong answers"
    return elapsed


if __name__ == "__main__":
    main()
