"""A student's own invaders: checking their classes, and surviving their mistakes."""

import difflib
import inspect
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from game.engine.model.words import listing, printable
from game.invaders.content import drawing_of, sprites
from game.invaders.model.invader import COLOURS, Invader
from solvers.arguments import whole_number

T = TypeVar("T")

WIDEST, TALLEST = 17, 14  # a place in the fleet
MOST_LINES = 300_000  # of a student's code in one step


def checked_kinds(classes: object) -> list[type[Invader]]:
    if not isinstance(classes, list | tuple):
        raise TypeError(
            f"invaders must be a list of classes, such as [Healer], not {classes!r:.40}"
        )
    return [_checked(each) for each in classes]


def _checked(kind: object) -> type[Invader]:
    if isinstance(kind, Invader):
        raise TypeError(f"give the class {type(kind).__name__} itself, with no brackets after it")
    if not (isinstance(kind, type) and issubclass(kind, Invader)):
        raise TypeError(f"{kind!r:.40} is not a subclass of Invader")
    check_values(kind)
    return kind


def check_values(kind: Invader | type[Invader]) -> None:
    """Of a class, and again of each invader, since its own methods may set them."""
    name = kind.__name__ if isinstance(kind, type) else type(kind).__name__
    whole_number(kind.points, f"{name}.points", least=0)
    whole_number(kind.hit_points, f"{name}.hit_points", least=1)
    if kind.points > 1_000_000:
        raise ValueError(f"{name}.points is past the limit of 1,000,000")
    if kind.colour not in ("", *COLOURS):
        raise ValueError(
            f"{name}.colour must be {listing(list(COLOURS), 'or')}, not {kind.colour!r:.40}"
        )
    _check_sprite(kind.sprite, f"{name}.sprite")


def _check_sprite(text: object, name: str) -> None:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a drawing in text, not {text!r:.40}")
    if text in sprites():
        return
    if not set(text) - set(". \n\t") or text.isidentifier():
        raise ValueError(
            f"{name} has nothing drawn in it: write rows of # for a dot and . for none"
        )
    rows = drawing_of(text)
    if (width := len(rows[0])) > WIDEST or len(rows) > TALLEST:
        raise ValueError(
            f"{name} is {width} by {len(rows)}, past the limit of {WIDEST} by {TALLEST}"
        )


class CustomInvaderError(NamedTuple):
    """An error in a student's class."""

    message: str
    where: str
    line: str


class Overrun(BaseException):
    """No `except Exception` of a student's catches it."""


class Guard:
    """Runs whatever may call a student's code."""

    def __init__(self, custom: Sequence[type[Invader]]) -> None:
        self._names = listing([kind.__name__ for kind in custom], "or")
        self._files = {
            method.__code__.co_filename
            for kind in custom
            for parent in kind.__mro__
            if parent not in Invader.__mro__
            for method in vars(parent).values()
            if inspect.isfunction(method)
        }
        self._lines = 0

    def run(self, work: Callable[[], T]) -> T | CustomInvaderError:
        if not self._names:
            return work()
        self._lines, tracer = 0, sys.gettrace()
        if tracer is None:  # or a debugger would stop working
            sys.settrace(self._count_line)
        try:
            return work()
        except (Exception, SystemExit, Overrun) as error:
            return self._described(error)
        finally:
            sys.settrace(tracer)

    def _count_line(self, frame: FrameType, event: str, value: object) -> Any:
        if frame.f_code.co_filename not in self._files:
            return None
        self._lines += 1
        if self._lines > MOST_LINES:
            raise Overrun
        return self._count_line

    def _described(self, error: BaseException) -> CustomInvaderError:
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
            return CustomInvaderError(message, f"While using {self._names}", advice)
        last = frames[-1]
        where = f"{Path(last.filename).name}, line {last.lineno}, in {last.name}"
        return CustomInvaderError(message, printable(where), printable((last.line or "")[:200]))
