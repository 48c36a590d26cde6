"""The steps of a backtracking search, and the one driver that runs every search.

A *search* is a recursive generator. It may yield three things:

    Place or Undo    a step, which the driver hands to whoever is watching
    another search   a recursive call; the driver runs it and sends back what it returns
    None             a breath in a long calculation, so that a window can draw a frame

So `found = yield extend(path)` reads like `found = extend(path)`. The driver keeps the
calls in a list, and Python's recursion limit never matters. An exception reaches the calling
search, as it would in plain recursion.

A *task* is any generator that does its work in slices and returns the result.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from enum import StrEnum
from types import GeneratorType
from typing import Any, ClassVar, Generic, Protocol, TypeAlias, TypeVar

T = TypeVar("T")

M = TypeVar("M", covariant=True)  # a puzzle's own type of move
Search: TypeAlias = Generator[Any, Any, T]
Task: TypeAlias = Generator[Any, None, T]


class Strategy(StrEnum):
    PLAIN = "plain"
    SMART = "smart"


@dataclass(unsafe_hash=True)
class Reason:
    """Why a search took a step. Each subclass is one reason, with the facts that it rests on.

    None is ever changed. They are not frozen only because that makes them slow to make.
    """


class NextOption(Reason):
    """It is the next move that the rules allow."""


class NoOption(Reason):
    """No move was possible after it."""


class AllTried(Reason):
    """Every move after it has failed."""


class Step(Generic[M]):
    """One thing that a search did, and why."""

    __slots__ = ("move", "reason")
    placing: ClassVar[bool]

    def __init__(self, move: M, reason: Reason) -> None:
        self.move = move
        self.reason = reason

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.move}, {self.reason})"


class Place(Step[M]):
    """The search makes a move."""

    __slots__ = ()
    placing = True


class Undo(Step[M]):
    """The search takes back its latest standing move."""

    __slots__ = ()
    placing = False


class Witness(Protocol):
    """Somebody who is told of each call as it begins and ends."""

    def called(self, search: "GeneratorType[Any, Any, Any]") -> None: ...

    def ended(self, outcome: object) -> None:
        """`outcome` is what the call returned, or the exception that it raised."""


def drive(
    search: Search[T], witness: Witness | None = None
) -> Generator[Step[Any] | None, None, T]:
    """Run a search: yield its steps and breaths, and return its answer."""
    callers: list[Search[Any]] = []
    answer: Any = None
    error: BaseException | None = None
    if witness and isinstance(search, GeneratorType):
        witness.called(search)
    while True:
        try:
            item = search.send(answer) if error is None else search.throw(error)
        except StopIteration as returned:
            answer, error = returned.value, None
        except BaseException as raised:
            answer, error = None, raised
        else:
            answer = error = None
            if type(item) is GeneratorType:
                callers.append(search)
                search = item
                if witness:
                    witness.called(item)
            else:
                yield item
            continue
        if witness:
            witness.ended(answer if error is None else error)
        if callers:
            search = callers.pop()
        elif error is None:
            result: T = answer
            return result
        else:
            raise error


class Run(Generic[T]):
    """A task in progress. Loop over it, in as many goes as you like, and then read the result."""

    result: T

    def __init__(self, task: Task[T]) -> None:
        self.finished = False
        self._items = self._follow(task)

    def _follow(self, task: Task[T]) -> Task[None]:
        self.result = yield from task
        self.finished = True

    def __iter__(self) -> Iterator[Any]:
        return self._items


def finish(task: Task[T]) -> T:
    """Run a task to its end with nobody watching."""
    try:
        while True:
            next(task)
    except StopIteration as returned:
        result: T = returned.value
        return result


def luby(attempt: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: budgets for restarts that are mostly small, yet have no bound."""
    size = attempt.bit_length()
    if attempt == (1 << size) - 1:
        return 1 << (size - 1)
    return luby(attempt - (1 << (size - 1)) + 1)
