"""A month of daily puzzles. Any day up to today can be played."""

import calendar
from collections.abc import Callable
from datetime import date
from functools import partial

from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import KEY, LABEL, SMALL, Style
from game.engine.ui.widgets.buttons import Button, IconButton
from game.engine.ui.widgets.form import Form
from game.rectangula.daily import Days

MONTHS = "January February March April May June July August September October November December"


class DayButton(Button):
    def __init__(
        self, day: date, today: date, solved: bool, on_click: Callable[[], object]
    ) -> None:
        super().__init__(str(day.day), on_click if solved or day <= today else None, name=str(day))
        self.is_today, self.solved = day == today, solved

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        centre, radius = self.box.centre, min(self.box.w, self.box.h) / 2 - 1
        if self.solved or pointer:
            canvas.disc(centre, radius, "place" if self.solved else "line")
        if self.is_today:
            canvas.disc(centre, radius + 1, "gold", border=2)
        paint = "on_accent" if self.solved else "ink" if self.enabled else "dim"
        canvas.text(self.label, centre, KEY if self.enabled else Style(13), paint, CENTRE)


class Month:
    def __init__(self, shown: date, play: Callable[[date], object]) -> None:
        self.first, self._play = shown.replace(day=1), play

    def _turn(self, months: int) -> None:
        year, month = divmod(self.first.year * 12 + self.first.month - 1 + months, 12)
        self.first = date(year, month + 1, 1)

    def draw(self, canvas: Canvas, form: Form, box: Box, today: date, days: Days) -> None:
        heading, room = box.cut_top(28, gap=2)
        arrows, heading = heading.cut_right(64, gap=4)
        name = MONTHS.split()[self.first.month - 1]
        title = name if self.first.year == today.year else f"{name} {self.first.year}"
        canvas.text(title, heading.mid_left, LABEL, fit=heading.w)
        has_later = self.first < max([today, *days]).replace(day=1)
        earlier = partial(self._turn, -1) if self.first > date.min else None
        later = partial(self._turn, 1) if has_later else None
        turners = (
            IconButton("left", earlier, name="earlier"),
            IconButton("right", later, name="later"),
        )
        form.show_row(canvas, arrows, *turners, gap=4)
        letters, room = room.cut_top(22, gap=0)
        for letter, place in zip("MTWTFSS", letters.columns(7, gap=0), strict=True):
            canvas.text(letter, place.centre, SMALL, "dim", CENTRE)
        weeks = calendar.Calendar().monthdayscalendar(self.first.year, self.first.month)
        for week, row in zip(weeks, room.rows(len(weeks), gap=1), strict=True):
            for number, place in zip(week, row.columns(7, gap=1), strict=True):
                if number:
                    day = self.first.replace(day=number)
                    button = DayButton(day, today, day in days, partial(self._play, day))
                    form.show(canvas, button, place, last=True)
