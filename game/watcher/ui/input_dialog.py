"""A line of input for a program that asks for one."""

from collections.abc import Callable

from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.fields import TextField


class InputDialog(Dialog):
    title = "Your program asks"

    def __init__(self, app: App, prompt: str, give: Callable[[str], object]) -> None:
        super().__init__(app)
        self._prompt, self._give, self.field = prompt, give, TextField("line")
        self.form.focus = self.field.name

    def commands(self) -> Commands:
        return {
            actions.CONFIRM: self.closing(lambda: self._give(f"{self.field.value}\n")),
            actions.BACK: self.closing(lambda: self._give("")),
        }

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        room = self.note(canvas, room, self._prompt or "It is waiting for a line of input.", "ink")
        room = self.row(canvas, room, "", self.field)
        done = self.button("Give it", actions.CONFIRM, "cyan")
        return self.row(canvas, room, "", self.button("No more input", actions.BACK), done)
