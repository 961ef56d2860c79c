"""Times the package beside examples/embed.py, on 10 million solvable boards.

clocksync export --format bin -o clocksync.bin
python3 bindings/python/bench.py clocksync.bin
"""

import runpy
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import clocksync
import numpy as np
import pandas as pd

ROWS = 10_000_000
ROUNDS = 7


def race(name: str, hours: Any, expected: Any, example: Callable[[Any], Any]) -> None:
    def seconds(call: Callable[[Any], Any]) -> float:
        start = time.perf_counter()
        answers = call(hours)
        elapsed = time.perf_counter() - start
        assert np.array_equal(answers, expected), "wrong answers"
        return elapsed

    rounds = [(seconds(example), seconds(clocksync.min_presses)) for _ in range(ROUNDS)]
    slow, fast = (statistics.median(times) * 1e3 for times in zip(*rounds))
    ratio = statistics.median(slow / fast for slow, fast in rounds)
    print(f"| {name} | {slow:.0f} | {fast:.0f} | {ratio:.0f} |")


def main() -> None:
    embed = runpy.run_path(str(Path(__file__).parents[2] / "examples/embed.py"))
    table = embed["load"](Path(sys.argv[1]))
    slots = np.random.default_rng(1).integers(len(table), size=ROWS, dtype=np.uint32)
    rotated = table[slots] & 0xFFF00000 | slots
    turns = (rotated[:, np.newaxis] >> (np.arange(2, 34, 2, dtype=np.uint32) % 32)) & 3
    hours, expected = np.array([12, 3, 6, 9], np.uint8)[turns], table[slots] & 0x1F

    def example(hours: Any) -> Any:
        return embed["min_presses"](table, embed["pack"](hours))

    print("| 10 million rows | `embed.py`, ms | package, ms | times faster |")
    print("|---|--:|--:|--:|")
    race("`uint8` array", hours, expected, example)
    race("`int64` DataFrame", pd.DataFrame(hours).astype("int64"), expected, example)


if __name__ == "__main__":
    main()
