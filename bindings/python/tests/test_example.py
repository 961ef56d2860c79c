import runpy
import subprocess

import clocksync
import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from numpy.testing import assert_array_equal

EMBED = runpy.run_path(str(ROOT / "examples/embed.py"))


def test_the_exports_agree_with_the_package_and_the_example(binary, tmp_path):
    for kind in "bin", "csv":
        command = [binary, "export", "--format", kind, "-o", tmp_path / kind]
        subprocess.run(command, check=True)
    table, frame = EMBED["load"](tmp_path / "bin"), pd.read_csv(tmp_path / "csv")
    clocks = frame.loc[:, "c0":"c15"]
    assert_array_equal(clocksync.min_presses(clocks), frame.presses)
    assert_array_equal(clocksync.min_presses_packed(frame.board), frame.presses)
    for dtype in "u4", "i8", ">u8":
        boards = frame.board.to_numpy(dtype)
        assert_array_equal(EMBED["min_presses"](table, boards), frame.presses)
    for dtype in "i1", "u1", "i8", "u8":
        assert_array_equal(EMBED["pack"](clocks.astype(dtype)), frame.board)
    for bad in -1, 2**32:
        with pytest.raises(ValueError, match="expected packed boards"):
            EMBED["min_presses"](table, np.array([bad]))
