"""Rows that have names, lists of them, and nulls at each level."""

import sqlite3
from collections import namedtuple

import clocksync
import dask.dataframe as dd
import duckdb
import narwhals as nw
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import sqlalchemy
import xarray as xr
from numpy.testing import assert_array_equal
from test_clocksync import ANSWERS, HOURS, PRESSES
from test_frames import columns

FRAME = pd.DataFrame({"id": "x", **columns()}).head(20)
DICTS = FRAME.to_dict("records")


def from_sqlite(frame):
    database = sqlite3.connect(":memory:")
    frame.to_sql("boards", database)
    database.row_factory = sqlite3.Row
    return database.execute("select * from boards").fetchall()


def from_sqlalchemy(frame):
    with sqlalchemy.create_engine("sqlite://").connect() as database:
        frame.to_sql("boards", database)
        return database.execute(sqlalchemy.text("select * from boards")).all()


ROWS = [
    lambda frame: list(frame.itertuples()),
    lambda frame: list(frame.drop(columns="id").itertuples(index=False)),
    lambda frame: frame.to_dict("records"),
    lambda frame: list(frame.to_records()),
    lambda frame: list(pa.record_batch(frame).to_struct_array()),
    lambda frame: [row for _, row in frame.iterrows()],
    from_sqlite,
    from_sqlalchemy,
    lambda frame: list(xr.DataArray(frame.drop(columns="id"))),
]


@pytest.mark.parametrize("rows_of", ROWS)
def test_a_row_is_read_by_name_alone_and_in_lists(rows_of):
    rows = rows_of(FRAME)
    answer = clocksync.min_presses(rows[1])
    assert (type(answer), answer) == (int, ANSWERS[1])
    assert clocksync.press_vector(rows[1]) == PRESSES[350].tolist()
    assert_array_equal(clocksync.pack(rows[:16]), clocksync.pack(HOURS[:16]))
    nested = [rows[:10], tuple(rows[10:])]
    assert_array_equal(clocksync.min_presses(nested), ANSWERS[:20].reshape(2, 10))
    with pytest.raises(ValueError, match="^row 2, clock 0: found None"):
        clocksync.min_presses([*rows[:2], None])
    with pytest.raises(ValueError, match="^row 0, clock 10: found 5"):
        clocksync.min_presses(rows_of(FRAME.assign(c10=5)))


def test_columns_of_rows_and_lists_of_columns():
    assert_array_equal(clocksync.min_presses(pd.Series(DICTS[:16])), ANSWERS[:16])
    halves = [DICTS[:10], DICTS[10:]]
    for given in (
        pl.Series(halves),
        pa.array(halves),
        [pl.Series(half) for half in halves],
        [pd.DataFrame(half).to_dict("list") for half in halves],
        FRAME.to_records().reshape(2, 10),
    ):
        assert_array_equal(clocksync.min_presses(given), ANSWERS[:20].reshape(2, 10))


def test_a_named_tuple_that_names_no_clocks_is_a_tuple():
    for count in 2, 16:
        boards = namedtuple("Boards", list("abcdefghijklmnop"[:count]))(*HOURS[:count])
        assert_array_equal(clocksync.min_presses(boards), ANSWERS[:count])


