"""The reader of a student's Python file or notebook. A notebook's code cells are joined."""

import json
from importlib.util import decode_source
from pathlib import Path

from game.watcher.model.notebook import join_cells
from game.watcher.model.source import LimitError, Source

MAX_FILE_BYTES = 20_000_000  # the limit is high because a notebook also contains its pictures


def read_source(file: Path) -> tuple[Source, dict[str, SyntaxError]]:
    """Read a Python file or a notebook, and return its source and the errors of its broken cells.

    A broken cell is one with a syntax error. The dict maps each name that only a broken cell
    defines to that cell's error. Raise LimitError if the file cannot be opened or is too large.
    Raise ValueError if its format is invalid.
    """
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise LimitError(f"the file is over the limit of {MAX_FILE_BYTES // 10**6} MB")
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
