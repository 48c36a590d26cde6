"""The daily puzzle. It comes from the date alone, so everybody has the same one."""

from datetime import date
from random import Random
from typing import NamedTuple, TypeAlias

from game.engine.model.words import clock, count
from game.engine.storage.document import Document
from game.engine.storage.fields import Data, amount, whole
from game.puzzle.model.attempt import MOST_STARS
from game.rectangula.model.attempt import RectangulaAttempt
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade

WEEK = (  # from Monday
    (7, Grade.EASY),
    (10, Grade.EASY),
    (10, Grade.MEDIUM),
    (12, Grade.MEDIUM),
    (10, Grade.HARD),
    (12, Grade.HARD),
    (15, Grade.HARD),
)
NAME = "Daily "  # and the date


def today() -> date:
    return date.today()


def kind_of(day: date) -> str:
    side, grade = WEEK[day.weekday()]
    return f"{side} × {side}, {grade}"


def puzzle_of(day: date) -> RectangulaAttempt:
    side, grade = WEEK[day.weekday()]
    board = generate(side, side, grade, Random(day.toordinal()))
    return RectangulaAttempt(board, grade, f"{NAME}{day}")


def day_of(attempt: RectangulaAttempt) -> date | None:
    try:
        return date.fromisoformat(attempt.name.removeprefix(NAME))
    except ValueError:
        return None


class DayResult(NamedTuple):
    seconds: float
    hints: int
    stars: int


Days: TypeAlias = dict[date, DayResult]


def streak(days: Days, until: date) -> int:
    """The solved days in a row up to this one, or up to the one before while this one waits.

    It is counted afresh each time, so a wrong clock can hide a streak, but never lose it.
    """
    solved = {day.toordinal() for day in days}
    last = until.toordinal() if until in days else until.toordinal() - 1
    length = 0
    while last - length in solved:
        length += 1
    return length


def result_text(days: Days, day: date) -> str:
    """To share. It says nothing of the board."""
    seconds, hints, stars = days[day]
    help_taken = f"helped {count(hints, 'time')}" if hints else "no help"
    run = streak(days, day)
    return (
        f"Rectangula {day} · {kind_of(day)}\n"
        f"{'★' * stars}{'☆' * (MOST_STARS - stars)} {clock(seconds)} · {help_taken}"
        + (f" · {run} days in a row" if run > 1 else "")
    )


def _parse(data: Data) -> Days:
    return {
        date.fromisoformat(day): DayResult(
            amount(seconds), whole(hints), whole(stars, 1, MOST_STARS)
        )
        for day, (seconds, hints, stars) in data["days"].items()
    }


DAYS: Document[Days] = Document(
    "rectangula-days", dict, _parse, lambda days: {"days": {str(day): days[day] for day in days}}
)
