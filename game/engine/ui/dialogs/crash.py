"""Handling an unexpected error: save the player's data, write a log, and tell the player."""

import contextlib
import platform
import sys
import tempfile
import time
import traceback
from pathlib import Path

import pygame

from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box


def report_crash(app: App, error: Exception) -> str:
    """Close all scenes, save, and log the error. Return a sentence that says where the log is."""
    while app.running:
        with contextlib.suppress(Exception):  # the broken scene may fail again as it closes
            app.scenes.close_all()
    with contextlib.suppress(Exception):
        app.store.flush()
    versions = (
        f"Python {platform.python_version()}, pygame {pygame.version.ver}, {platform.platform()}"
    )
    entry = f"{time.asctime()}  {versions}\n" + "".join(traceback.format_exception(error))
    message = "No log could be written."
    for folder in (app.store.folder, Path(tempfile.gettempdir())):
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with (path := folder / "oopy-error.log").open("a", encoding="utf-8") as log:
                log.write(entry)
            message = f"The details are in {path}"
            break
    print(f"oopy: an unexpected error ({type(error).__name__}). {message}", file=sys.stderr)
    return message


class CrashDialog(Dialog):
    """The dialog that tells the player about an unexpected error, before the app closes."""

    title = "Something went wrong"
    width = 720

    def __init__(self, app: App, message: str) -> None:
        super().__init__(app)
        self.message = message
        self.form.focus = actions.BACK.name

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        advice = "Oopy Arcade has to close. Start it again to continue from your last move."
        room = self.note(canvas, room, advice, "ink")
        room = self.note(canvas, room, self.message)
        return self.row(canvas, room, "", self.button("Close", actions.BACK, "cyan"))
