"""Choosing a number with a gamepad, which has no digits."""

from collections.abc import Callable
from functools import partial

from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button


class KeypadDialog(Dialog):
    title = "Type a number"
    width = 420

    def __init__(
        self, app: App, type_sign: Callable[[str], str], clear: Callable[[], object]
    ) -> None:
        """`type_sign` returns what the cell then holds."""
        super().__init__(app)
        self._type_sign, self._clear = type_sign, clear
        self.form.focus = "1"

    def _press(self, sign: str) -> None:
        self.title = f"The cell has {self._type_sign(sign)}"

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for signs in ("1234", "5678", "90?"):
            room = self.row(canvas, room, "", *(Button(s, partial(self._press, s)) for s in signs))
        clear = Button("Clear", self.closing(self._clear))
        return self.row(canvas, room, "", clear, self.button("Done", actions.BACK, "cyan"))
