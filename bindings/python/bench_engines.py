"""Times each engine's recipe, from Parquet to Parquet. It needs GNU time, and 2 GB of disk.

python3 bindings/python/bench_engines.py
"""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped, unused-ignore]
import pyarrow.parquet as pq  # type: ignore[import-untyped, unused-ignore]
from bench import ROWS, boards
from recipes import ENGINES, command


def main() -> None:
    hours, presses = boards()
    clocks = dict(sorted((f"c{nth}", hours[:, nth].copy()) for nth in range(16)))
    print(
        "| engine | million rows | s | million rows/s | peak MiB |\n|---|--:|--:|--:|--:|"
    )
    for copies in 1, 10:
        with tempfile.TemporaryDirectory() as name:
            parts = (
                pa.table({"id": np.arange(ROWS) + nth * ROWS, **clocks})
                for nth in range(copies)
            )
            pq.write_table(pa.concat_tables(parts), f"{name}/boards.parquet")
            for engine in ENGINES:
                measure(
                    engine, Path(name), np.tile(presses.sum(axis=1, dtype="i1"), copies)
                )


def measure(engine: str, inputs: Path, expected: np.ndarray) -> None:
    folder = inputs / engine
    folder.mkdir()
    (folder / "boards.parquet").hardlink_to(inputs / "boards.parquet")
    timed = ["time", "-f", "%e %M", "-o", "cost", *command(engine, folder)]
    subprocess.run(timed, cwd=folder, check=True)
    found = pq.read_table(folder / "answers.parquet")
    assert len(found) == len(expected), "lost rows"
    assert np.array_equal(found["presses"], expected[found["id"]]), "wrong answers"
    seconds, kib = map(float, (folder / "cost").read_text().split())
    millions = len(expected) / 1e6
    rate = millions / seconds
    print(
        f"| {engine} | {millions:.0f} | {seconds:.1f} | {rate:.1f} | {kib / 1024:.0f} |"
    )


if __name__ == "__main__":
    main()
