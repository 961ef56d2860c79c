"""The recipes of docs/python.md, for the tests and the benchmark."""

import re
import sys
from pathlib import Path

ENGINES = ["polars", "DuckDB", "Dask"]


def command(engine: str, folder: Path) -> list[str]:
    """Saves an engine's recipe as the docs print it, and gives the command that runs it."""
    docs = (Path(__file__).parents[2] / "docs/python.md").read_text()
    [code] = re.findall(rf"### {engine}\n\n```python\n(.*?)```", docs, re.DOTALL)
    (folder / "recipe.py").write_text(code)
    return [sys.executable, "recipe.py"]
