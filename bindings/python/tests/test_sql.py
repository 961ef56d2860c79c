"""Runs the SQL examples with the real sqlite3."""

import csv
import shutil
import subprocess

import pytest
from awkward import ANSWERS, IDS, NINE, TABLE
from conftest import ROOT

HEADER = "id,c1,c0," + ",".join(f"c{clock}" for clock in range(2, 16))
REST = ",".join(map(str, NINE[2:]))


def sqlite(folder, script):
    if script.endswith(".sql"):
        script = (ROOT / "examples" / script).read_text()
    command = ["sqlite3", "-csv", "clocksync.db"]
    return subprocess.run(
        command, input=script, cwd=folder, capture_output=True, text=True, check=False
    )


def assert_fails(outcome, cause):
    assert (outcome.returncode, outcome.stdout) == (1, "")
    assert cause in outcome.stderr
    assert len(outcome.stderr.splitlines()) < 5


@pytest.fixture(scope="module")
def folder(binary, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sql")
    export = [binary, "export", "--format", "csv", "-o", "clocksync.csv"]
    subprocess.run(export, cwd=folder, check=True)
    assert sqlite(folder, "import.sql").returncode == 0
    return folder


def join(folder, cases):
    (folder / "cases.csv").write_bytes(cases.encode("latin-1"))
    return sqlite(folder, "join.sql")


def test_the_columns_are_numbers_and_a_second_import_leaves_them(folder):
    assert_fails(sqlite(folder, "import.sql"), "already exists")
    # As text, the most presses would be 9, and no clock would show more than 9.
    query = "select count(*), max(presses), sum(presses > 9), sum(c0 > 9) from boards"
    assert sqlite(folder, query).stdout.strip() == "1048576,30,985733,262144"


@pytest.mark.parametrize("length", [None, 0, 10_000, -2])
def test_a_file_that_is_not_whole_leaves_no_table(folder, length, tmp_path):
    if length is not None:
        whole = (folder / "clocksync.csv").read_bytes()
        (tmp_path / "clocksync.csv").write_bytes(whole[:length])
    assert_fails(sqlite(tmp_path, "import.sql"), "clocksync.csv")
    assert_fails(join(tmp_path, f"{HEADER}\na,9,12,{REST}\n"), "no such table: boards")


def test_a_table_that_is_not_whole_gives_no_answers(folder, tmp_path):
    shutil.copy(folder / "clocksync.db", tmp_path)
    sqlite(tmp_path, "delete from boards where board = 0")
    assert_fails(join(tmp_path, f"{HEADER}\na,9,12,{REST}\n"), "not whole")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_each_id_gets_its_own_answer_whatever_the_other_columns_are_called(folder, end):
    table = TABLE.with_columns(board=1, presses=2, clocks=3)
    outcome = join(folder, table.write_csv(line_terminator=end) + end)
    expected = [
        ["" if cell is None else str(cell) for cell in row] for row in zip(IDS, ANSWERS)
    ]
    assert list(csv.reader(outcome.stdout.splitlines())) == expected


def test_a_bad_hour_is_no_unsolvable_board(folder):
    starts = ["007,9,12", "a,9,0", "c,12,9", "d,9,13", "e,9,", "f,9.0,12.0", "g,9,x"]
    rows = [f"{start},{REST}" for start in [*starts, "h,9,3.5"]]
    text = "\n".join([HEADER, *rows, "i" + "," * 16 + "3", "j" + "," * 16])
    answers = join(folder, text).stdout.replace('"bad hour"', "bad").split()
    assert " ".join(answers) == "007,9 a,9 c,-1 d,bad e,bad f,9 g,bad h,bad i,bad j,"


@pytest.mark.parametrize(
    "rows",
    [
        [f"a,12,{REST},3"],
        [f"a,3,9,12,{REST},x"],
        [f"a,12,{REST},3", f"b,3,9,12,{REST},x"],
        ["a"],
        [f'a,9,12,{REST},5"', f"b,3,9,12,{REST},x", f'c,9,12,{REST},5"'],
    ],
)
def test_a_row_with_too_few_or_too_many_cells_is_refused(folder, rows):
    outcome = join(folder, "\n".join([f"{HEADER},note", *rows, ""]))
    assert_fails(outcome, "too few or too many cells")
