"""The dialogs that choose where a run of the campaign starts."""

from collections.abc import Callable, Mapping
from functools import partial

from game.engine.model.words import count
from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.data import BOSS_EVERY, Design
from game.invaders.saves import PROGRESS
from game.invaders.ui.pixel_dialog import PixelDialog


class SectorsDialog(PixelDialog):
    title = "Practice"
    width = 760

    def __init__(self, app: App, design: Design, start: Callable[[int], object]) -> None:
        super().__init__(app)
        self._design, self._start = design, start
        self.form.focus = "wave 1"

    def _button(self, label: str, wave: int, needs: int) -> Button:
        is_reached = needs <= self.app.store.load(PROGRESS).furthest_wave
        start = self.closing(partial(self._start, wave)) if is_reached else None
        return Button(label if is_reached else "Not reached", start, name=f"wave {wave}")

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for index, sector in enumerate(self._design.sectors):
            first, last = BOSS_EVERY * index + 1, BOSS_EVERY * (index + 1)
            start = self._button(f"{index + 1}  {sector.name}", first, first)
            room = self.row(
                canvas, room, "", start, self._button(sector.waves[-1].name, last, first)
            )
        room = self.note(
            canvas,
            room,
            "You choose the upgrades that you would have by then. These scores are kept apart.",
        )
        return self.row(canvas, room, "", self.button("Back", actions.BACK))


class RunsDialog(PixelDialog):
    title = "Which run?"
    width = 760

    def __init__(
        self, app: App, runs: Mapping[str, Checkpoint], resume: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self._runs, self._resume = runs, resume
        self.form.focus = next(reversed(list(runs)))

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for game, run in reversed(list(self._runs.items())):
            points = sum(pilot.points for pilot in run.pilots)
            ships = count(len(run.pilots), "ship")
            label = f"Wave {run.wave}, {run.difficulty}, {ships}, {points} points"
            room = self.row(
                canvas,
                room,
                "",
                Button(label, self.closing(partial(self._resume, game)), name=game),
            )
        return self.row(canvas, room, "", self.button("Back", actions.BACK))
