import subprocess
import sys
import tracemalloc

import clocksync
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal
from test_clocksync import ALL_HOURS, ANSWERS, HOURS, PRESSES

FRAMES = [
    pd.DataFrame,
    lambda columns: pd.DataFrame(columns).convert_dtypes(dtype_backend="pyarrow"),
    pl.DataFrame,
    pa.table,
    pa.record_batch,
    lambda columns: pa.table(columns).to_reader(700),
    lambda columns: pl.DataFrame(columns).to_struct(),
    lambda columns: pa.record_batch(columns).to_struct_array(),
    lambda columns: pa.chunked_array(
        [part.to_struct_array() for part in pa.table(columns).to_batches(700)],
        pa.struct(pa.table(columns).schema),
    ),
    lambda columns: pd.Series(
        pd.arrays.ArrowExtensionArray(pa.record_batch(columns).to_struct_array())
    ),
    lambda columns: pd.DataFrame(columns).to_records(index=False),
    dict,
]
with_each_frame = pytest.mark.parametrize("frame", FRAMES)


def columns(name="c{}", first=0, hours=HOURS):
    """Sorted by name, as a pivot leaves them."""
    named = {name.format(first + nth): hours[:, nth].copy() for nth in range(16)}
    return dict(sorted(named.items()))


def named(names):
    return dict(zip(names, HOURS.T.copy()))


@with_each_frame
@pytest.mark.parametrize("name, first", [("c{}", 0), ("run1_c{}", 0), ("V{}", 1)])
def test_a_frame_is_read_by_name(frame, name, first):
    ids = [f"id{nth}" for nth in range(len(HOURS))]
    for given in columns(name, first), {"id": ids, **columns(name, first), "ok": ids}:
        assert_array_equal(clocksync.min_presses(frame(given)), ANSWERS)
        assert_array_equal(clocksync.pack(frame(given)), clocksync.pack(HOURS))
        vectors = clocksync.press_vectors(frame(given))
        assert_array_equal(vectors, clocksync.press_vectors(HOURS))


@pytest.mark.parametrize("frame", FRAMES[:-1])
@pytest.mark.parametrize("rows", [0, 1, 16])
def test_labels_that_name_no_clocks_are_read_in_order(frame, rows):
    given = dict(zip("ponmlkjihgfedcba", HOURS[:rows].T.copy()))
    assert_array_equal(clocksync.min_presses(frame(given)), ANSWERS[:rows])


def test_repeated_labels():
    notes = pd.DataFrame({"note": ["x"] * len(HOURS)})
    for frame in (
        pd.DataFrame(HOURS, columns=["hour", "time"] * 8),
        pa.table(list(HOURS.T.copy()), ["hour", "time"] * 8),
        pa.record_batch(list(HOURS.T.copy()), ["hour", "time"] * 8),
        pd.concat([notes, pd.DataFrame(columns()), notes], axis=1),
    ):
        assert_array_equal(clocksync.min_presses(frame), ANSWERS)


@with_each_frame
def test_labels_that_could_mislead_are_refused(frame):
    for given, message in [
        (columns() | columns("goal{}"), 'two sets of clocks.*"c0" and "goal0"'),
        (columns(first=5), "one name for each clock"),
        (
            named([f"c{nth}" for nth in range(16) if nth != 7] + ["done"]),
            "one name for",
        ),
        (named(f"r{nth % 4}c{nth // 4}" for nth in range(16)), "one name for each"),
        (named(f"c{nth}" for nth in range(15)), "one name for each clock"),
        (named("abc"), "c0 to c15"),
    ]:
        with pytest.raises(ValueError, match=message):
            clocksync.min_presses(frame(given))


