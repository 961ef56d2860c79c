import runpy
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from test_clocksync import ANSWERS, HOURS

RECIPES = runpy.run_path(str(Path(__file__).parents[1] / "recipes.py"))


@pytest.mark.parametrize("engine", RECIPES["ENGINES"])
def test_a_recipe_replaces_its_output_with_answers_beside_the_ids(engine, tmp_path):
    boards = pd.DataFrame(HOURS).add_prefix("c")
    boards = boards.assign(id=np.arange(len(HOURS)), note="x", board=7)
    boards = boards.sample(frac=1, axis=1, random_state=1)
    # Dask splits a file of over twice its block size, so the first run writes several partitions.
    large = pd.concat([boards] * 150).assign(note=lambda it: noise(len(it)))
    for given in large, boards:
        given.to_parquet(tmp_path / "boards.parquet", row_group_size=70_000)
        subprocess.run(RECIPES["command"](engine, tmp_path), cwd=tmp_path, check=True)
        found = pd.read_parquet(tmp_path / "answers.parquet")
        assert list(found.columns) == ["id", "presses"]
        assert_array_equal(np.sort(found.id), np.sort(given.id))
        assert_array_equal(found.presses, ANSWERS.astype("i1")[found.id], strict=True)


def noise(rows):
    random = np.random.default_rng(1)
    return [random.bytes(100) for _ in range(rows)]
