"""The dialog that lists a puzzle's levels."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from game.engine.ui import actions
from game.engine.ui.actions import Action
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.theme import LABEL, SMALL, Paint
from game.engine.ui.widgets.buttons import Button
from game.puzzle.model.levels import Level, describe_third_star
from game.puzzle.ui.board_scene import draw_stars
from game.puzzle.ui.puzzle import Puzzle

LEVELS = Action("LEVELS", "a")
ROW_HEIGHT, NAME_WIDTH = 58, 216


class LevelButton(Button):
    """A button that shows a level's number and stars, or "Lesson" with a tick when done."""

    def __init__(
        self, level: Level[Any], stars: int, is_next: bool, on_click: Callable[[], object]
    ) -> None:
        label = "Lesson" if level.lesson else str(level.number)
        tone = "cyan" if is_next else ""
        super().__init__(label, on_click, tone=tone, name=level.name)
        self.level, self.stars = level, stars
        self.share = 1.6 if level.lesson else 1

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        (x, y), tall = self.box.centre, self.box.h
        if not self.stars:
            canvas.draw_text(self.label, (x, y), LABEL, paint, CENTRE, fit=self.box.w - 8)
        elif self.level.lesson:
            used = canvas.draw_text(
                self.label, (x - 9, y), LABEL, paint, CENTRE, fit=self.box.w - 30
            )
            canvas.draw_icon("tick", (x + used / 2 + 2, y), 13, "green")
        else:
            canvas.draw_text(self.label, (x, y - tall * 0.16), LABEL, paint, CENTRE)
            draw_stars(canvas, (x, y + tall * 0.24), 12, self.stars, paint)


class LevelsDialog(Dialog):
    """A dialog for choosing a level, with one row of buttons for each chapter."""

    title = "Levels"
    width = 1020

    def __init__(self, puzzle: Puzzle[Any], open_level: Callable[[Level[Any]], object]) -> None:
        super().__init__(puzzle.app)
        self.levels, self._open = puzzle.levels(), open_level
        self.stars = self.app.store.reload(puzzle.stars)
        self._next = self.levels.find_next_level(self.stars)
        self.form.focus = self._next.name if self._next else actions.BACK.name
        last = self.levels.levels[-1]
        needs = describe_third_star(last.make(), "par" if last.par < math.inf else "")
        self._legend = (
            f"One star for a win, two if no hint showed its reason, and three with {needs}."
        )

    def _make_button(self, level: Level[Any]) -> LevelButton:
        on_click = self.close_then(partial(self._open, level))
        return LevelButton(level, self.stars.get(level.key, 0), level is self._next, on_click)

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for chapter in self.levels.chapters:
            row, room = room.cut_top(ROW_HEIGHT, gap=8)
            name, row = row.cut_left(NAME_WIDTH, gap=0)
            x, y = name.mid_left
            canvas.draw_text(chapter.title, (x, y - 10), LABEL, fit=name.w - 10)
            canvas.draw_text(chapter.about, (x, y + 11), SMALL, "dim", fit=name.w - 10)
            self.form.show_row(canvas, row, *map(self._make_button, chapter.levels), gap=8)
        room = self.note(canvas, room.cut_top(6, gap=0)[1], self._legend)
        return self.row(canvas, room, "", self.button("Close", actions.BACK))
