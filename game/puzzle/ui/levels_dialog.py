"""A game's path of levels, in a dialog."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from game.engine.ui import actions
from game.engine.ui.actions import Action
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.theme import PADDING
from game.engine.ui.widgets.buttons import Button
from game.puzzle.ui.levels_panel import LevelsPanel

P = TypeVar("P")

PATH = Action("PATH", "a")
ROW_HEIGHT = 62


class LevelsDialog(Dialog, Generic[P]):
    width = 1040

    def __init__(
        self,
        app: App,
        title: str,
        panel: LevelsPanel[P],
        extras: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        super().__init__(app)
        self.title, self._extras = title, extras or {}
        self._panel = replace(
            panel, open_level=lambda level: self.closing(partial(panel.open_level, level))()
        )
        waiting = panel.path.next_for(panel.stars)
        self.form.focus = waiting.name if waiting else next(iter(self._extras), actions.BACK.name)

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        box, room = room.cut_top(58 + ROW_HEIGHT * len(self._panel.path.chapters), gap=6)
        self._panel.draw(canvas, self.form, box.inset(-PADDING, 0))
        extras = [Button(label, self.closing(go)) for label, go in self._extras.items()]
        return self.row(canvas, room, "", *extras, self.button("Close", actions.BACK))
