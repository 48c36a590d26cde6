"""The calendar dialog, in which the player chooses the daily puzzle of today or a past day."""

import calendar
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import LABEL, SMALL
from game.engine.ui.widgets.buttons import Button
from game.rectangula import daily
from game.rectangula.daily import DAYS, Days

WEEKDAYS = "MTWTFSS"
MONTHS = "January February March April May June July August September October November December"


class DayButton(Button):
    """A button for one day. A solved day is green with a tick, and today has a ring."""

    def __init__(
        self, day: date, today: date, solved: bool, on_click: Callable[[], object] | None
    ) -> None:
        super().__init__(str(day.day), on_click if solved or day <= today else None, name=str(day))
        self.is_today, self.solved = day == today, solved

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        centre, radius = self.box.centre, min(self.box.w, self.box.h) / 2 - 1
        if self.solved or pointer:
            canvas.draw_disc(centre, radius, "green" if self.solved else "line")
        if self.is_today:
            canvas.draw_disc(centre, radius + 1, "yellow", border=2)
        paint = "on_accent" if self.solved else "ink" if self.enabled else "dim"
        canvas.draw_text(
            self.label, centre, LABEL if self.enabled or self.solved else SMALL, paint, CENTRE
        )
        if self.solved:
            canvas.draw_icon("tick", (centre[0], centre[1] + radius * 0.62), radius * 0.4, paint)


def make_week_buttons(day: date, days: Days) -> tuple[DayButton, ...]:
    """Return seven buttons, Monday to Sunday, for the week of `day`. They cannot be clicked."""
    week = [day + timedelta(weekday - day.weekday()) for weekday in range(7)]
    buttons = tuple(DayButton(each, daily.today(), each in days, None) for each in week)
    for button, letter in zip(buttons, WEEKDAYS, strict=True):
        button.label = letter
    return buttons


class CalendarDialog(Dialog):
    """A dialog that shows one month of daily puzzles."""

    width = 520

    def __init__(self, app: App, play: Callable[[date], object]) -> None:
        super().__init__(app)
        self.today, self.days, self._play = daily.today(), dict(app.store.reload(DAYS)), play
        self.first_day = self.today.replace(day=1)
        self.form.focus = str(self.today)
        self._change_month(0)

    def _change_month(self, months: int) -> None:
        """Move the calendar forward by `months`, or back if `months` is negative."""
        year, month = divmod(self.first_day.year * 12 + self.first_day.month - 1 + months, 12)
        self.first_day, self.title = date(year, month + 1, 1), f"{MONTHS.split()[month]} {year}"

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        letters, room = room.cut_top(26, gap=0)
        for letter, place in zip(WEEKDAYS, letters.columns(7, gap=0), strict=True):
            canvas.draw_text(letter, place.centre, SMALL, "dim", CENTRE)
        month, room = room.cut_top(6 * 50)
        weeks = calendar.Calendar().monthdayscalendar(self.first_day.year, self.first_day.month)
        for week, row in zip(weeks, month.rows(6, gap=2), strict=False):
            for number, place in zip(week, row.columns(7, gap=2), strict=True):
                if number:
                    day = self.first_day.replace(day=number)
                    play = self.close_then(partial(self._play, day))
                    self.form.show(
                        canvas, DayButton(day, self.today, day in self.days, play), place
                    )
        room = self.note(canvas, room, "Any past day can be played, and counts for your streak.")
        has_later = self.first_day < max([self.today, *self.days]).replace(day=1)
        buttons = [
            Button(
                "Earlier", partial(self._change_month, -1) if self.first_day > date.min else None
            ),
            Button("Later", partial(self._change_month, 1) if has_later else None),
        ]
        if self.today in self.days:
            result = daily.format_result(self.days, self.today)
            buttons.append(Button("Copy result", partial(self.app.copy, result, "Your result")))
        return self.row(canvas, room, "", *buttons, self.button("Close", actions.BACK))
