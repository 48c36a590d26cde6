"""From the changes in a variable to placements and undos."""

from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple

from game.watcher.model.board.readings import Marks
from game.watcher.model.board.written import Written


class Grouping(Enum):
    """Which new marks make up one placement."""

    NONE = auto()
    ALIKE = auto()  # those that one line writes with one value
    ALL = auto()  # all, until the next call


class Where(NamedTuple):
    moment: int
    line: int


class Standing(NamedTuple):
    """A placement, on top of those before it."""

    keys: frozenset[Hashable]
    mark: Written
    below: "Standing | None"

    def marks(self) -> list[Written]:
        """The oldest first."""
        marks, each = [self.mark], self.below
        while each:
            marks.append(each.mark)
            each = each.below
        return marks[::-1]


class BoardStep(NamedTuple):
    placing: bool
    mark: Written
    moment: int
    line: int
    standing: Standing | None  # after it


class Follower:
    def __init__(self, grouping: Grouping) -> None:
        self.grouping = grouping
        self.steps: list[BoardStep] = []
        self._top: Standing | None = None
        self._seen: Marks = {}
        self._new: Marks = {}  # seen, but perhaps only part of a placement
        self._gone: set[Hashable] = set()  # likewise, of an undo
        self._new_at = self._gone_at = Where(0, 0)

    def see(self, marks: Marks, where: Where, *, unwinding: bool = False) -> None:
        """While a success is `unwinding`, what goes is not undone unless the search goes on."""
        added = {key: mark for key, mark in marks.items() if key not in self._seen}
        gone = self._seen.keys() - marks.keys()
        if not added and not gone:
            return
        self._seen = marks
        if gone and (not added or gone & self._new.keys()):
            self._place()
        if gone:
            self._gone_at = Where(where.moment, self._gone_at.line if self._gone else where.line)
        self._gone |= gone
        if not unwinding:
            self._undo()
        for key, mark in added.items():
            if key in self._gone:  # it was lifted for a moment
                self._gone.remove(key)
                continue
            if self._new and not self._belongs(mark, where.line):
                self._place()
            self._new_at = Where(where.moment, self._new_at.line if self._new else where.line)
            self._new[key] = mark
        if added and self.grouping is Grouping.NONE:
            self.settle()

    def _belongs(self, mark: Written, line: int) -> bool:
        alike = line == self._new_at.line and mark.label == next(iter(self._new.values())).label
        return self.grouping is Grouping.ALL or (self.grouping is Grouping.ALIKE and alike)

    def _place(self) -> None:
        """What has been added so far is a whole placement."""
        self._put(self._new, self._new_at)
        self._new = {}

    def _put(self, marks: Marks, where: Where) -> None:
        if cells := sorted({cell for mark in marks.values() for cell in mark.cells}):
            mark = Written(tuple(cells), next(iter(marks.values())).label)
            self._top = Standing(frozenset(marks), mark, self._top)
            self._add(True, mark, where)

    def _add(self, placing: bool, mark: Written, where: Where) -> None:
        moment = max(where.moment, self.steps[-1].moment if self.steps else 0)
        self.steps.append(BoardStep(placing, mark, moment, where.line, self._top))

    def _lift(self, top: Standing) -> None:
        self._gone -= top.keys
        self._top = top.below
        self._add(False, top.mark, self._gone_at)

    def _undo(self) -> None:
        while self._top and self._top.keys <= self._gone:
            self._lift(self._top)

    def settle(self) -> None:
        """Finish the steps in hand. To take away an older placement, the newer ones are lifted."""
        spared: list[Marks] = []
        while self._top and self._is_any_damaged():
            spared.append({key: self._seen[key] for key in self._top.keys & self._seen.keys()})
            self._lift(self._top)
        self._gone.clear()
        for marks in reversed(spared):
            self._put(marks, self._gone_at)
        self._place()

    def _is_any_damaged(self) -> bool:
        each = self._top if self._gone else None
        while each and each.keys.isdisjoint(self._gone):
            each = each.below
        return each is not None

    def finish(self) -> None:
        self._place()
