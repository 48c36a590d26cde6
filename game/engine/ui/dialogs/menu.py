"""A dialog of commands that are too rare for a button on the screen below."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene


class MenuItem(NamedTuple):
    label: str
    action: Action


class MenuDialog(Dialog):
    """Each entry is a command of the screen, and keeps its key here."""

    title = "More"

    def __init__(self, app: App, screen: Scene, entries: Sequence[MenuItem]) -> None:
        super().__init__(app)
        self._screen, self._entries = screen, entries
        self.form.focus = entries[0].action.name

    def commands(self) -> Commands:
        theirs = self._screen.commands()
        mine: Commands = {actions.BACK: self.close, actions.PAUSE: self.close}
        for _, action in self._entries:
            command = theirs.get(action)
            mine[action] = self.closing(command) if command else None
        return mine

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        buttons = [self.button(label, action) for label, action in self._entries]
        for first in range(0, len(buttons), 2):
            room = self.row(canvas, room, "", *buttons[first : first + 2])
        return self.row(canvas, room, "", self.button("Close", actions.BACK, "cyan"))
