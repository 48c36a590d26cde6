"""From the changes in a variable to placements and undos."""

from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple

from game.watcher.model.calls import Began, Ended, Traced
from game.watcher.model.film import Finding, Written
from game.watcher.model.readings import Marks
from solvers.search import Place, Reason, Step, Undo


class Seen(Reason):
    """The line changed the variable."""


class Copied(Reason):
    """A call was given a longer copy, or that copy was let go."""


class SetUp(Reason):
    """It changed outside the recursive function, somewhere before this line."""


class Grouping(Enum):
    """Which new marks make up one placement."""

    NONE = auto()
    ALIKE = auto()  # those that one line writes with one value
    ALL = auto()  # all, until the next call


class Placement(NamedTuple):
    keys: frozenset[Hashable]
    mark: Written
    line: int


class Follower:
    def __init__(self, grouping: Grouping) -> None:
        self.grouping = grouping
        self.entries: list[Traced] = []
        self.standing: list[Placement] = []
        self._seen: Marks = {}
        self._news: list[Began | Ended] = []
        self._new: Marks = {}  # seen, but perhaps only part of a placement
        self._gone: set[Hashable] = set()  # likewise, of an undo
        self._new_at: tuple[int, Reason] = 0, Seen()
        self._gone_at: tuple[int, Reason] = 0, Seen()

    def note(self, event: Began | Ended) -> None:
        """Of several calls in a row that take no step, only the last is kept."""
        kinds = [type(each) for each in self._news[-2:]]
        if isinstance(event, Began) and kinds == [Began, Ended]:
            del self._news[-2:]
        self._news.append(event)

    def see(self, marks: Marks, line: int, reason: Reason, *, unwinding: bool = False) -> None:
        """While a success is `unwinding`, what goes is not undone unless the search goes on."""
        added = {key: mark for key, mark in marks.items() if key not in self._seen}
        gone = self._seen.keys() - marks.keys()
        if not added and not gone:
            return
        self._seen = marks
        if not unwinding:
            self._undo()
        if gone and (not added or gone & self._new.keys()):
            self.place()
        if gone and not self._gone:
            self._gone_at = line, reason
        self._gone |= gone
        if not unwinding:
            self._undo()
        for key, mark in added.items():
            if key in self._gone:  # it was lifted for a moment
                self._gone.remove(key)
                continue
            if self._new and not self._belongs(mark, line):
                self.place()
            if not self._new:
                self._new_at = line, reason
            self._new[key] = mark
        if self.grouping is Grouping.NONE:
            self.place()

    def _belongs(self, mark: Written, line: int) -> bool:
        alike = line == self._new_at[0] and mark.label == next(iter(self._new.values())).label
        return self.grouping is Grouping.ALL or (self.grouping is Grouping.ALIKE and alike)

    def place(self) -> None:
        """What has been added so far is a whole placement."""
        marks, (line, reason) = list(self._new.values()), self._new_at
        if cells := sorted({cell for mark in marks for cell in mark.cells}):
            mark = Written(tuple(cells), marks[0].label)
            self.standing.append(Placement(frozenset(self._new), mark, line))
            self._add(Place(mark, reason), line)
        self._new = {}

    def _undo(self) -> None:
        while self.standing and self.standing[-1].keys <= self._gone:
            keys, mark, _ = self.standing.pop()
            self._gone -= keys
            self._add(Undo(mark, self._gone_at[1]), self._gone_at[0])

    def _add(self, step: Step[Written], line: int) -> None:
        self.entries.append(Traced(step, line, tuple(self._news)))
        self._news = []

    def settle(self) -> Finding | None:
        """Finish the steps in hand. If an older placement has been damaged, say how."""
        self._undo()
        self.place()
        damaged = next((each for each in self.standing if each.keys & self._gone), None)
        if damaged is None:
            self._gone.clear()
            return None
        line, step, latest = self._gone_at[0], len(self.entries), self.standing[-1].mark
        still = {cell for mark in self._seen.values() for cell in mark.cells}
        if cleared := tuple(cell for cell in damaged.mark.cells if cell not in still):
            text = f"Line {line} clears {Written(cleared)}, but the placement to undo is {latest}."
            return Finding("wrong undo", text, line, step, cleared)
        text = f"Line {line} writes over the placement at {damaged.mark}, which still stands."
        return Finding("overlap", text, line, step, damaged.mark.cells)
