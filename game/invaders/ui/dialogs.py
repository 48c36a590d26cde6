"""The pause menu, and the dialog for an error in a student's invader."""

import sys
from collections.abc import Callable
from functools import partial

from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button
from game.invaders.guard import CustomInvaderError
from game.invaders.ui.key_settings import open_settings
from game.invaders.ui.pixel_dialog import PixelDialog


class CustomErrorDialog(Dialog):
    """The dialog that shows an error in a student's invader.

    It uses the normal font, because the pixel font has no lower-case letters for showing code.
    """

    title = "An error in your invader"
    width = 820

    def __init__(self, app: App, error: CustomInvaderError, leave: Callable[[], object]) -> None:
        super().__init__(app)
        self.error, self._leave = error, leave
        self.form.focus = actions.BACK.name
        print(*error.texts, sep="\n", file=sys.stderr)

    def commands(self) -> Commands:
        return {actions.BACK: self.close_then(self._leave)}

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for text, paint in zip(self.error.texts, ("red", "dim", "ink"), strict=True):
            room = self.note(canvas, room, text, paint)
        return self.row(canvas, room, "", self.button("Leave the game", actions.BACK, "cyan"))


class PauseDialog(PixelDialog):
    """The menu that is shown while the game is paused."""

    title = "Paused"
    width = 380

    def __init__(
        self, app: App, start_again: Callable[[], object], leave: Callable[[], object], note: str
    ) -> None:
        super().__init__(app)
        self._start_again, self._leave, self._note = start_again, leave, note
        self.form.focus = actions.MENU.name

    def commands(self) -> Commands:
        return {actions.BACK: self.close, actions.MENU: self.close}

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for button in (
            self.button("Resume", actions.MENU, "cyan"),
            Button("Start again", self.close_then(self._start_again)),
            Button("Settings", partial(open_settings, self.app)),
            Button("Help", self.app.show_help, "F1"),
            Button("Leave the game", self.close_then(self._leave)),
        ):
            room = self.row(canvas, room, "", button)
        return self.note(canvas, room, self._note, "steel") if self._note else room
