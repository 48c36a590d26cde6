"""The calls of a search: which function took each step, with what arguments, and from where."""

from collections.abc import Hashable
from types import CodeType, EllipsisType, GeneratorType
from typing import Any, NamedTuple

LARGEST_KEPT = 10**9
LONGEST_KEPT = 8


class Began(NamedTuple):
    """A function was called."""

    code: CodeType
    arguments: tuple[Hashable, ...]  # as `snapshot` keeps them
    from_line: int  # of the caller; 0 for the first call


class Ended(NamedTuple):
    """The latest call that was waiting has returned, or raised."""

    outcome: Hashable


class Call(NamedTuple):
    """A call that has not returned. Its parents never change, so moments can share them."""

    began: Began
    parent: "Call | None"
    first_step: int  # how many steps had been taken when it began

    @property
    def function(self) -> str:
        return self.began.code.co_name

    @property
    def arguments(self) -> dict[str, Hashable]:
        return dict(zip(parameters(self.began.code), self.began.arguments, strict=True))


def parameters(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


def snapshot(value: object) -> Hashable | EllipsisType:
    """A small value as it is, and ... for one that is large or may change, such as a board."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return value if abs(value) <= LARGEST_KEPT else ...
    if isinstance(value, tuple) and len(value) <= LONGEST_KEPT:
        return (
            value
            if all(isinstance(part, int) and part == snapshot(part) for part in value)
            else ...
        )
    return ...


class CallLog:
    """The driver's witness. It notes the calls and returns between one step and the next."""

    def __init__(self) -> None:
        self._searches: list[GeneratorType[Any, Any, Any]] = []
        self._news: list[Began | Ended] = []

    @property
    def line(self) -> int:
        """The source line at which the running call stands."""
        frame = self._searches[-1].gi_frame if self._searches else None
        return frame.f_lineno if frame else 0

    def called(self, search: "GeneratorType[Any, Any, Any]") -> None:
        values = search.gi_frame.f_locals if search.gi_frame else {}
        arguments = tuple([snapshot(values[name]) for name in parameters(search.gi_code)])
        self._news.append(Began(search.gi_code, arguments, self.line))
        self._searches.append(search)

    def ended(self, outcome: object) -> None:
        self._searches.pop()
        self._news.append(Ended(snapshot(outcome)))

    def take_news(self) -> tuple[Began | Ended, ...]:
        news, self._news = self._news, []
        return tuple(news)
