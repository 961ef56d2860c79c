"""A table that careless tools change: long ids, a null id, 007, odd names and a missing first board."""

import polars as pl

NINE = [12, 9, 3, 12, 6, 6, 9, 3, 12, 9, 12, 9, 12, 12, 6, 6]
TWO = [12, 6, 6, 6, 6, 6, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12]

# Tools guess a column's type from its first rows, so the missing boards are many.
BOARDS = [*[None] * 150, NINE, TWO, [3, *NINE[1:]], None, TWO]
ANSWERS = [*[None] * 150, 9, 2, -1, None, 2]
IDS = [None if row == 151 else 1234567890123456789 + row for row in range(len(BOARDS))]

OTHERS = ["place", "rowid", "oid", "_rowid_", "key", "value", "hours", 'a "b", c']

# Its clocks are sorted by name.
TABLE = pl.DataFrame(
    {
        "id": IDS,
        "code": "007",
        **{
            f"c{clock}": [board and board[clock] for board in BOARDS]
            for clock in sorted(range(16), key=str)
        },
        **dict.fromkeys(OTHERS, 'C:\\new, "é"\n5'),
    }
)
