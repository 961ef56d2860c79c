"""Times polars and DuckDB, which only read a CSV with an index, beside clocksync, which answers it.

cargo build --release && python3 benches/peers.py
"""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import duckdb
import polars as pl

CLOCKSYNC = Path(__file__).parents[1] / "target/release/clocksync"
CLOCKS = [f"c{clock}" for clock in range(16)]
ROWS = 10_000_000
ROUNDS = 7


def main() -> None:
    text = subprocess.check_output([CLOCKSYNC, "generate", str(ROWS)])
    boards = pl.read_csv(
        text.partition(b"\n")[2], separator=" ", has_header=False, new_columns=CLOCKS
    )
    with tempfile.TemporaryDirectory() as folder:
        file = f"{folder}/boards.csv"
        boards.with_row_index("id").write_csv(file)
        assert answer(file, "flat", subprocess.PIPE) == subprocess.check_output(
            CLOCKSYNC, input=text
        )
        assert with_polars(file) == with_duckdb(file) == boards.sum().row(0)
        calls: dict[str, Callable[[], object]] = {
            "`clocksync --table flat`": lambda: answer(file, "flat"),
            "`clocksync`": lambda: answer(file, "phf"),
            "polars": lambda: with_polars(file),
            "DuckDB": lambda: with_duckdb(file),
        }
        rounds = [list(map(seconds, calls.values())) for _ in range(ROUNDS)]
    print("| a CSV of 10 million rows | ms | time over `--table flat` |\n|---|--:|--:|")
    for nth, name in enumerate(calls):
        ms = statistics.median(times[nth] for times in rounds) * 1e3
        ratio = statistics.median(times[nth] / times[0] for times in rounds)
        print(f"| {name} | {ms:.0f} | {ratio:.1f} |")


def answer(file: str, table: str, output: int = subprocess.DEVNULL) -> bytes:
    command = [str(CLOCKSYNC), "--table", table, file]
    return subprocess.run(command, stdout=output, check=True).stdout


def with_polars(file: str) -> object:
    """Sums each clock, which is about the least that makes an engine parse them all."""
    table = pl.scan_csv(
        file, schema={"id": pl.UInt32} | dict.fromkeys(CLOCKS, pl.UInt8)
    )
    return table.select(CLOCKS).sum().collect(engine="streaming").row(0)


def with_duckdb(file: str) -> object:
    types = {"id": "uinteger"} | dict.fromkeys(CLOCKS, "utinyint")
    sums = ", ".join(f"sum({clock})" for clock in CLOCKS)
    query = f"select {sums} from read_csv(?, header = true, columns = {types})"
    return duckdb.execute(query, [file]).fetchone()


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
