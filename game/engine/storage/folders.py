"""Where the pictures, films and worksheets that a player saves are put."""

import os
from pathlib import Path

import platformdirs

from game.engine.storage.store import Store


def picture_folder(store: Store) -> Path:
    return _or_beside_the_saves(platformdirs.user_pictures_path(), store)


def document_folder(store: Store) -> Path:
    return _or_beside_the_saves(platformdirs.user_documents_path(), store)


def _or_beside_the_saves(folder: Path, store: Store) -> Path:
    return folder if folder.is_dir() and not os.environ.get("OOPY_HOME") else store.folder
