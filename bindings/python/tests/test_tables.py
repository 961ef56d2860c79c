import json
import tracemalloc
from pathlib import Path

import clocksync
import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from test_clocksync import ALL_HOURS, ANSWERS, HOURS, PRESSES
from test_frames import columns

MISSING = [0, 9, 10, 1500, len(HOURS) - 1]


def arrow_pandas(table):
    return table.to_pandas(types_mapper=pd.ArrowDtype)


def masked_pandas(table):
    return table.to_pandas(types_mapper={pa.uint8(): pd.UInt8Dtype()}.get)


def in_chunks(table):
    """Their offsets are no multiple of 8, which matters to bitmaps."""
    return pa.Table.from_batches(table.to_batches(701), table.schema)


# Each makes its kind of table from Arrow's.
EAGER = [
    pa.Table.to_pandas,
    masked_pandas,
    arrow_pandas,
    pl.DataFrame,
    lambda table: table,
    in_chunks,
    lambda table: (
        pa.concat_tables([table[:3], table]).combine_chunks().to_batches()[0][3:]
    ),
]
LAZY = [
    pl.LazyFrame,
    lambda table: table.to_reader(701),
    lambda table: dd.from_pandas(arrow_pandas(table), chunksize=2000),
]
# These do not say where a batch starts.
UNNUMBERED = [LAZY[0], LAZY[2]]
with_each_kind = pytest.mark.parametrize("kind", EAGER + LAZY)


def collect(table):
    if isinstance(table, pl.LazyFrame):
        table = table.collect(engine="streaming")
    elif isinstance(table, dd.DataFrame):
        table = table.compute()
    if isinstance(table, pd.DataFrame):
        return pa.Table.from_pandas(table, preserve_index=False)
    return (
        table.read_all() if isinstance(table, pa.RecordBatchReader) else pa.table(table)
    )


def answer(kind, table):
    return collect(clocksync.with_presses(kind(table)))


def where(kind, row):
    return "" if kind in UNNUMBERED else f"row {row}, "


def boards(missing=MISSING, **others):
    mask = np.isin(np.arange(len(HOURS)), missing)
    # What lies under a null is no hour.
    hours = np.where(mask[:, np.newaxis], 5, HOURS)
    clocks = {
        name: pa.array(it, mask=mask) for name, it in columns(hours=hours).items()
    }
    return pa.table({"id": np.arange(len(HOURS)) + 2**53, **clocks, **others})


def answers(missing=MISSING):
    return [None if row in missing else it for row, it in enumerate(ANSWERS.tolist())]


def changed(table, name, row, value):
    values = table[name].to_pylist()
    values[row] = value
    return table.set_column(
        table.schema.names.index(name), name, pa.array(values, "u1")
    )


@with_each_kind
@pytest.mark.parametrize("missing", [[], MISSING, range(len(HOURS))])
def test_the_same_table_comes_back_with_its_answers(kind, missing):
    table = boards(missing, note=np.arange(len(HOURS)) / 2)
    given = kind(table)
    answered = clocksync.with_presses(given)
    assert type(answered) is type(given)
    found = collect(answered)
    assert found["presses"].type == pa.int8()
    assert found["presses"].to_pylist() == answers(missing)
    assert found.schema.names[-1] == "presses"
    assert found.drop_columns("presses").equals(collect(kind(table)))
    if kind in EAGER:
        assert collect(given).equals(collect(kind(table)))


@with_each_kind
def test_old_answers_are_replaced_where_they_stand(kind):
    table = boards().add_column(3, "Presses", [["old"] * len(HOURS)])
    given = kind(table)
    found = collect(clocksync.with_presses(given))
    assert found.schema.names == table.schema.names
    assert found["Presses"].to_pylist() == answers()
    if kind in EAGER:
        assert set(collect(given)["Presses"].to_pylist()) == {"old"}
    with pytest.raises(ValueError, match='2 columns called "presses"'):
        clocksync.with_presses(kind(table.append_column("presses", table["id"])))


@with_each_kind
def test_other_names_are_read_in_order_and_again(kind):
    table = pa.table(dict(zip("ponmlkjihgfedcba", HOURS.T.copy())))
    once = answer(kind, table)
    assert once["presses"].to_pylist() == answers([])
    assert answer(kind, once.replace_schema_metadata()).equals(once)
    with pytest.raises(ValueError, match="one name for each clock"):
        clocksync.with_presses(kind(boards().drop_columns("c7")))


@with_each_kind
def test_an_empty_table(kind):
    given = kind(boards())[:0] if kind is EAGER[-1] else kind(boards()[:0])
    found = collect(clocksync.with_presses(given))
    assert (len(found), found["presses"].type) == (0, pa.int8())


@with_each_kind
@pytest.mark.parametrize("missing", [[], MISSING])
@pytest.mark.parametrize("name", ["c0", "c10"])
@pytest.mark.parametrize("bad", [None, 4])
def test_a_bad_hour_is_named_by_row_and_column(kind, missing, name, bad):
    table = changed(changed(boards(missing), name, 800, bad), "c3", 900, 5)
    with pytest.raises(ValueError, match=f'{where(kind, 800)}column "{name}": found'):
        answer(kind, table)