@with_each_frame
def test_a_bad_column_is_named_for_what_it_is(frame):
    for bad in HOURS[:, 3].astype(str).tolist(), [False] * len(HOURS):
        for column in bad, [None, *bad[1:]]:
            with pytest.raises(TypeError, match='^column "c3": .*expected numbers'):
                clocksync.min_presses(frame(columns() | {"c3": column}))
    for bad in None, 4, 259:
        column = HOURS[:, 10].tolist()
        column[1500] = bad
        with pytest.raises(ValueError, match="^row 1500, clock 10: found"):
            clocksync.min_presses(frame(columns() | {"c10": column}))
    for width in 1, 2, 16:
        lists = HOURS[:, :width].tolist()
        with pytest.raises(ValueError, match="^row 0, clock 10: found"):
            clocksync.min_presses(frame(columns() | {"c10": lists}))


def test_only_hours_pass_in_a_column():
    for hour in range(256):
        hours = np.zeros((2, 16), np.uint8, order="F")
        hours[1, 15] = hour
        if hour in (0, 3, 6, 9, 12):
            assert clocksync.pack(hours)[1] == hour // 3 % 4 << 30
        else:
            with pytest.raises(ValueError, match=f"^row 1, clock 15: found {hour},"):
                clocksync.pack(hours)


def test_columns_of_any_number_type():
    kinds = {"c0": "f4", "c1": "Int64", "c2": "category", "c3": object}
    mixed = pd.DataFrame(columns()).astype(kinds)
    kinds = {"c0": pl.Int128, "c1": pl.Decimal(4, 1), "c2": pl.Float32}
    for frame in mixed, pl.DataFrame(columns()).cast(kinds):
        assert_array_equal(clocksync.min_presses(frame), ANSWERS)
    mixed.loc[1500, "c1"] = pd.NA
    with pytest.raises(ValueError, match="row 1500, clock 1:"):
        clocksync.min_presses(mixed)
    with pytest.raises(TypeError, match="collect it first.*with_presses"):
        clocksync.min_presses(pl.LazyFrame(columns()))


def test_a_pandas_row_is_read_by_name():
    frame = pd.DataFrame({"id": "x", **columns()}).head(20)
    assert_array_equal(frame.apply(clocksync.min_presses, axis=1), ANSWERS[:20])
    assert clocksync.press_vector(frame.iloc[1]) == PRESSES[350].tolist()
    rows = [row for _, row in frame.iterrows()]
    assert_array_equal(clocksync.min_presses(rows), ANSWERS[:20])
    assert_array_equal(clocksync.min_presses([frame]), [ANSWERS[:20]])
    for names in columns(first=5), range(99, 83, -1):
        with pytest.raises(ValueError, match="one name for each clock"):
            clocksync.min_presses(pd.DataFrame(named(names)).iloc[1])
    lists = pd.Series({name: it[:16].tolist() for name, it in columns().items()})
    assert_array_equal(clocksync.min_presses(lists), ANSWERS[:16])


@pytest.mark.parametrize("column", [pd.Series, pl.Series, pa.array])
@pytest.mark.parametrize("rows", [0, 1, 16, 100])
def test_a_column_of_lists(column, rows):
    answers = clocksync.min_presses(column(HOURS[:100].tolist())[:rows])
    assert_array_equal(answers, ANSWERS[:rows].astype("i1"), strict=True)


def test_a_long_frame_is_not_copied_whole():
    hours = np.tile(ALL_HOURS, (8, 1))
    hours[-1, 2] = 5
    frame = pd.DataFrame(columns(hours=hours)).astype("category")
    tracemalloc.start()
    with pytest.raises(ValueError, match=f"^row {len(hours) - 1}, clock 2: found 5"):
        clocksync.min_presses(frame)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < hours.nbytes / 2
    chunked = pa.concat_tables([pa.table(columns(hours=ALL_HOURS))] * 2).slice(7)
    expected = np.tile(PRESSES.sum(axis=1), 2)[7:]
    assert_array_equal(clocksync.min_presses(chunked), expected)


def test_no_frame_library_is_needed():
    block = "import sys; sys.modules.update(pandas=None, polars=None, pyarrow=None)"
    use = "import clocksync; assert clocksync.min_presses(bytearray(16)) == 0"
    subprocess.run([sys.executable, "-c", f"{block}; {use}"], check=True)
