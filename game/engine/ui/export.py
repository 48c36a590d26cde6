"""Saving a picture, an animation or a worksheet as a file, from inside the window."""

import os
from pathlib import Path

import platformdirs

from game.engine.model.words import make_sentence
from game.engine.storage.files import write_new
from game.engine.storage.store import Store
from game.engine.ui.app import App


def export(app: App, folder: Path, stem: str, suffix: str, data: bytes) -> Path | None:
    """Write a new file and tell the player. Return the file's path, or None if writing fails."""
    try:
        path = write_new(folder, stem, suffix, data)
    except ValueError as error:
        app.notify(make_sentence(str(error)), problem=True)
        return None
    app.notify(f"Saved {path}")
    return path


def picture_folder(store: Store) -> Path:
    return _choose_folder(platformdirs.user_pictures_path(), store)


def document_folder(store: Store) -> Path:
    return _choose_folder(platformdirs.user_documents_path(), store)


def _choose_folder(folder: Path, store: Store) -> Path:
    """Return `folder`. If it is missing or OOPY_HOME is set, return the folder of save files."""
    return folder if folder.is_dir() and not os.environ.get("OOPY_HOME") else store.folder
