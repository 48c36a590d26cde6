"""A student's own invaders: checking their classes, and surviving their mistakes."""

import difflib
import inspect
import sys
import textwrap
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from game.engine.model.words import listing, printable
from game.invaders.content import sprites
from game.invaders.model.data import Kind
from game.invaders.model.invader import Invader
from solvers.arguments import whole_number

T = TypeVar("T")

COLOURS = ("cyan", "magenta", "yellow", "green", "red")
WIDEST, TALLEST = 17, 14  # a place in the fleet
MOST_LINES = 300_000  # of a student's code in one step


def kinds_of(classes: object) -> list[Kind]:
    if not isinstance(classes, list | tuple):
        raise TypeError(
            f"invaders must be a list of classes, such as [Healer], not {classes!r:.40}"
        )
    return [_kind_of(each) for each in classes]


def _kind_of(recruit: object) -> Kind:
    if isinstance(recruit, Invader):
        raise TypeError(
            f"give the class {type(recruit).__name__} itself, with no brackets after it"
        )
    if not (isinstance(recruit, type) and issubclass(recruit, Invader)):
        raise TypeError(f"{recruit!r:.40} is not a subclass of Invader")
    name = recruit.__name__
    whole_number(recruit.points, f"{name}.points", least=0)
    whole_number(recruit.hit_points, f"{name}.hit_points", least=1)
    if recruit.points > 1_000_000:
        raise ValueError(f"{name}.points is past the limit of 1,000,000")
    if hasattr(recruit, "color"):
        raise ValueError(f"{name}.color would do nothing: it is spelled colour")
    if recruit.colour not in ("", *COLOURS):
        raise ValueError(
            f"{name}.colour must be {listing(list(COLOURS), 'or')}, not {recruit.colour!r:.40}"
        )
    return Kind(recruit, _sprite_of(recruit), recruit.points, name, recruit.hit_points)


def _sprite_of(recruit: type[Invader]) -> str:
    """The name of one of ours; or a drawing, with even rows that each end a line."""
    text, name = recruit.sprite, f"{recruit.__name__}.sprite"
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a drawing in text, not {text!r:.40}")
    if text in sprites():
        return text
    rows = textwrap.dedent(text).strip("\n").rstrip().splitlines()
    width = max((len(row.rstrip()) for row in rows), default=0)
    if not set(text) - set(". \n\t") or text.isidentifier():
        raise ValueError(
            f"{name} has nothing drawn in it: write rows of # for a dot and . for none"
        )
    if width > WIDEST or len(rows) > TALLEST:
        raise ValueError(
            f"{name} is {width} by {len(rows)}, past the limit of {WIDEST} by {TALLEST}"
        )
    return "".join(row.rstrip().replace(" ", ".").ljust(width, ".") + "\n" for row in rows)


class Mishap(NamedTuple):
    """An error in a student's class."""

    message: str
    where: str
    line: str


class Overrun(BaseException):
    """No `except Exception` of a student's catches it."""


class Guard:
    """Runs whatever may call a student's code."""

    def __init__(self, recruits: Sequence[Kind]) -> None:
        self._names = listing([kind.about for kind in recruits], "or")
        self._files = {
            method.__code__.co_filename
            for kind in recruits
            for parent in kind.behaviour.__mro__
            if parent not in Invader.__mro__
            for method in vars(parent).values()
            if inspect.isfunction(method)
        }
        self._lines = 0

    def run(self, work: Callable[[], T]) -> T | Mishap:
        if not self._names:
            return work()
        self._lines, tracer = 0, sys.gettrace()
        if tracer is None:  # or a debugger would stop working
            sys.settrace(self._count_line)
        try:
            return work()
        except (Exception, SystemExit, Overrun) as error:
            return self._mishap(error)
        finally:
            sys.settrace(tracer)

    def _count_line(self, frame: FrameType, event: str, value: object) -> Any:
        if frame.f_code.co_filename not in self._files:
            return None
        self._lines += 1
        if self._lines > MOST_LINES:
            raise Overrun
        return self._count_line

    def _mishap(self, error: BaseException) -> Mishap:
        message = printable(traceback.format_exception_only(error)[-1].strip()[:300])
        if isinstance(error, Overrun):
            message = (
                "It never returned. A method is called 60 times a second, so it needs no loop."
            )
        if isinstance(error, AttributeError) and error.name:
            for alike in difflib.get_close_matches(error.name, dir(error.obj), n=1, cutoff=0.8):
                message += f". Did you mean {alike}?"
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in self._files]
        if not frames:
            advice = "Check what it sets. Its __init__ must take only self, and call super’s."
            return Mishap(message, f"While using {self._names}", advice)
        last = frames[-1]
        where = f"{Path(last.filename).name}, line {last.lineno}, in {last.name}"
        return Mishap(message, printable(where), printable((last.line or "")[:200]))
