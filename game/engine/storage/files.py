"""Writing a file so that it is never left half written, and none is replaced unasked."""

import contextlib
import os
import time
from itertools import count
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Whenever this fails or is cut short, the file is either all old or all new."""
    path = path.resolve()  # a link stays a link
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
    """On Windows a virus scanner or a backup may hold the file for a moment."""
    for pause in (0.005, 0.02, 0.05):
        with contextlib.suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(pause)
    temporary.replace(path)


def check_output(path: Path, *, force: bool) -> None:
    """A command calls this before its long work, and `write_output` calls it again."""
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder called {path.parent}")
    if os.path.lexists(path) and not force:
        raise ValueError(f"{path} exists already: choose another name, or replace it with --force")


def write_output(path: Path, data: bytes, *, force: bool) -> None:
    """Write a file that a command was asked for."""
    check_output(path, force=force)
    try:
        write_whole(path, data)
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from error


def write_new(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """Write a file from the window, under the first numbered name that is free."""
    paths = (folder / f"{stem}-{number}{suffix}" for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    with contextlib.suppress(OSError):  # the write then says what is wrong
        folder.mkdir(parents=True, exist_ok=True)
    write_output(path, data, force=False)
    return path
