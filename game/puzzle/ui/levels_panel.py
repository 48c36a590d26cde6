"""A path of levels as a panel: a row of buttons for each chapter."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import KICKER, LABEL, PADDING, SMALL, Paint
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.form import Form
from game.puzzle.model.levels import MOST_STARS, Level, Levels, Stars

P = TypeVar("P")

TALLEST_ROW = 66
NAME_WIDTH = 220
USUAL_LEGEND = "solved", "without help", "and under par"  # for one star, two and three


def draw_stars(canvas: Canvas, centre: Point, size: float, earned: int) -> None:
    """One that is not earned is smaller as well as fainter."""
    for index in range(MOST_STARS):
        at = centre[0] + (index - 1) * size * 1.12, centre[1]
        if index < earned:
            canvas.icon("star", at, size, "gold")
        else:
            canvas.icon("star", at, size * 0.62, "grid", 0.6)


class LevelButton(Button):
    def __init__(
        self, level: Level[Any], stars: int, is_next: bool, on_click: Callable[[], object]
    ) -> None:
        label = "Lesson" if level.is_lesson else str(level.number)
        tone = "cyan" if is_next else "" if stars else "bare"
        super().__init__(label, on_click, tone=tone, name=level.name)
        self.level, self.stars = level, stars
        self.share = 1.6 if level.is_lesson else 1

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        (x, y), tall = self.box.centre, self.box.h
        if self.tone == "bare":
            canvas.rounded(self.box, "line", self.radius, border=1.5)
        if not self.stars:
            canvas.text(self.label, (x, y), LABEL, faint, CENTRE, fit=self.box.w - 8)
        elif self.level.is_lesson:
            used = canvas.text(self.label, (x - 9, y), LABEL, paint, CENTRE, fit=self.box.w - 30)
            canvas.icon("tick", (x + used / 2 + 2, y), 13, "place")
        else:
            canvas.text(self.label, (x, y - tall * 0.16), LABEL, paint, CENTRE)
            draw_stars(canvas, (x, y + tall * 0.24), 12, self.stars)


@dataclass
class LevelsPanel(Generic[P]):
    path: Levels[P]
    stars: Stars
    open_level: Callable[[Level[P]], object]
    legend: tuple[str, str, str] = USUAL_LEGEND

    def draw(self, canvas: Canvas, form: Form, box: Box) -> None:
        canvas.panel(box)
        heading, room = box.inset(PADDING, 14).cut_top(22, gap=8)
        canvas.text("THE PATH", heading.mid_left, KICKER, "dim")
        self._draw_legend(canvas, heading)
        chapters, waiting = self.path.chapters, self.path.next_for(self.stars)
        room = room._replace(h=min(room.h, len(chapters) * TALLEST_ROW))
        for chapter, row in zip(chapters, room.rows(len(chapters), gap=7), strict=True):
            name, row = row.cut_left(NAME_WIDTH, gap=0)
            x, y = name.mid_left
            canvas.text(chapter.title, (x, y - 10), LABEL, fit=name.w - 10)
            canvas.text(chapter.about, (x, y + 11), SMALL, "dim", fit=name.w - 10)
            buttons = [
                LevelButton(
                    level,
                    self.stars.get(level.key, 0),
                    level is waiting,
                    partial(self.open_level, level),
                )
                for level in chapter.levels
            ]
            form.show_row(canvas, row, *buttons, gap=8)

    def _draw_legend(self, canvas: Canvas, box: Box) -> None:
        x, y = box.mid_right
        for stars in range(MOST_STARS, 0, -1):
            x -= canvas.text(self.legend[stars - 1], (x, y), SMALL, "dim", RIGHT) + 11
            for _ in range(stars):
                canvas.icon("star", (x, y), 12, "dim")
                x -= 13
            x -= 8
