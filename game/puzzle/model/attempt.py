"""One player's go at one puzzle, with undo and redo.

A puzzle's truth is an immutable position and the changes that led to it. Every position is kept,
so a large one should share most of itself with the one before.
"""

import math
from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from game.engine.model.words import count

Position = TypeVar("Position")
Move: TypeAlias = tuple[int, ...]  # each puzzle gives these numbers their names

KEEP = "keep"  # the verb for taking over the result of a search
START_AGAIN = "restart"
MOST_STARS = 3


class Change(NamedTuple):
    verb: str
    moves: tuple[Move, ...]


class Attempt(ABC, Generic[Position]):
    backward_verbs: tuple[str, ...] = ()  # the changes that take something away
    taking_back_costs_a_star = True

    def __init__(self, start: Position) -> None:
        self.positions = [start]
        self.changes: list[Change] = []
        self.cursor = 0  # how many of the changes are in force
        self.hints = 0  # how often the player was helped
        self.was_told = False  # whether any of that help was more than a nudge
        self.par = math.inf  # the most seconds for the third star
        self.took_back = False  # whether a move was ever taken back, by any means
        self.seconds = 0.0
        self.rounds_counted = 0  # a restart begins a round, whose result may be recorded once
        self.slot_id = ""  # its name on the shelf

    @abstractmethod
    def after(self, position: Position, change: Change) -> Position:
        """The rules. A change that they forbid raises ValueError."""

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    @abstractmethod
    def title(self) -> str:
        """The puzzle, in a few words."""

    @property
    def setting(self) -> str:
        """The title, without any name that the puzzle has."""
        return self.title

    @property
    def key(self) -> str:
        """What all attempts at this puzzle share, and no others. It is saved, so it must last."""
        return self.title

    @property
    def progress(self) -> str:
        return count(self.cursor, "move")

    @property
    def is_won(self) -> bool:
        return self.finished

    @property
    def stars(self) -> int:
        """What it earns if it is won now."""
        if self.was_told:
            return 1
        is_late = int(self.seconds) > self.par  # in whole seconds, as the clock shows it
        has_taken_back = self.took_back and self.taking_back_costs_a_star
        return 2 if self.hints or is_late or has_taken_back else MOST_STARS

    @property
    def position(self) -> Position:
        return self.positions[self.cursor]

    @property
    def counted(self) -> bool:
        """Whether this round's result is in the records, or may never be."""
        return self._round <= self.rounds_counted

    def mark_counted(self) -> None:
        self.rounds_counted = max(self.rounds_counted, self._round)

    @property
    def _round(self) -> int:
        return 1 + [change.verb for change in self.changes[: self.cursor]].count(START_AGAIN)

    @property
    def at_start(self) -> bool:
        return self.position == self.positions[0]

    @property
    def was_kept(self) -> bool:
        """Whether the position is a search's answer, and not the player's."""
        return self.can_undo and self.changes[self.cursor - 1].verb == KEEP

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.changes)

    def play(self, verb: str, *moves: Move) -> None:
        change = Change(verb, moves)
        position = self._position_after(change)
        if verb in (*self.backward_verbs, START_AGAIN) and position != self.position:
            self.took_back = True
        if self.can_redo and self.changes[self.cursor] == change:
            self.cursor += 1  # so that what follows can still be redone
        elif position != self.position:
            self._append(change, position)
            if verb == KEEP:
                self.mark_counted()

    def replay(self, change: Change) -> None:
        """Make a saved change again."""
        self._append(change, self._position_after(change))

    def restart(self) -> None:
        """Go back to the start as one more change, so that it can be undone."""
        self.play(START_AGAIN)

    def undo(self) -> None:
        self.cursor -= 1
        self.took_back = True

    def redo(self) -> None:
        self.cursor += 1

    def _position_after(self, change: Change) -> Position:
        if change.verb == START_AGAIN:
            return self.positions[0]
        return self.after(self.position, change)

    def _append(self, change: Change, position: Position) -> None:
        """A new change takes the place of whatever could have been redone."""
        self.changes[self.cursor :] = [change]
        self.cursor += 1
        self.positions[self.cursor :] = [position]
