"""An *attempt* is one player's work on one puzzle, with undo and redo.

An attempt stores a list of changes, and the immutable position after each change. Every position is
kept, so a large position should share most of its data with the previous position.
"""

import math
from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from game.engine.model.words import count

Position = TypeVar("Position")
Move: TypeAlias = tuple[int, ...]  # one move, as numbers whose meaning depends on the puzzle

KEEP = "keep"  # the kind of `Change` that copies the solver's answer to the board
RESTART = "restart"
MOST_STARS = 3


class Change(NamedTuple):
    """One action that can be undone. `verb` is its kind, such as "draw" or "restart"."""

    verb: str
    moves: tuple[Move, ...]


class Attempt(ABC, Generic[Position]):
    """One player's work on one puzzle: the positions, the undo history, the time and the hints."""

    backward_verbs: tuple[str, ...] = ()  # the kinds of change that remove a move, such as "erase"
    taking_back_costs_a_star = True

    def __init__(self, start: Position) -> None:
        self.positions = [start]
        self.changes: list[Change] = []
        self.cursor = 0  # how many of the changes are applied; the rest can be redone
        self.hints = 0  # how often the player was helped
        self.was_told = False  # True if the player got more help than the first page of a hint
        self.par = math.inf  # the time limit for the third star, in seconds
        self.took_back = False  # True if the player has ever undone or removed a move, or restarted
        self.seconds = 0.0
        # How many rounds have a recorded result. A round is the play from one restart to the next.
        self.rounds_counted = 0
        self.slot_id = ""  # the id under which this attempt is saved

    @abstractmethod
    def after(self, position: Position, change: Change) -> Position:
        """Return the position after `change`. Raise ValueError if the rules forbid the change."""

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    @abstractmethod
    def title(self) -> str:
        """A few words that describe the puzzle."""

    @property
    def setting(self) -> str:
        """A short description, such as "7 × 7 · Easy": the title without the board's own name."""
        return self.title

    @property
    def key(self) -> str:
        """A text that identifies the puzzle. It is in save files, so it must never change."""
        return self.title

    @property
    def progress(self) -> str:
        return count(self.cursor, "move")

    @property
    def is_won(self) -> bool:
        return self.finished

    @property
    def stars(self) -> int:
        """The number of stars that the player gets for winning now."""
        if self.was_told:
            return 1
        is_late = int(self.seconds) > self.par  # compare whole seconds, as on the clock
        has_taken_back = self.took_back and self.taking_back_costs_a_star
        return 2 if self.hints or is_late or has_taken_back else MOST_STARS

    @property
    def position(self) -> Position:
        return self.positions[self.cursor]

    @property
    def counted(self) -> bool:
        """Whether the result since the last restart is already recorded, or must not be."""
        return self._round <= self.rounds_counted

    def mark_counted(self) -> None:
        self.rounds_counted = max(self.rounds_counted, self._round)

    @property
    def _round(self) -> int:
        return 1 + [change.verb for change in self.changes[: self.cursor]].count(RESTART)

    @property
    def at_start(self) -> bool:
        return self.position == self.positions[0]

    @property
    def was_kept(self) -> bool:
        """Whether the current position was copied from the solver's answer."""
        return self.can_undo and self.changes[self.cursor - 1].verb == KEEP

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.changes)

    def play(self, verb: str, *moves: Move) -> None:
        """Make a change of the kind `verb`, such as "draw". Raise ValueError if it is illegal."""
        change = Change(verb, moves)
        position = self._position_after(change)
        if verb in (*self.backward_verbs, RESTART) and position != self.position:
            self.took_back = True
        if self.can_redo and self.changes[self.cursor] == change:
            self.cursor += 1  # treat this as a redo, so that later changes can still be redone
        elif position != self.position:
            self._append(change, position)
            if verb == KEEP:
                self.mark_counted()

    def replay(self, change: Change) -> None:
        """Apply a change that was loaded from a save file or a lesson."""
        self._append(change, self._position_after(change))

    def restart(self) -> None:
        """Go back to the starting position. This counts as a change, so it can be undone."""
        self.play(RESTART)

    def undo(self) -> None:
        self.cursor -= 1
        self.took_back = True

    def redo(self) -> None:
        self.cursor += 1

    def _position_after(self, change: Change) -> Position:
        if change.verb == RESTART:
            return self.positions[0]
        return self.after(self.position, change)

    def _append(self, change: Change, position: Position) -> None:
        """Add a change and its position, and discard any changes that could have been redone."""
        self.changes[self.cursor :] = [change]
        self.cursor += 1
        self.positions[self.cursor :] = [position]
