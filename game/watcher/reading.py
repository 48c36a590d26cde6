"""Reads a student's file. A notebook is its cells of code, one after another."""

import json
import re
from importlib.util import decode_source
from pathlib import Path

from game.watcher.model.source import Source

LARGEST = 20_000_000  # bytes; a notebook holds its pictures
NOT_PYTHON = re.compile(r"(?m)^([ \t]*)(?=%%?[a-z]|![^=])")  # such as %time and !pip


def read_source(file: Path) -> Source:
    """Raise ValueError if it cannot be read."""
    try:
        if file.stat().st_size > LARGEST:
            raise ValueError(f"it is past the limit of {LARGEST // 10**6} MB")
        if file.suffix.lower() != ".ipynb":
            return Source(str(file), decode_source(file.read_bytes()))
        cells = json.loads(file.read_bytes())["cells"]
        code = ["".join(cell["source"]).rstrip() for cell in cells if cell["cell_type"] == "code"]
        return Source(str(file), NOT_PYTHON.sub(r"\1pass  # ", "\n\n".join(code)) + "\n")
    except OSError as error:
        raise ValueError(f"cannot read {file.name}: {error.strerror}") from error
    except (KeyError, TypeError) as error:
        raise ValueError(f"{file.name} is not a notebook") from error
    except (ValueError, SyntaxError) as error:
        raise ValueError(f"cannot read {file.name}: {error}") from error
