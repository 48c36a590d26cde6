"""Where the pictures, films and worksheets that a player saves are put."""

import os
from itertools import count
from pathlib import Path

import platformdirs

from game.engine.storage.store import Store


def picture_folder(store: Store) -> Path:
    return _or_beside_the_saves(platformdirs.user_pictures_path(), store)


def document_folder(store: Store) -> Path:
    return _or_beside_the_saves(platformdirs.user_documents_path(), store)


def _or_beside_the_saves(folder: Path, store: Store) -> Path:
    return folder if folder.is_dir() and not os.environ.get("OOPY_HOME") else store.folder


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}-{number}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def write_file(path: Path, data: bytes) -> str:
    """Return why it could not be written, or nothing."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        return f"cannot write {path}: {error.strerror}"
    return ""
