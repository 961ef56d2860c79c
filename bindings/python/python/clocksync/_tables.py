"""Puts the answers into each kind of table, and leaves a lazy one lazy."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from narwhals import dependencies

from . import _metadata
from ._hours import PIECE
from ._labels import Clocks, clock_places, is_dask_frame, refuse_clocks_in_index
from ._nulls import Answers, answer

ANSWERS = "presses"

# Under several levels of labels, pandas calls that column ('presses', '').
IS_ANSWERS = re.compile(rf"\s*{ANSWERS}\s*|\('{ANSWERS}'(,|(, '')+)\)", re.IGNORECASE)

# The advice for a table that holds each board as a list, in one column.
SPREAD = (
    'spread it into 16: in pandas, `table.assign(**table["board"].apply(pd.Series).add_prefix("c"))`, '
    'and in polars, `table.with_columns(pl.col("board").list.to_array(16).arr.get(it).alias(f"c{it}") '
    "for it in range(16))`"
)


class Header(NamedTuple):
    """What the labels of a table say."""

    # The place of each clock's column, and its name.
    clocks: list[int]
    names: list[str]
    # The place of the answers, if they replace a column, and their name.
    replaced: int | None
    name: str

    def answer(self, columns: Iterable[Any], first_row: int | None) -> Answers:
        """Takes the clocks' columns, in clock order."""
        columns = list(columns)
        return answer(Clocks(columns, self.names, (len(columns[0]),)), first_row)


def header_of(labels: Iterable[Any]) -> Header:
    names = list(map(str, labels))
    answers = [at for at, name in enumerate(names) if IS_ANSWERS.fullmatch(name)]
    if len(answers) > 1:
        raise ValueError(
            f'found {len(answers)} columns called "{ANSWERS}", expected at most one: '
            "rename or drop the others"
        )
    others = [at for at in range(len(names)) if at not in answers]
    places = clock_places(tuple(names[at] for at in others), SPREAD)
    clocks = [others[nth] for nth in places]
    replaced, name = (answers[0], names[answers[0]]) if answers else (None, ANSWERS)
    return Header(clocks, [names[at] for at in clocks], replaced, name)


def with_presses(table: Any) -> Any:
    arrow = dependencies.get_pyarrow()
    if dependencies.is_pandas_dataframe(table):
        return in_pandas(table)
    if dependencies.is_polars_dataframe(table):
        return in_polars(table)
    if dependencies.is_polars_lazyframe(table):
        return in_lazy_polars(table)
    if arrow and isinstance(table, (arrow.Table, arrow.RecordBatch)):
        return in_arrow(table)
    if arrow and isinstance(table, arrow.RecordBatchReader):
        return in_arrow_stream(table)
    if is_dask_frame(table):
        empty = import_module("dask.dataframe.utils").make_meta(table)
        # Neither Dask nor polars tells a batch where in the table it starts.
        return table.map_partitions(in_pandas, None, meta=in_pandas(empty))
    raise TypeError(
        f"found {type(table).__name__}, expected a pandas, polars or Dask frame, or an Arrow "
        "Table, RecordBatch or RecordBatchReader: a DuckDB relation gives that with "
        "to_arrow_reader(), and min_presses takes arrays, lists and rows"
    )


def in_pandas(frame: Any, first_row: int | None = 0) -> Any:
    refuse_clocks_in_index(frame)
    header = header_of(frame.columns)
    answers = header.answer(
        (frame.iloc[:, at].array for at in header.clocks), first_row
    )
    column = dependencies.get_pandas().arrays.IntegerArray(*answers)
    frame = frame.copy(deep=False)
    if header.replaced is None:
        lower_levels = [""] * (frame.columns.nlevels - 1)
        is_tuple = isinstance(frame.columns, dependencies.get_pandas().MultiIndex)
        frame[(ANSWERS, *lower_levels) if is_tuple else ANSWERS] = column
    else:
        frame.isetitem(header.replaced, column)
    return frame


def in_polars(frame: Any) -> Any:
    header = header_of(frame.columns)
    return frame.with_columns(polars_column(header, frame[:, header.clocks], 0))


def in_lazy_polars(frame: Any) -> Any:
    header, polars = header_of(frame.collect_schema()), dependencies.get_polars()
    presses = polars.struct(polars.nth(header.clocks)).map_batches(
        lambda boards: polars_column(header, boards.struct.unnest(), None),
        return_dtype=polars.Int8,
        is_elementwise=True,
    )
    return frame.with_columns(presses.alias(header.name))


def polars_column(header: Header, clocks: Any, first_row: int | None) -> Any:
    # pyarrow must not be called here: in polars' threads, it aborts the process after an error.
    pieces = []
    for start in range(0, max(len(clocks), 1), PIECE):
        row = None if first_row is None else first_row + start
        pieces.append(polars_piece(header, clocks.slice(start, PIECE), row))
    return dependencies.get_polars().concat(pieces)


def polars_piece(header: Header, clocks: Any, first_row: int | None) -> Any:
    polars, is_null = dependencies.get_polars(), None
    if clocks.to_series().has_nulls() and all(it.is_numeric() for it in clocks.dtypes):
        # polars finds the null boards, and fills them, far faster than it hands nulls to NumPy.
        is_null = clocks.select(
            polars.all_horizontal(polars.all().is_null())
        ).to_series()
        clocks = clocks.select(polars.when(~is_null).then(polars.all()).otherwise(0))
    presses, is_missing = header.answer(clocks.get_columns(), first_row)
    column = polars.Series(header.name, presses)
    column = (
        column.scatter(np.flatnonzero(is_missing), None) if is_missing.any() else column
    )
    return column if is_null is None else column.set(is_null, None)


def in_arrow(table: Any, first_row: int = 0) -> Any:
    header, arrow = header_of(table.schema.names), dependencies.get_pyarrow()
    presses, is_missing = header.answer(map(table.column, header.clocks), first_row)
    buffers = [np.packbits(~is_missing, bitorder="little"), presses]
    column = arrow.Array.from_buffers(
        arrow.int8(), len(presses), list(map(arrow.py_buffer, buffers))
    )
    metadata = _metadata.with_answers(table.schema, header.name)
    if header.replaced is None:
        table = table.append_column(ANSWERS, column)
    else:
        table = table.set_column(header.replaced, header.name, column)
    return table.replace_schema_metadata(metadata)


def in_arrow_stream(reader: Any) -> Any:
    def batches() -> Iterator[Any]:
        rows = 0
        for batch in reader:
            yield in_arrow(batch, rows)
            rows += len(batch)

    arrow = dependencies.get_pyarrow()
    schema = in_arrow(arrow.Table.from_batches([], reader.schema)).schema
    return arrow.RecordBatchReader.from_batches(schema, batches())
