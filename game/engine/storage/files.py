"""Functions that write files safely: never half written, and never replaced by accident."""

import contextlib
import os
import time
from itertools import count
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that, even after a failure, it has either all the old or all the new data."""
    path = path.resolve()  # if `path` is a symbolic link, write to the file that it points to
    temporary = path.with_name(f".{path.name}.oopy-tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _move_into_place(temporary, path)
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink(missing_ok=True)


def _move_into_place(temporary: Path, path: Path) -> None:
    """Rename `temporary` to `path`, and try again a few times if that is refused.

    On Windows, a virus scanner or a backup program may lock the file for a moment.
    """
    for pause in (0.005, 0.02, 0.05):
        with contextlib.suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(pause)
    temporary.replace(path)


def check_output(path: Path, *, force: bool) -> None:
    """Raise ValueError if the folder is missing, or if the file exists and `force` is False.

    A command calls this before its long work, so that the user sees the error early.
    """
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder called {path.parent}")
    if os.path.lexists(path) and not force:
        raise ValueError(f"{path} exists already: choose another name, or replace it with --force")


def write_output(path: Path, data: bytes, *, force: bool) -> None:
    """Write a command's output file. Raise ValueError with a message if that fails."""
    check_output(path, force=force)
    try:
        write_atomically(path, data)
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from error


def write_new(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """Write a file under the first unused name, such as `tour-3.png`, and return its path."""
    paths = (folder / f"{stem}-{number}{suffix}" for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    with contextlib.suppress(OSError):  # if this fails, `write_output` reports the problem
        folder.mkdir(parents=True, exist_ok=True)
    write_output(path, data, force=False)
    return path
