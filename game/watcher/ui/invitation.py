"""The home screen's way in: how to watch a function of your own, and an example to try."""

from game.engine.content import ASSETS
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, LABEL
from game.watcher.request import Request
from game.watcher.ui.scene import WatchScene

WAYS = {
    "oopy watch hw10.py": "in a terminal",
    'oopy watch queens.py "solve(6)"': "any search on a grid",
    "playRectangula(solveRectangula)": "the assignment’s last line",
    "watch(knightsTour, 4, 5)": "after: from game import watch",
}


class InvitationDialog(Dialog):
    title = "Watch your own backtracker"
    width = 680

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.form.focus = actions.CONFIRM.name

    def commands(self) -> Commands:
        return {**super().commands(), actions.CONFIRM: self.closing(self._show_the_example)}

    def _show_the_example(self) -> None:
        example = Request(str(ASSETS / "watcher" / "hw10.py"), "knightsTour(5, 5)")
        self.app.scenes.push(WatchScene(self.app, example))

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        text = (
            "Your function, unchanged, plays as a film beside its code and its call stack. "
            "If it has a bug, such as a forgotten undo, you are taken to the step and the line."
        )
        room = self.note(canvas, room, text, "ink")
        for code, where in WAYS.items():
            row, room = room.cut_top(38, gap=6)
            canvas.rounded(row, "ground", 8)
            left, right = row.inset(14, 0).cut_left(330)
            canvas.text(code, left.mid_left, LABEL, "cyan", fit=left.w)
            canvas.text(where, right.mid_left, BODY, "dim", fit=right.w)
        example = self.button("Find the bug in an example", actions.CONFIRM, "cyan")
        example.share = 1.6
        return self.row(canvas, room.cut_top(0)[1], "", self.button("Close", actions.BACK), example)
