"""Updates what other tools have noted of a table in its Arrow schema, as they trust that over the columns."""

import json
from typing import Any

SPARK = b"org.apache.spark.sql.parquet.row.metadata"

# How pandas notes a level of labels that are text, and a column of nullable int8.
TEXT = {"pandas_type": "unicode", "numpy_type": "object", "metadata": None}
INT8 = {"pandas_type": "int8", "numpy_type": "Int8", "metadata": None}


def with_answers(schema: Any, name: str) -> dict[bytes, bytes] | None:
    """The schema's metadata, once its column of this name holds the answers."""
    metadata: dict[bytes, bytes] = dict(schema.metadata or {})
    for key, update in (b"pandas", for_pandas), (SPARK, for_spark):
        if key in metadata:
            notes = json.loads(metadata[key])
            update(notes, name)
            metadata[key] = json.dumps(notes).encode()
    if name in schema.names:
        # R's notes cannot be edited, and may call the table sorted by the old column.
        metadata.pop(b"r", None)
    return metadata or None


def for_pandas(notes: Any, name: str) -> None:
    # pandas would convert every label to the type of the old ones, such as 0 to 15.
    levels = notes["column_indexes"] = [
        level if level["pandas_type"] == "unicode" else level | TEXT
        for level in notes.get("column_indexes", [])
    ]
    # Under several levels, a label is the text of a tuple.
    is_label = len(levels) < 2 or name.startswith("(") or name in notes["index_columns"]
    label = name if is_label else str((name, *[""] * (len(levels) - 1)))
    others = [it for it in notes["columns"] if it.get("field_name", it["name"]) != name]
    notes["columns"] = [*others, {"name": label, "field_name": name, **INT8}]


def for_spark(notes: Any, name: str) -> None:
    fields = {field["name"]: field for field in notes["fields"]}
    fields[name] = {"name": name, "type": "byte", "nullable": True, "metadata": {}}
    notes["fields"] = list(fields.values())
