"""Times the package on 10 million solvable boards: python3 bindings/python/bench.py"""

import statistics
import time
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
        ms = statistics.median(times[nth] for times in rounds) * 1e3
        ratio = statistics.median(times[nth] / times[0] for times in rounds)
        print(f"| {name} | {ms:.0f} | {ratio:.2f} |")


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
    assert np.array_equal(results, expected), "wrong answers"
    return elapsed


if __name__ == "__main__":
    main()
