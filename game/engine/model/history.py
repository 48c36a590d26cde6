"""Undo and redo for all three puzzles.

A puzzle's truth is an immutable position and the changes that led to it.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

Move: TypeAlias = tuple[int, ...]  # each puzzle gives these numbers their names
Position = TypeVar("Position")

KEEP = "keep"  # the verb for taking over the result of a search


class Change(NamedTuple):
    verb: str
    moves: tuple[Move, ...]


class Attempt(ABC, Generic[Position]):
    """One player's go at one puzzle."""

    def __init__(self, start: Position) -> None:
        self.positions = [start]
        self.changes: list[Change] = []
        self.cursor = 0  # how many of the changes are in force
        self.hints = 0
        self.counted = False  # the result is in the records, or may never be

    @abstractmethod
    def after(self, position: Position, change: Change) -> Position:
        """The rules. A change that they forbid raises ValueError."""

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def afresh(self) -> Self:
        """The same puzzle, with no move made."""

    @property
    def position(self) -> Position:
        return self.positions[self.cursor]

    def play(self, verb: str, *moves: Move) -> None:
        change = Change(verb, moves)
        position = self.after(self.position, change)
        if position == self.position:
            return
        self.changes[self.cursor :] = [change]
        self.cursor += 1
        self.positions[self.cursor :] = [position]
        self.counted |= verb == KEEP

    def undo(self) -> None:
        self.cursor -= 1

    def redo(self) -> None:
        self.cursor += 1


A = TypeVar("A", bound=Attempt[Any])


class History(Generic[A]):
    """The current attempt, and the one that was last left. Undo and redo cross between them."""

    def __init__(self, current: A, previous: A | None = None) -> None:
        self.current = current
        self.previous = previous
        self.following: A | None = None

    def begin(self, attempt: A, *, forget_current: bool = False) -> None:
        if not forget_current:
            self.previous = self.current
        self.current, self.following = attempt, None

    def play(self, verb: str, *moves: Move) -> None:
        self.current.play(verb, *moves)
        self.following = None

    @property
    def can_undo(self) -> bool:
        return self.current.cursor > 0 or self.previous is not None

    @property
    def can_redo(self) -> bool:
        return self.current.cursor < len(self.current.changes) or self.following is not None

    def undo(self) -> None:
        if self.current.cursor > 0:
            self.current.undo()
        elif self.previous:
            self.following, self.current, self.previous = self.current, self.previous, None

    def redo(self) -> None:
        if self.current.cursor < len(self.current.changes):
            self.current.redo()
        elif self.following:
            self.begin(self.following)
