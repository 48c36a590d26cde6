"""The calls of a search: which function took each step, with what arguments, and from where."""

import inspect
import textwrap
import tokenize
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from types import CodeType, EllipsisType
from typing import Any, NamedTuple, TypeVar

from solvers.search import Step

LARGEST_KEPT = 10**9
LONGEST_KEPT = 8

Answer = TypeVar("Answer")


@dataclass(frozen=True, eq=False)
class Function:
    name: str
    parameters: tuple[str, ...]
    file: str
    first_line: int
    source: tuple[str, ...]  # as it was when it ran; empty if it has no file

    @staticmethod
    @cache
    def of(code: CodeType) -> "Function":
        try:
            lines = inspect.getsourcelines(code)[0]
        except (OSError, SyntaxError, tokenize.TokenError):
            lines = []
        source = tuple(textwrap.dedent("".join(lines).expandtabs(4)).splitlines())
        parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        return Function(code.co_name, parameters, code.co_filename, code.co_firstlineno, source)

    def text_at(self, line: int) -> str:
        index = line - self.first_line
        return self.source[index] if 0 <= index < len(self.source) else ""


class Began(NamedTuple):
    """A function was called."""

    function: Function
    arguments: tuple[Hashable, ...]  # as `snapshot` keeps them
    from_line: int  # of the caller; 0 for the first call

    def __str__(self) -> str:
        pairs = zip(self.function.parameters, self.arguments, strict=True)
        words = [name if value is ... else f"{name}={value}" for name, value in pairs]
        return f"{self.function.name}({', '.join(words)})"


class Ended(NamedTuple):
    """The latest call that was waiting has returned, or raised."""

    outcome: Hashable
    raised: bool = False

    def __str__(self) -> str:
        if self.raised:
            return "raised"
        return "returned" if self.outcome is ... else f"returned {self.outcome}"


RETURNED = Ended(...)


class Traced(NamedTuple):
    """A step as it is recorded."""

    step: Step[Any]
    line: int  # in the source of the call that took it
    before: tuple[Began | Ended, ...]  # the calls and returns since the step before


class Call(NamedTuple):
    """A call that has not returned. Its parents never change, so moments can share them."""

    began: Began
    parent: "Call | None"
    depth: int  # 1 for the first call


def snapshot(value: object) -> Hashable | EllipsisType:
    """A small value as it is, and ... for one that is large or may change, such as a board."""
    if value is None or type(value) is bool:
        return value
    if type(value) is int:
        return value if abs(value) <= LARGEST_KEPT else ...
    if isinstance(value, tuple) and len(value) <= LONGEST_KEPT:
        small = all(type(part) is int and abs(part) <= LARGEST_KEPT for part in value)
        return tuple(value) if small else ...
    return ...