@with_each_kind
@pytest.mark.parametrize("name, null", [("c0", "c1"), ("c10", "c0")])
def test_one_hour_is_no_missing_board(kind, name, null):
    with pytest.raises(
        ValueError, match=f'{where(kind, 9)}column "{null}".*only if all 16'
    ):
        answer(kind, changed(boards(), name, 9, 0))


@with_each_kind
def test_nan_is_null_in_columns_of_any_type(kind):
    table = boards()
    kinds = {"c0": pa.float32(), "c1": pa.int64(), "c2": pa.decimal128(9, 1)}
    others = {name: table[name].cast(kind) for name, kind in kinds.items()}
    others["c3"] = table["c3"].cast("f8").fill_null(np.nan)
    others["c4"] = table["c4"].dictionary_encode()
    assert answer(kind, boards(**others))["presses"].to_pylist() == answers()


@with_each_kind
@pytest.mark.parametrize("missing", [[], MISSING])
def test_a_column_of_text_is_named(kind, missing):
    table = boards(missing, c5=["six", *map(str, HOURS[1:, 5])])
    with pytest.raises(TypeError, match='column "c5": found values of type str'):
        answer(kind, table)


@pytest.mark.parametrize("kind", LAZY)
def test_a_lazy_table_stays_lazy(kind):
    answered = clocksync.with_presses(kind(changed(boards(), "c3", 2500, 5)))
    with pytest.raises(ValueError, match='column "c3": found 5'):
        collect(answered)


@pytest.mark.parametrize("kind", UNNUMBERED)
@pytest.mark.parametrize("bad", [5, None])
def test_a_batch_shows_the_board_and_no_row_number(kind, bad):
    hours = [*HOURS[2500].tolist()]
    hours[3] = bad or "null"
    board = ", ".join(f"c{clock}={hour}" for clock, hour in enumerate(hours))
    with pytest.raises(ValueError) as caught:
        answer(kind, changed(boards(), "c3", 2500, bad))
    message = str(caught.value).splitlines()[0]
    assert message.startswith('column "c3"') and message.endswith(f"row with {board}")


def through_parquet(table, folder):
    pq.write_table(table, folder / "answers.parquet")
    return pd.read_parquet(folder / "answers.parquet")


@pytest.mark.parametrize(
    "kind", [lambda it: it, lambda it: it.to_batches()[0], lambda it: it.to_reader(2)]
)
@pytest.mark.parametrize("back", [lambda it, _: it.to_pandas(), through_parquet])
@pytest.mark.parametrize("old", [None, "str", "string", "bool[pyarrow]", "category"])
@pytest.mark.parametrize(
    "index", [pd.RangeIndex(5, 11, 2), pd.Index([*"xyz"], name="id")]
)
def test_arrow_comes_back_into_pandas(kind, back, old, index, tmp_path):
    frame = pd.DataFrame(HOURS[:3], index, [f"c{it}" for it in range(16)], "UInt8")
    frame.iloc[1] = None
    if old:
        frame.insert(2, "presses", pd.Series([True] * 3, index).astype(old))
    frame["week"] = pd.array([1, None, 2**60 + 1], "Int64")
    table = collect(clocksync.with_presses(kind(pa.Table.from_pandas(frame))))
    found = back(table, tmp_path)
    pd.testing.assert_frame_equal(found, clocksync.with_presses(frame))
    assert found["presses"].tolist() == [ANSWERS[0], pd.NA, ANSWERS[2]]


@pytest.mark.parametrize("back", [lambda it, _: it.to_pandas(), through_parquet])
@pytest.mark.parametrize(
    "labels",
    [
        pd.RangeIndex(16, name="clock"),
        pd.Index(np.arange(16.0)),
        pd.CategoricalIndex([f"c{it}" for it in range(16)]),
        pd.MultiIndex.from_product([["hour"], range(16)]),
    ],
)
def test_labels_of_any_type_come_back_into_pandas(back, labels, tmp_path):
    frame = pd.DataFrame(HOURS[:3], pd.RangeIndex(5, 8), labels)
    found = back(clocksync.with_presses(pa.Table.from_pandas(frame)), tmp_path)
    assert found["presses"].tolist() == answers([])[:3]
    assert found.columns.names == labels.names
    pd.testing.assert_frame_equal(found.iloc[:, :16].set_axis(labels, axis=1), frame)


@pytest.mark.parametrize("levels", [1, 2, 3])
def test_labels_of_several_levels_get_one_column_of_answers(levels):
    labels = pd.MultiIndex.from_product(
        [*[["hour"]] * (levels - 1), map(str, range(16))]
    )
    once = clocksync.with_presses(pd.DataFrame(HOURS[:3], columns=labels))
    assert once.columns[-1] == ("presses", *[""] * (levels - 1))
    pd.testing.assert_frame_equal(clocksync.with_presses(once), once)
    in_arrow = clocksync.with_presses(pa.Table.from_pandas(once))
    assert in_arrow.num_columns == 17
    assert in_arrow.column(16).to_pylist() == answers([])[:3]


