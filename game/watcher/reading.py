"""Reads a student's file. A notebook is its cells of code, one after another."""

import json
from importlib.util import decode_source
from pathlib import Path

from game.watcher.model.notebook import join_cells
from game.watcher.model.source import Source

LARGEST = 20_000_000  # bytes; a notebook holds its pictures


def read_source(file: Path) -> tuple[Source, dict[str, SyntaxError]]:
    """The source, and the error for each name that a notebook defines only in a broken cell.

    Raise ValueError if it cannot be read.
    """
    try:
        if file.stat().st_size > LARGEST:
            raise ValueError(f"it is past the limit of {LARGEST // 10**6} MB")
        if file.suffix.lower() != ".ipynb":
            return Source(str(file), decode_source(file.read_bytes())), {}
        cells = json.loads(file.read_bytes())["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        return join_cells(str(file), code)
    except OSError as error:
        raise ValueError(f"cannot read {file.name}: {error.strerror}") from error
    except (KeyError, TypeError) as error:
        raise ValueError(f"{file.name} is not a notebook") from error
    except (ValueError, SyntaxError) as error:
        raise ValueError(f"cannot read {file.name}: {error}") from error
