"""Runs the code that errors and docs advise, as they print it."""

import re
import runpy
import subprocess

import clocksync
import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pytest
from awkward import ANSWERS, BOARDS, IDS, NINE, TABLE
from conftest import ROOT

LISTS = pl.DataFrame({"id": IDS, "board": BOARDS})


def run(*command, **options):
    return subprocess.run(command, capture_output=True, check=False, **options)


def quoted_code(message):
    return re.findall("`(.*?)`", message)


def advice(binary, path):
    refused = run(binary, path)
    assert refused.returncode == 1
    return quoted_code(refused.stderr.decode())


def python_in(page):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


def as_lines(answers):
    return "".join(f"{'NaN' if it is None else it}\n" for it in answers).encode()


def as_list(column):
    return [None if pd.isna(it) else it for it in column]


@pytest.mark.parametrize("kind", ["parquet", "json", "ndjson"])
def test_a_conversion_to_csv_changes_no_cell(binary, kind, tmp_path):
    given, converted = tmp_path / "boards", tmp_path / "boards.csv"
    getattr(TABLE, f"write_{kind}")(given)
    code, *more = advice(binary, given)
    if kind == "ndjson":
        code = code.replace("read_json", more[0])
    eval(code, {"polars": pl, "FILE": given, "OUT": converted})
    appended = run(binary, "--append", converted).stdout.decode()
    assert appended == TABLE.with_columns(presses=pl.Series(ANSWERS)).write_csv()


@pytest.mark.parametrize("kind, nth", [("ndjson", -2), ("json", -1)])
def test_jq_takes_the_lists_out_of_records(binary, kind, nth, tmp_path):
    getattr(LISTS, f"write_{kind}")(tmp_path / "boards")
    jq = advice(binary, tmp_path / "boards")[nth].replace("KEY", "board")
    lists = run("sh", "-c", f"{jq} boards", cwd=tmp_path).stdout
    assert run(binary, input=lists).stdout == as_lines(ANSWERS)


@pytest.mark.parametrize("tool", ["gzip", "zstd", "xz", "bzip2"])
def test_a_compressed_file_is_unpacked(binary, tool, tmp_path):
    packed = run(tool, "-c", input=TABLE.write_csv().encode()).stdout
    (tmp_path / "boards").write_bytes(packed)
    [unpack] = advice(binary, tmp_path / "boards")
    table = run(*unpack.split(), input=packed).stdout
    assert run(binary, input=table).stdout == as_lines(ANSWERS)


def test_the_docs_notice_a_compressed_file_that_is_cut_short(binary, tmp_path):
    [line] = re.findall(".*gzip -dc.*", (ROOT / "docs/commands.md").read_text())
    packed = run("gzip", input=TABLE.write_csv().encode()).stdout
    for content, status in (packed, 0), (packed[:-4], 1):
        (tmp_path / "part-1.csv.gz").write_bytes(content)
        outcome = run(
            "bash", "-c", line.replace("clocksync", str(binary)), cwd=tmp_path
        )
        assert (outcome.returncode, outcome.stdout) == (status, as_lines(ANSWERS))


def test_stray_crs_are_removed(binary, tmp_path):
    table = TABLE.select("id", r"^c\d+$").write_csv().replace("\n", "\r,note\n")
    (tmp_path / "boards").write_bytes(table.encode())
    remove = advice(binary, tmp_path / "boards")[-1]
    clean = run("sh", "-c", remove, input=table.encode()).stdout
    assert run(binary, input=clean).stdout == as_lines(ANSWERS)


def test_a_printed_frame_is_read_without_the_name_of_its_index(binary):
    frame = TABLE.select(r"^c\d+$").to_pandas().rename_axis("board")
    header, name, *rows = frame.to_string().encode().splitlines(keepends=True)
    refused = run(binary, input=b"".join([header, name, *rows]))
    assert "to_csv" in quoted_code(refused.stderr.decode())
    for text in b"".join([header, *rows]), frame.to_csv().encode():
        assert run(binary, input=text).stdout == as_lines(ANSWERS)


