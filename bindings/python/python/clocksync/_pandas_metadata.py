"""Updates the metadata in an Arrow schema that pandas uses to turn a table back into a frame."""

import json
from typing import Any

# How pandas notes a level of labels that are text, and a column of nullable int8.
TEXT = {"pandas_type": "unicode", "numpy_type": "object", "metadata": None}
INT8 = {"pandas_type": "int8", "numpy_type": "Int8", "metadata": None}


def with_answers(schema: Any, name: str) -> dict[bytes, bytes] | None:
    """The schema's metadata, once its column of this name holds the answers."""
    metadata: dict[bytes, bytes] | None = schema.metadata
    if not metadata or b"pandas" not in metadata:
        return metadata
    notes = schema.pandas_metadata
    # pandas would convert every label to the type of the old ones, such as 0 to 15.
    levels = notes["column_indexes"] = [
        level if level["pandas_type"] == "unicode" else level | TEXT
        for level in notes.get("column_indexes", [])
    ]
    # Under several levels, a label is a tuple.
    label = str((name, *[""] * (len(levels) - 1))) if len(levels) > 1 else name
    others = [it for it in notes["columns"] if it.get("field_name", it["name"]) != name]
    is_index = name in notes["index_columns"]
    answers = {"name": name if is_index else label, "field_name": name, **INT8}
    notes["columns"] = [*others, answers]
    return {**metadata, b"pandas": json.dumps(notes).encode()}