def test_labels_are_read_or_refused_and_never_ignored():
    square = FRAME.drop(columns="id").head(16)
    array = xr.DataArray(square, dims=["board", "clock"])
    tensors = pa.FixedShapeTensorArray.from_numpy_ndarray
    grids = HOURS[:16].reshape(-1, 4, 4)
    permuted = tensors(grids.transpose(0, 2, 1).copy().transpose(0, 2, 1))
    maps = pa.array(square.to_dict("records"), pa.map_(pa.string(), pa.int8()))
    for given in (
        array,
        square.to_dict("list"),
        square.to_dict("series"),
        tensors(grids),
        permuted.to_numpy_ndarray(),
        maps.to_pylist(maps_as_pydicts="strict"),
        [nw.from_native(row, series_only=True) for _, row in square.iterrows()],
    ):
        assert_array_equal(clocksync.min_presses(given), ANSWERS[:16])
    for given, message in [
        (array.T, "in the index"),
        (square.T, "in the index"),
        (array.expand_dims("run"), "labels in coords"),
        (array.assign_coords(name=array.clock).drop_vars("clock"), "labels in coords"),
        (permuted, "permutation"),
        (list(permuted), "permutation"),
        (pa.chunked_array([permuted]), "permutation"),
        (pd.Series(pd.arrays.ArrowExtensionArray(permuted)), "permutation"),
        (pl.Series(permuted), "permutation"),
        (maps, "column of maps"),
        (pa.chunked_array([maps]), "column of maps"),
        (square.to_dict(), "mapping of mappings"),
        (dict(zip("abcdefghijklmnop", HOURS)), "name no clocks"),
        ({f"board{nth}": HOURS[nth] for nth in range(16)}, "may be boards"),
        (dict(enumerate(HOURS[:16])), "may be boards"),
        (square.to_dict("series") | {"c3": square.c3[::-1]}, "different labels"),
        (list(pd.DataFrame(columns("Clock {}")).itertuples(False)), "lost its names"),
        (next(pd.DataFrame(HOURS).itertuples(False)), "lost its names"),
    ]:
        with pytest.raises(ValueError, match=message):
            clocksync.min_presses(given)


def test_a_null_at_any_level_is_named():
    hidden = pa.array(np.arange(20) == 7)
    fields = pa.record_batch(FRAME)
    struct = pa.StructArray.from_arrays(
        fields.columns, fields.schema.names, mask=hidden
    )
    lists = pa.FixedSizeListArray.from_arrays(HOURS[:20].ravel(), 16, mask=hidden)
    for column in struct, lists, lists.cast(pa.list_(pa.uint8())):
        for given in (
            column,
            pa.chunked_array([column[:3], column[3:]]),
            pl.Series(column),
            pd.Series(pd.arrays.ArrowExtensionArray(column)),
            column.to_pylist(),
        ):
            with pytest.raises(ValueError, match="^row 7, clock 0: found"):
                clocksync.min_presses(given)
    with pytest.raises(ValueError, match="^row 7, clock 0: found None"):
        clocksync.min_presses(list(struct))
    with pytest.raises(ValueError, match="^row 0, clock 0: found None"):
        clocksync.min_presses(lists[7:8])
    masked = np.ma.array(FRAME.to_records())
    masked["c5"][7] = np.ma.masked
    for given in masked, list(masked):
        with pytest.raises(ValueError, match="^row 7, clock 5: found"):
            clocksync.min_presses(given)


@pytest.mark.parametrize("chunks", [1, 2])
def test_a_null_in_a_dictionary_encoded_column_is_named(chunks):
    encoded = pa.chunked_array([pa.array([3, None, 6]).dictionary_encode()] * chunks)
    table = pa.table(columns(hours=HOURS[: 3 * chunks]) | {"c10": encoded})
    for given in (
        table,
        nw.from_native(table),
        table.to_struct_array(),
        table.to_pandas(types_mapper=pd.ArrowDtype),
    ):
        with pytest.raises(ValueError, match="^row 1, clock 10: found"):
            clocksync.min_presses(given)
    for given in encoded, encoded.chunk(0), pa.table({"board": encoded}):
        with pytest.raises(ValueError, match=r"^row \(?1, (0\), )?packed board: found"):
            clocksync.min_presses_packed(given)


def test_a_clock_has_one_number_a_row():
    grids = np.zeros(3, [(f"c{nth}", "u1", (1,) * (nth == 4)) for nth in range(16)])
    arrays = pl.DataFrame(grids["c4"].repeat(16, axis=1), orient="row")
    arrays = arrays.with_columns(column_4=pl.concat_arr("column_4", "column_4"))
    for given in grids, arrays:
        with pytest.raises(ValueError, match="^row 0, clock 4: found"):
            clocksync.min_presses(given)
    for value in [3], np.array([3]):
        with pytest.raises(ValueError, match="^clock 4: found"):
            clocksync.min_presses(DICTS[0] | {"c4": value})
    with pytest.raises(ValueError, match="^row 9, clock 4: found a column of length 9"):
        clocksync.min_presses(columns() | {"c4": HOURS[:9, 4]})


def test_an_engines_frame_points_to_with_presses():
    for frame in duckdb.from_df(FRAME), dd.from_pandas(FRAME):
        with pytest.raises(TypeError, match="with_presses"):
            clocksync.min_presses(frame)
