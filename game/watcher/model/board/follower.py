"""From the changes in a variable to placements and undos."""

from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple

from game.watcher.model.board.placement import Placement
from game.watcher.model.board.readings import Writes


class Grouping(Enum):
    """Which new writes make up one placement."""

    NONE = auto()
    ALIKE = auto()  # those that one line writes with one value
    ALL = auto()  # all, until the next call


class Where(NamedTuple):
    moment: int
    line: int


class Standing(NamedTuple):
    """A placement, on top of those before it."""

    keys: frozenset[Hashable]
    placement: Placement
    below: "Standing | None"

    def placements(self) -> list[Placement]:
        """The oldest first."""
        placements, each = [self.placement], self.below
        while each:
            placements.append(each.placement)
            each = each.below
        return placements[::-1]


class BoardStep(NamedTuple):
    placing: bool
    placement: Placement
    moment: int
    line: int
    standing: Standing | None  # after it


class Follower:
    def __init__(self, grouping: Grouping) -> None:
        self.grouping = grouping
        self.steps: list[BoardStep] = []
        self._top: Standing | None = None
        self._seen: Writes = {}
        self._new: Writes = {}  # seen, but perhaps only part of a placement
        self._gone: set[Hashable] = set()  # likewise, of an undo
        self._new_at = self._gone_at = Where(0, 0)

    def see(self, writes: Writes, where: Where, *, unwinding: bool = False) -> None:
        """While a success is `unwinding`, what goes is not undone unless the search goes on."""
        added = {key: write for key, write in writes.items() if key not in self._seen}
        gone = self._seen.keys() - writes.keys()
        if not added and not gone:
            return
        self._seen = writes
        if gone and (not added or gone & self._new.keys()):
            self._place()
        if gone:
            self._gone_at = Where(where.moment, self._gone_at.line if self._gone else where.line)
        self._gone |= gone
        if not unwinding:
            self._undo()
        for key, write in added.items():
            if key in self._gone:  # it was lifted for a moment
                self._gone.remove(key)
                continue
            if self._new and not self._belongs(write, where.line):
                self._place()
            self._new_at = Where(where.moment, self._new_at.line if self._new else where.line)
            self._new[key] = write
        if added and self.grouping is Grouping.NONE:
            self.settle()

    def _belongs(self, write: Placement, line: int) -> bool:
        alike = line == self._new_at.line and write.label == next(iter(self._new.values())).label
        return self.grouping is Grouping.ALL or (self.grouping is Grouping.ALIKE and alike)

    def _place(self) -> None:
        """What has been added so far is a whole placement."""
        self._put(self._new, self._new_at)
        self._new = {}

    def _put(self, writes: Writes, where: Where) -> None:
        if cells := sorted({cell for write in writes.values() for cell in write.cells}):
            placement = Placement(tuple(cells), next(iter(writes.values())).label)
            self._top = Standing(frozenset(writes), placement, self._top)
            self._add(True, placement, where)

    def _add(self, placing: bool, placement: Placement, where: Where) -> None:
        moment = max(where.moment, self.steps[-1].moment if self.steps else 0)
        self.steps.append(BoardStep(placing, placement, moment, where.line, self._top))

    def _lift(self, top: Standing) -> None:
        self._gone -= top.keys
        self._top = top.below
        self._add(False, top.placement, self._gone_at)

    def _undo(self) -> None:
        while self._top and self._top.keys <= self._gone:
            self._lift(self._top)

    def settle(self) -> None:
        """Finish the steps in hand. To take away an older placement, the newer ones are lifted."""
        spared: list[Writes] = []
        while self._top and self._has_removed_cells():
            spared.append({key: self._seen[key] for key in self._top.keys & self._seen.keys()})
            self._lift(self._top)
        self._gone.clear()
        for writes in reversed(spared):
            self._put(writes, self._gone_at)
        self._place()

    def _has_removed_cells(self) -> bool:
        each = self._top if self._gone else None
        while each and each.keys.isdisjoint(self._gone):
            each = each.below
        return each is not None

    def finish(self) -> None:
        self._place()