def test_the_upgrade_step_turns_nan_into_an_empty_line():
    [sed] = re.findall("`(sed .*?)`", (ROOT / "CHANGELOG.md").read_text())
    assert run("sh", "-c", sed, input=b"NaN\n9\n").stdout == b"\n9\n"


@pytest.mark.parametrize("line", python_in("input.md")[0].splitlines())
@pytest.mark.parametrize(
    "answers",
    [ANSWERS, [None, 9], [*[9] * 50_000, None, -1], [*[None] * 50_000, 9]],
    ids=["awkward", "first", "late", "many"],
)
def test_bare_answers_are_read_back_with_their_nulls(
    line, answers, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "answers.txt").write_bytes(as_lines(answers))
    tools = {"pandas": pd, "numpy": np, "pyarrow": pa, "polars": pl, "duckdb": duckdb}
    found = eval(line, tools)
    if isinstance(found, (np.ndarray, pd.DataFrame)):
        assert as_list(np.ravel(found)) == answers
    else:
        assert pa.table(found).column(0).to_pylist() == answers


def test_appended_answers_are_read_back_with_no_options(binary, tmp_path):
    path = tmp_path / "answered.csv"
    path.write_bytes(run(binary, "--append", input=TABLE.write_csv().encode()).stdout)
    assert as_list(pd.read_csv(path)["presses"]) == ANSWERS
    for table in pl.read_csv(path), duckdb.read_csv(path), pyarrow.csv.read_csv(path):
        assert pa.table(table)["presses"].cast("i8").to_pylist() == ANSWERS


@pytest.mark.parametrize("ids", ["id", "code"])
def test_the_first_python_example_changes_no_id(ids, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = TABLE.with_columns(id=pl.col(ids), note=pl.lit("x"))
    table.write_csv("boards.csv")
    printed = []
    (tmp_path / "example.py").write_text(python_in("python.md")[0])
    runpy.run_path("example.py", {"print": printed.append})
    expected = table.select("id", "note", presses=pl.Series(ANSWERS)).write_csv()
    assert printed[0].to_csv(index=False) == expected


@pytest.mark.parametrize("nth, table", [(0, LISTS.to_pandas()), (1, LISTS)])
def test_a_column_of_lists_is_spread(nth, table):
    with pytest.raises(ValueError, match="column for each clock, with_presses"):
        clocksync.min_presses(table["board"])
    with pytest.raises(ValueError, match="spread") as caught:
        clocksync.with_presses(table)
    code = quoted_code(str(caught.value))[nth]
    assert code in python_in("python.md")[1]
    answered = clocksync.with_presses(eval(code, {"pd": pd, "pl": pl, "table": table}))
    assert as_list(answered["presses"]) == ANSWERS
    assert answered["id"].equals(table["id"])


def test_a_duckdb_relation_is_passed_as_a_reader():
    relation = duckdb.from_arrow(TABLE.to_arrow())
    for call in clocksync.with_presses, clocksync.min_presses:
        with pytest.raises(TypeError, match=r"to_arrow_reader\(\)"):
            call(relation)
    answered = clocksync.with_presses(relation.to_arrow_reader()).read_all()
    assert (
        pl.DataFrame(answered).rows()
        == TABLE.with_columns(presses=pl.Series(ANSWERS)).rows()
    )


@pytest.mark.parametrize("nth, has_header", [(0, True), (1, False)])
def test_a_path_is_read_into_a_frame_with_its_first_board(nth, has_header, tmp_path):
    path = tmp_path / "boards.csv"
    pl.DataFrame([[12] * 16, NINE], orient="row").write_csv(
        path, include_header=has_header
    )
    with pytest.raises(TypeError) as caught:
        clocksync.min_presses(path)
    frame = eval(quoted_code(str(caught.value))[nth], {"pandas": pd, "FILE": path})
    assert clocksync.min_presses(frame).tolist() == [0, 9]


def test_the_answers_are_cast_before_arithmetic():
    [cast] = re.findall(r"`(\.astype.*?)`", (ROOT / "docs/python.md").read_text())
    presses = clocksync.with_presses(TABLE.to_pandas())["presses"]
    found = eval(f"presses{cast} * 100", {"presses": presses})
    assert as_list(found) == [it and it * 100 for it in ANSWERS]
