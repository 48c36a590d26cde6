"""Saving a picture, a film or a worksheet from the window."""

import os
from pathlib import Path

import platformdirs

from game.engine.model.words import sentence
from game.engine.storage.files import write_new
from game.engine.storage.store import Store
from game.engine.ui.app import App


def export(app: App, folder: Path, stem: str, suffix: str, data: bytes) -> Path | None:
    """Write a file and return its path, or None if that fails. The player is told either way."""
    try:
        path = write_new(folder, stem, suffix, data)
    except ValueError as error:
        app.notify(sentence(str(error)), problem=True)
        return None
    app.notify(f"Saved {path}")
    return path


def picture_folder(store: Store) -> Path:
    return _or_beside_the_saves(platformdirs.user_pictures_path(), store)


def document_folder(store: Store) -> Path:
    return _or_beside_the_saves(platformdirs.user_documents_path(), store)


def _or_beside_the_saves(folder: Path, store: Store) -> Path:
    return folder if folder.is_dir() and not os.environ.get("OOPY_HOME") else store.folder
