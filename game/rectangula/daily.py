"""The daily puzzle and its results. The date is the random seed, so all get the same board."""

from datetime import date
from random import Random
from typing import NamedTuple, TypeAlias

from game.engine.model.words import count, format_time
from game.engine.storage.document import Document
from game.engine.storage.fields import Data, read_amount, read_integer
from game.puzzle.model.attempt import MOST_STARS
from game.rectangula.model.attempt import RectangulaAttempt
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade

WEEK = (  # the square board's size and difficulty for each day of the week, from Monday
    (7, Grade.EASY),
    (10, Grade.EASY),
    (10, Grade.MEDIUM),
    (12, Grade.MEDIUM),
    (10, Grade.HARD),
    (12, Grade.HARD),
    (15, Grade.HARD),
)
NAME_PREFIX = "Daily "  # a daily puzzle's name is this prefix and then its date


def today() -> date:
    return date.today()


def describe_puzzle(day: date) -> str:
    """Return the size and difficulty of that day's puzzle, such as "7 × 7, easy"."""
    side, grade = WEEK[day.weekday()]
    return f"{side} × {side}, {grade}"


def generate_daily(day: date) -> RectangulaAttempt:
    """Generate the puzzle for `day`, and return a new attempt at it."""
    side, grade = WEEK[day.weekday()]
    board = generate(side, side, grade, Random(day.toordinal()))
    return RectangulaAttempt(board, grade, f"{NAME_PREFIX}{day}")


def find_day(attempt: RectangulaAttempt) -> date | None:
    """Return the date of a daily puzzle, or None if the attempt is at another kind of puzzle."""
    try:
        return date.fromisoformat(attempt.name.removeprefix(NAME_PREFIX))
    except ValueError:
        return None


class DayResult(NamedTuple):
    """The saved result of one solved daily puzzle."""

    seconds: float
    hints: int
    stars: int


Days: TypeAlias = dict[date, DayResult]


def count_streak(days: Days, until: date) -> int:
    """Return for how many days in a row the daily puzzle is solved, ending on the day `until`.

    If `until` is not solved yet, the count ends on the day before. The count is never saved, so a
    wrong clock cannot destroy it.
    """
    solved = {day.toordinal() for day in days}
    last = until.toordinal() if until in days else until.toordinal() - 1
    length = 0
    while last - length in solved:
        length += 1
    return length


def format_result(days: Days, day: date) -> str:
    """Return the day's result as text to share. The text shows no clue and no rectangle."""
    seconds, hints, stars = days[day]
    help_taken = f"helped {count(hints, 'time')}" if hints else "no help"
    length = count_streak(days, day)
    return (
        f"Rectangula {day} · {describe_puzzle(day)}\n"
        f"{'★' * stars}{'☆' * (MOST_STARS - stars)} {format_time(seconds)} · {help_taken}"
        + (f" · {length} days in a row" if length > 1 else "")
    )


def _parse(data: Data) -> Days:
    return {
        date.fromisoformat(day): DayResult(
            read_amount(seconds), read_integer(hints), read_integer(stars, 1, MOST_STARS)
        )
        for day, (seconds, hints, stars) in data["days"].items()
    }


DAYS: Document[Days] = Document(
    "rectangula-days", dict, _parse, lambda days: {"days": {str(day): days[day] for day in days}}
)
