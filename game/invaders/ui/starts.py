"""The dialogs in which the player chooses a wave to practise or a saved game to resume."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from game.engine.model.words import count
from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, LABEL, Paint
from game.engine.ui.widgets.buttons import Button
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.data import BOSS_EVERY
from game.invaders.model.design import Design
from game.invaders.model.ship import join_hull_sprites
from game.invaders.model.upgrades import UPGRADES
from game.invaders.saves import PROGRESS
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.pixel_dialog import PixelDialog

RUNS_PER_PAGE, RUN_HEIGHT = 7, 62


class SectorsDialog(PixelDialog):
    """The dialog for choosing what to practise: a sector (a group of waves) or only its boss."""

    title = "Practice"
    width = 760

    def __init__(self, app: App, design: Design, start: Callable[[int], object]) -> None:
        super().__init__(app)
        self._start, furthest = start, app.store.load(PROGRESS).furthest_wave
        self._reached = design.sectors[: (furthest - 1) // BOSS_EVERY + 1]
        self._note = (
            "You choose the upgrades that you would have by then. Scores go in a separate table."
        )
        if len(self._reached) < len(design.sectors):
            self._note += f" Beat {self._reached[-1].giant.name} to open the next sector."
        self.form.focus = "wave 1"

    def _make_button(self, label: str, wave: int) -> Button:
        return Button(label, self.close_then(partial(self._start, wave)), name=f"wave {wave}")

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for index, sector in enumerate(self._reached):
            start = self._make_button(f"{index + 1}  {sector.name}", BOSS_EVERY * index + 1)
            giant = self._make_button(sector.giant.name, BOSS_EVERY * (index + 1))
            room = self.row(canvas, room, "", start, giant)
        room = self.note(canvas, room, self._note)
        return self.row(canvas, room, "", self.button("Back", actions.BACK))


class RunButton(Button):
    """A button that shows a saved game: its ship, wave, difficulty and points."""

    def __init__(self, game: str, run: Checkpoint, on_click: Callable[[], object]) -> None:
        points, ships = sum(pilot.points for pilot in run.pilots), count(len(run.pilots), "ship")
        kind = "daily" if run.day and not run.practice else run.difficulty
        where = (run.interlude or run.place).capitalize()
        super().__init__(f"{where}, {kind}, {ships}, {points} points", on_click, name=game)
        self.run, self.share = run, 3.8

    def _describe(self) -> str:
        run = self.run
        facts = [run.pilots[0].ship.capitalize()]
        if run.day:
            facts.append(f"the run of {run.day}")
        if run.practice:
            facts.append("unranked")
        return f"Lost. {', '.join(facts)}" if run.is_lost else ", ".join(facts)

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        canvas, pilot = PixelCanvas.over(canvas), self.run.pilots[0]
        picture, words = self.box.inset(6).cut_left(84, gap=14)
        canvas.fill(picture, "space")
        levels = [UPGRADES[name](level) for name, level in Counter(pilot.upgrades).items()]
        canvas.draw_hull(join_hull_sprites(pilot.ship, levels), picture.centre, "ink", 3)
        upper, lower = words.rows(2, gap=0)
        canvas.draw_text(self.label, upper.mid_left, LABEL, paint, fit=upper.w)
        tone = "yellow" if self.run.is_lost else faint
        canvas.draw_text(self._describe(), lower.mid_left, BODY, tone, fit=lower.w)


class RunsDialog(PixelDialog):
    """The list of saved games of the campaign. The player can resume or delete each game."""

    title = "Which run?"
    width = 900

    def __init__(
        self, app: App, runs: Mapping[str, Checkpoint], resume: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self._runs, self._resume, self._page = dict(runs), resume, 0
        self._to_confirm = ""  # the id of the saved game whose Delete button was pressed once
        self.form.focus = next(iter(runs))

    def _delete(self, game: str) -> None:
        """Handle a click on Delete. The first click asks "Really?"; the second deletes `game`."""
        if self._to_confirm == game:
            self.app.store.change(PROGRESS, lambda progress: progress.runs.pop(game, None))
            self._runs.pop(game, None)
            self.form.focus = actions.BACK.name
        self._to_confirm = game

    def _draw_run(self, canvas: Canvas, room: Box, game: str) -> Box:
        resume = RunButton(game, self._runs[game], self.close_then(partial(self._resume, game)))
        label, tone = ("Really?", "red") if game == self._to_confirm else ("Delete", "")
        delete = Button(label, partial(self._delete, game), tone=tone, name=f"delete {game}")
        row, room = room.cut_top(RUN_HEIGHT)
        self.form.show_row(canvas, row, resume, delete)
        return room

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        pages = max(1, math.ceil(len(self._runs) / RUNS_PER_PAGE))
        self._page %= pages
        for game in list(self._runs)[self._page * RUNS_PER_PAGE :][:RUNS_PER_PAGE]:
            room = self._draw_run(canvas, room, game)
        buttons = [self.button("Back", actions.BACK)]
        if pages > 1:
            turn = partial(setattr, self, "_page", self._page + 1)
            buttons.insert(0, Button(f"Next page, {self._page + 1} of {pages}", turn, name="page"))
        return self.row(canvas, room, "", *buttons)
