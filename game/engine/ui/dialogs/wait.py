"""The dialog that is shown while the player waits for slow work to finish."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box

T = TypeVar("T")


class WaitDialog(Dialog):
    """A dialog that runs `work`, with a progress bar and a Cancel button.

    When the work is done, the dialog closes and calls `then` with the result.
    """

    def __init__(
        self, app: App, title: str, work: Callable[[], T], then: Callable[[T], object]
    ) -> None:
        super().__init__(app)
        self.title = title
        self.form.focus = actions.BACK.name
        self.jobs.start("wait", work, lambda result: self.close_then(partial(then, result))())

    @property
    def is_waiting(self) -> bool:
        return True

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        bar, room = room.cut_top(8, gap=24)
        canvas.draw_meter(bar, self.jobs.progress, "cyan")
        return self.row(canvas, room, "", self.button("Cancel", actions.BACK))
