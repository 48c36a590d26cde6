"""Saving a picture, a film or a worksheet from the window."""

from pathlib import Path

from game.engine.model.words import sentence
from game.engine.storage.files import write_new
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
