import runpy
import subprocess
from pathlib import Path

import awkward
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from test_clocksync import ANSWERS, HOURS

RECIPES = runpy.run_path(str(Path(__file__).parents[1] / "recipes.py"))

# A float cannot hold the odd ones.
FIRST_ID = 2**53


def boards(copies):
    """One id is null, and so is every 100th board."""
    frame = pd.DataFrame(np.tile(HOURS, (copies, 1)), dtype="UInt8").add_prefix("c")
    frame[::100] = None
    ids = pd.array(FIRST_ID + np.arange(len(frame)), dtype="Int64")
    ids[5] = None
    # Dask splits a file of over twice its block size, which the notes make this one.
    noise = np.random.default_rng(1)
    notes = [noise.bytes(100) for _ in range(len(frame))]
    return frame.assign(id=ids, note=notes, board=7).sample(
        frac=1, axis=1, random_state=1
    )


def run(engine, folder, frame):
    frame.to_parquet(folder / "boards.parquet", row_group_size=70_000)
    if frame.index.name is None:
        # Only pandas' own files say that a column is to be read as nullable.
        bare = pq.read_table(folder / "boards.parquet").replace_schema_metadata()
        pq.write_table(bare, folder / "boards.parquet", row_group_size=70_000)
    command = RECIPES["command"](engine, folder)
    outcome = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False
    )
    assert {it.name for it in folder.iterdir()} <= {
        "recipe.py",
        "boards.parquet",
        "answers.parquet",
    }
    return outcome


def assert_answered(folder, frame):
    found = pq.read_table(folder / "answers.parquet")
    assert found.schema.names == ["id", "presses"]
    assert list(map(str, found.schema.types)) == ["int64", "int8"]
    rows = range(len(frame))
    expected = {
        None if row == 5 else FIRST_ID + row: ANSWERS[row % len(HOURS)]
        if row % 100
        else None
        for row in rows
    }
    assert len(found) == len(frame)
    assert dict(zip(found["id"].to_pylist(), found["presses"].to_pylist())) == expected


@pytest.mark.parametrize("engine", RECIPES["ENGINES"])
def test_a_recipe_replaces_its_answers_whole_or_not_at_all(engine, tmp_path):
    large, small = boards(150), boards(1).set_index("id")
    bad = large.copy()
    bad.loc[len(bad) - 1, "c3"] = 5

    def fail():
        outcome = run(engine, tmp_path, bad)
        assert outcome.returncode == 1
        assert 'column "c3": found 5' in outcome.stderr

    fail()
    assert not (tmp_path / "answers.parquet").exists()
    assert run(engine, tmp_path, large).returncode == 0
    assert_answered(tmp_path, large)
    fail()
    assert_answered(tmp_path, large)
    assert run(engine, tmp_path, small).returncode == 0
    assert_answered(tmp_path, small)


@pytest.mark.parametrize("engine", RECIPES["ENGINES"])
@pytest.mark.parametrize("ids", ["id", "code"])
def test_a_recipe_changes_no_id(engine, ids, tmp_path):
    table = awkward.TABLE.with_columns(id=awkward.TABLE[ids])
    table.write_parquet(tmp_path / "boards.parquet")
    subprocess.run(RECIPES["command"](engine, tmp_path), cwd=tmp_path, check=True)
    found = pq.read_table(tmp_path / "answers.parquet").to_pydict()
    assert found == {"id": table["id"].to_list(), "presses": awkward.ANSWERS}
