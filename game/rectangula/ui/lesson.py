"""The screen of a lesson."""

from collections.abc import Callable, Sequence
from typing import Any

from game.engine.model.piece import eased
from game.engine.model.words import Remark
from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import Commands, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.layout import places_in
from game.engine.ui.theme import PADDING, SMALL
from game.engine.ui.widgets.card import Card
from game.playback.ui.view_scene import ViewScene
from game.puzzle.model.levels import Level
from game.puzzle.stars import award
from game.puzzle.ui.puzzle_scene import HINT
from game.rectangula.content import all_levels
from game.rectangula.model.lesson import Lesson, LessonGo
from game.rectangula.model.marks import SUBJECT, Mark, Sentence, marks_of, shape
from game.rectangula.saves import STARS
from game.rectangula.ui import pointing
from game.rectangula.ui.pen import Pen
from game.rectangula.ui.sweep import Sweep
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Rect

DRAG_SECONDS = 2.2  # of the pointer that shows a drag
YOUR_TURN = ("Now finish the board.",), ("Box each number that is left.",)


class LessonScene(ViewScene[RectangulaView]):
    help = "rectangula/lesson"

    def __init__(
        self, app: App, level: Level[Any], lesson: Lesson, then: Callable[[], object]
    ) -> None:
        super().__init__(app, RectangulaView(lesson.board))
        self.level, self.go, self._then = level, LessonGo(lesson), then
        self.view.underlay = self._draw_below_numbers
        self.pen = Pen(self.view, self._draw, lambda cell: False)
        self.sweep = Sweep()
        self._objection = ""
        self._age = 0.0
        # The very first thing that a newcomer is asked to do is acted out.
        self._shown = self.go.wanted if level is all_levels().levels[0] else None

    def commands(self) -> Commands:
        go, commands = self.go, super().commands()
        if go.game.finished:
            return commands | {actions.CONFIRM: self._then}
        if go.task and go.task.draw is None:
            return commands | {actions.CONFIRM: self._read_on, HINT: self._read_on}
        return commands | {HINT: self._show}

    def handle(self, event: Event) -> bool:
        if self.pen.anchor and self.pen.handle(event):
            return True
        return super().handle(event) or (not self.go.game.finished and self.pen.handle(event))

    def _read_on(self) -> None:
        self.go.read_on()
        self._objection = ""

    def _show(self) -> None:
        self._shown, self._age = self.go.wanted, 0

    def _draw(self, rect: Rect) -> None:
        self._objection = self.go.draw(rect)
        if self._objection:
            self.app.audio.play("wrong")
            return
        self._shown = None
        self.view.show_attempt(self.go.game)
        self.app.audio.play("win" if self.go.game.finished else "place")
        if self.go.game.finished:
            self.sweep.age = 0
            award(self.app.store, STARS, self.level.key, 1)

    @property
    def moving(self) -> bool:
        acting = self._shown is not None and not self.app.settings[REDUCED_MOTION]
        return super().moving or self.sweep.moving or acting

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.sweep.age += seconds
        self._age += seconds

    def _sentences(self) -> Sequence[Sentence]:
        return self.go.task.said if self.go.task else YOUR_TURN

    def _marks(self) -> list[Mark]:
        marks = [mark for said in self._sentences() for mark in marks_of(said)]
        return [*marks, shape(self._shown, SUBJECT)] if self._shown else marks

    def _draw_below_numbers(self, canvas: Canvas) -> None:
        pointing.draw_marks(canvas, self.view, self._marks())
        self.sweep.draw(canvas, self.view)

    def _draw_drag(self, canvas: Canvas, rect: Rect) -> None:
        """A pointer goes from corner to corner, below the middles of the cells."""
        share = 1 if canvas.calm else eased(min(1, max(0, self._age % DRAG_SECONDS - 0.4)))
        start, end = self.view.cell_box(rect.corner), self.view.cell_box(rect.far_corner)
        x = start.x + (end.x - start.x) * share + start.w * 0.74
        y = start.y + (end.y - start.y) * share + start.h * 0.7
        canvas.disc((x, y), 13, "ink", opacity=0.3)
        canvas.icon("pointer", (x, y), 64, "ink")

    def _card(self, canvas: Canvas) -> Card:
        go = self.go
        if go.game.finished:
            button = self.button("First puzzle", actions.CONFIRM, "place")
            return Card("Lesson done", "place", Remark("Well done.", go.lesson.closing), (button,))
        reading = go.task is not None and go.task.draw is None
        button = (
            self.button("Next", actions.CONFIRM, "yellow")
            if reading
            else self.button("Show me", HINT)
        )
        kicker = f"Step {go.index + 1} of {len(go.lesson.tasks) + 1}"
        return pointing.speaking_card(canvas, kicker, "yellow", self._sentences(), [button])

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_header(canvas, "Rectangula", self.level.name)
        board, side, beside = places_in(room, 340)
        self.view.draw(canvas, board)
        pointing.draw_badges(canvas, self.view, self._marks())
        if self._shown and not self.pen.anchor:
            self._draw_drag(canvas, self._shown)
        with canvas.clipped(board):
            self.pen.draw(canvas)
        side = self._card(canvas).draw(canvas, self.form, side)
        if self._objection:
            Card("Not quite", "undo", Remark("", self._objection)).draw(canvas, self.form, side)
        keys = "No mouse? Move with the arrows, and press Space at two corners."
        canvas.paragraph(keys, (beside or side.cut_bottom(44)[0]).inset(PADDING, 0), SMALL)
