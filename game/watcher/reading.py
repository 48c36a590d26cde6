"""Reads a student's file. A notebook is its cells of code, one after another."""

import json
from importlib.util import decode_source
from pathlib import Path

from game.watcher.model.notebook import join_cells
from game.watcher.model.source import LimitError, Source

LARGEST = 20_000_000  # bytes; a notebook holds its pictures


def read_source(file: Path) -> tuple[Source, dict[str, SyntaxError]]:
    """The source, and the error for each name that a notebook defines only in a broken cell.

    Raise LimitError if it cannot be opened or is too large, and ValueError if it is malformed.
    """
    try:
        if file.stat().st_size > LARGEST:
            raise LimitError(f"the file is past the limit of {LARGEST // 10**6} MB")
        data = file.read_bytes()
    except OSError as error:
        raise LimitError(f"cannot read {file.name}: {error.strerror}") from error
    try:
        if file.suffix.lower() != ".ipynb":
            return Source(str(file), decode_source(data)), {}
        cells = json.loads(data)["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (KeyError, TypeError) as error:
        raise ValueError(f"{file.name} is not a notebook") from error
    except (ValueError, SyntaxError) as error:
        raise ValueError(f"cannot read {file.name}: {error}") from error
    return join_cells(str(file), code)
