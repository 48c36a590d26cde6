"""The dialogs that choose where a run of the campaign starts."""

import math
from collections.abc import Callable
from functools import partial

from game.engine.model.words import count
from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button
from game.invaders.model.data import BOSS_EVERY
from game.invaders.model.design import Design
from game.invaders.saves import PROGRESS
from game.invaders.ui.pixel_dialog import PixelDialog

RUNS_ON_A_PAGE = 8


class SectorsDialog(PixelDialog):
    title = "Practice"
    width = 760

    def __init__(self, app: App, design: Design, start: Callable[[int], object]) -> None:
        super().__init__(app)
        self._design, self._start = design, start
        self.form.focus = "wave 1"

    def _button(self, label: str, wave: int) -> Button:
        return Button(label, self.closing(partial(self._start, wave)), name=f"wave {wave}")

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        furthest = self.app.store.load(PROGRESS).furthest_wave
        reached = self._design.sectors[: (furthest - 1) // BOSS_EVERY + 1]
        for index, sector in enumerate(reached):
            start = self._button(f"{index + 1}  {sector.name}", BOSS_EVERY * index + 1)
            giant = self._button(sector.giant.name, BOSS_EVERY * (index + 1))
            room = self.row(canvas, room, "", start, giant)
        text = "You choose the upgrades that you would have by then. These scores are kept apart."
        if len(reached) < len(self._design.sectors):
            text += f" Beat {reached[-1].giant.name} to open the next sector."
        return self.row(
            canvas, self.note(canvas, room, text), "", self.button("Back", actions.BACK)
        )


class RunsDialog(PixelDialog):
    title = "Which run?"
    width = 900

    def __init__(self, app: App, resume: Callable[[str], object]) -> None:
        super().__init__(app)
        self._resume, self._page = resume, 0
        self._to_confirm = ""  # the run whose Throw away has been pressed once
        self.form.focus = next(iter(self._runs()), actions.BACK.name)

    def _runs(self) -> list[str]:
        return list(reversed(self.app.store.load(PROGRESS).runs))

    def _throw_away(self, game: str) -> None:
        if self._to_confirm == game:
            self.app.store.change(PROGRESS, lambda progress: progress.runs.pop(game, None))
            self.form.focus = actions.BACK.name
        self._to_confirm = game

    def _draw_run(self, canvas: Canvas, room: Box, game: str) -> Box:
        run = self.app.store.load(PROGRESS).runs[game]
        points, ships = sum(pilot.points for pilot in run.pilots), count(len(run.pilots), "ship")
        kind = "daily" if run.day and not run.practice else run.difficulty
        label = f"Wave {run.wave}, {kind}, {ships}, {points} points"
        resume = Button(label, self.closing(partial(self._resume, game)), name=game)
        resume.share = 3.4
        label, tone = ("For good?", "red") if game == self._to_confirm else ("Throw away", "")
        throw = Button(label, partial(self._throw_away, game), tone=tone, name=f"throw {game}")
        return self.row(canvas, room, "", resume, throw)

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        runs = self._runs()
        pages = max(1, math.ceil(len(runs) / RUNS_ON_A_PAGE))
        self._page %= pages
        for game in runs[self._page * RUNS_ON_A_PAGE :][:RUNS_ON_A_PAGE]:
            room = self._draw_run(canvas, room, game)
        buttons = [self.button("Back", actions.BACK)]
        if pages > 1:
            turn = partial(setattr, self, "_page", self._page + 1)
            buttons.insert(0, Button(f"Next page, {self._page + 1} of {pages}", turn, name="page"))
        return self.row(canvas, room, "", *buttons)
