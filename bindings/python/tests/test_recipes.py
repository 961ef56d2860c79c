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
def test_a_recipe_writes_the_answers_beside_the_ids(engine, tmp_path):
    boards = (
        pd.DataFrame(HOURS).add_prefix("c").assign(id=np.arange(len(HOURS)), note="x")
    )
    boards = boards.sample(frac=1, axis=1, random_state=1)
    boards.to_parquet(tmp_path / "boards.parquet", row_group_size=700)
    subprocess.run(RECIPES["command"](engine, tmp_path), cwd=tmp_path, check=True)
    found = pd.read_parquet(tmp_path / "answers.parquet").sort_values("id")
    assert list(found.columns) == ["id", "presses"]
    assert_array_equal(found.id, np.arange(len(HOURS)))
    assert_array_equal(found.presses, ANSWERS.astype("i1"), strict=True)