@pytest.mark.parametrize("kind", [lambda it: it, lambda it: it.to_reader(701)])
@pytest.mark.parametrize("replaces", [False, True])
def test_other_tools_notes_of_the_schema_stay_true(kind, replaces):
    spark = b"org.apache.spark.sql.parquet.row.metadata"
    table = boards().add_column(1, "Presses", boards()["id"]) if replaces else boards()
    fields = [
        {"name": name, "type": "long", "nullable": False, "metadata": {"comment": name}}
        for name in table.schema.names
    ]
    notes = {
        spark: json.dumps({"type": "struct", "fields": fields}),
        "r": "A",
        "geo": "{}",
    }
    found = answer(kind, table.replace_schema_metadata(notes)).schema
    place = 1 if replaces else len(fields)
    fields[place : place + 1] = [
        {"name": found.names[place], "type": "byte", "nullable": True, "metadata": {}}
    ]
    assert json.loads(found.metadata[spark]) == {"type": "struct", "fields": fields}
    assert (b"r" in found.metadata, found.metadata[b"geo"]) == (not replaces, b"{}")


def test_a_stream_is_answered_a_batch_at_a_time():
    batches = iter(boards().to_batches(1000))
    given = pa.RecordBatchReader.from_batches(boards().schema, batches)
    first = clocksync.with_presses(given).read_next_batch()
    assert first["presses"].to_pylist() == answers()[:1000]
    assert len(list(batches)) == 2


def test_nullable_columns_that_share_a_name_stay_apart():
    frame = masked_pandas(boards())[[f"c{it}" for it in range(16)]]
    found = clocksync.with_presses(frame.set_axis([*"abcdefgh"] * 2, axis=1))
    assert pa.array(found["presses"]).to_pylist() == answers()


def test_pandas_keeps_its_index_and_its_labels():
    frame = pd.DataFrame(HOURS, index=pd.Index(np.arange(len(HOURS)) % 7, name="week"))
    frame = pd.concat([frame, *[frame[[0]].set_axis(["note"], axis=1)] * 2], axis=1)
    found = clocksync.with_presses(frame)
    pd.testing.assert_frame_equal(found.iloc[:, :-1], frame)
    assert found["presses"].tolist() == answers([])
    with pytest.raises(ValueError, match="transposed"):
        clocksync.with_presses(pd.DataFrame(columns()).head(16).T)


@pytest.mark.parametrize(
    "kind", [pa.Table.to_pandas, masked_pandas, pl.DataFrame, in_chunks]
)
def test_rows_are_counted_across_pieces(kind):
    hours = np.tile(ALL_HOURS, (2, 1))
    mask = np.arange(len(hours)) == 2**20 + 7
    table = pa.table(
        {name: pa.array(it, mask=mask) for name, it in columns(hours=hours).items()}
    )
    expected = pa.array(np.tile(PRESSES.sum(axis=1, dtype="i1"), 2), mask=mask)
    assert answer(kind, table)["presses"].combine_chunks().equals(expected)
    table = table.set_column(0, "c0", pa.array(hours[:, 0]))
    with pytest.raises(ValueError, match=f'^row {2**20 + 7}, column "c1"'):
        answer(kind, table)


def test_other_columns_are_not_copied():
    table = pa.table({"id": np.arange(len(ALL_HOURS)), **columns(hours=ALL_HOURS)})
    for given in table.to_pandas(), pl.DataFrame(table), table:
        tracemalloc.start()
        found = clocksync.with_presses(given)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert np.shares_memory(found["id"].to_numpy(), given["id"].to_numpy())
        assert peak < ALL_HOURS.nbytes / 2


def test_anything_else_points_to_min_presses():
    for given in HOURS, columns(), pd.Series(HOURS[0]), "boards.csv", None:
        with pytest.raises(TypeError, match="expected a pandas.*min_presses"):
            clocksync.with_presses(given)


def test_min_presses_points_here_only_for_a_missing_board():
    for kind in EAGER:
        with pytest.raises(ValueError, match="^row 0, clock 0: .*with_presses"):
            clocksync.min_presses(kind(boards()))
        with pytest.raises(ValueError, match="^row 0, clock 0: .* or 0$"):
            clocksync.min_presses(kind(changed(boards(), "c5", 0, 3)))


def test_min_presses_says_what_it_cannot_look_into():
    for given, message in [
        ("12 " * 16, "found str, .*split a board"),
        (Path("boards.csv"), r"found \w*Path, .*read the file"),
        (iter(HOURS), r"found \w*iterator, .*as a list"),
        ((hour for hour in HOURS[0]), "found generator, .*as a list"),
        (object(), "found object, .*pass a list"),
    ]:
        with pytest.raises(TypeError, match=message):
            clocksync.min_presses(given)
