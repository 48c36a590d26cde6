"""The dialog that offers to run a file which was dropped on the window."""

from collections.abc import Callable
from pathlib import Path

from game.engine.model.words import make_printable
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.fields import TextField
from game.watcher.process.request import Request
from game.watcher.ui.scene import WatchScene


class RunDialog(Dialog):
    """A dialog that asks for permission before it runs a dropped Python file."""

    width = 660

    def __init__(self, app: App, path: Path, read_as_a_puzzle: Callable[[], object]) -> None:
        super().__init__(app)
        self.title, self._path = f"Run {make_printable(path.name)[:40]}?", path
        self._read_as_a_puzzle = read_as_a_puzzle
        self.call = TextField("call", "such as fib(5), or leave it empty")
        self.form.focus = self.call.name

    def commands(self) -> Commands:
        return {**super().commands(), actions.CONFIRM: self.close_then(self._run)}

    def _run(self) -> None:
        request = Request.for_file(self._path, self.call.value)
        self.app.scenes.push(WatchScene(self.app, request))

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        text = (
            "It can do anything that you can do on this computer, so run only code that you trust."
        )
        room = self.row(canvas, self.note(canvas, room, text, "ink"), "A call to watch", self.call)
        buttons = (
            self.button("Cancel", actions.BACK),
            Button("Read it as a puzzle", self.close_then(self._read_as_a_puzzle)),
            self.button("Run it", actions.CONFIRM, "cyan"),
        )
        return self.row(canvas, room, "", *buttons)
