"""Turns the changes in a variable into the steps of a search: moves that are made and undone.

A *write* is one item in that variable, such as one filled cell. A move (`Placement`) has one or
more writes.
"""

from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple

from game.watcher.model.board.placement import Placement
from game.watcher.model.board.readings import Writes


class Grouping(Enum):
    """The rule that says which new items in a student's variable belong to the same move."""

    NONE = auto()  # each new item is a separate move
    ALIKE = auto()  # items form one move if the same line of code writes the same value in them
    ALL = auto()  # all items that are written before the next recursive call form one move


class ChangePoint(NamedTuple):
    """A moment in the recording, and the line that caused a change at that moment."""

    moment: int
    line: int


class PlacementStack(NamedTuple):
    """The moves that are on the board, as a linked list with the newest first."""

    keys: frozenset[Hashable]  # the keys of the items, such as cells, that form the newest move
    placement: Placement
    below: "PlacementStack | None"

    def placements(self) -> list[Placement]:
        """Return all the moves, oldest first."""
        placements, each = [self.placement], self.below
        while each:
            placements.append(each.placement)
            each = each.below
        return placements[::-1]


class BoardStep(NamedTuple):
    """One step in a student's search, which makes a move or undoes a move."""

    placing: bool  # True if the move is made, and False if it is undone
    placement: Placement
    moment: int
    line: int
    standing: PlacementStack | None  # the moves that are on the board after this step


class StepTracker:
    """Builds the list of `steps` from the values that a variable has over time."""

    def __init__(self, grouping: Grouping) -> None:
        self.grouping = grouping
        self.steps: list[BoardStep] = []
        self._top: PlacementStack | None = None
        self._seen: Writes = {}
        self._new: Writes = {}  # new items that are not yet part of a move
        self._gone: set[Hashable] = set()  # the keys of removed items that have no undo step yet
        self._new_at = self._gone_at = ChangePoint(0, 0)

    def update(self, writes: Writes, where: ChangePoint, *, is_unwinding: bool = False) -> None:
        """Compare the variable's current items (`writes`) with its previous ones, and add steps.

        `is_unwinding` means that a successful call is returning. Items that disappear then are not
        counted as undos unless the search continues.
        """
        added = {key: write for key, write in writes.items() if key not in self._seen}
        gone = self._seen.keys() - writes.keys()
        if not added and not gone:
            return
        self._seen = writes
        if gone and (not added or gone & self._new.keys()):
            self.end_placement()
        if gone:
            line = self._gone_at.line if self._gone else where.line
            self._gone_at = ChangePoint(where.moment, line)
        self._gone |= gone
        if not is_unwinding:
            self._undo_removed()
        for key, write in added.items():
            if key in self._gone:  # this item was removed and then added again
                self._gone.remove(key)
                continue
            if self._new and not self._is_same_placement(write, where.line):
                self.end_placement()
            self._new_at = ChangePoint(where.moment, self._new_at.line if self._new else where.line)
            self._new[key] = write
        if added and self.grouping is Grouping.NONE:
            self.flush()

    def _is_same_placement(self, write: Placement, line: int) -> bool:
        """Return whether the new item `write` belongs to the same move as the items in `_new`."""
        alike = line == self._new_at.line and write.label == next(iter(self._new.values())).label
        return self.grouping is Grouping.ALL or (self.grouping is Grouping.ALIKE and alike)

    def end_placement(self) -> None:
        """Finish the current move: add one step for all the new cells collected so far."""
        self._push(self._new, self._new_at)
        self._new = {}

    def _push(self, writes: Writes, where: ChangePoint) -> None:
        if cells := sorted({cell for write in writes.values() for cell in write.cells}):
            placement = Placement(tuple(cells), next(iter(writes.values())).label)
            self._top = PlacementStack(frozenset(writes), placement, self._top)
            self._add_step(True, placement, where)

    def _add_step(self, placing: bool, placement: Placement, where: ChangePoint) -> None:
        moment = max(where.moment, self.steps[-1].moment if self.steps else 0)
        self.steps.append(BoardStep(placing, placement, moment, where.line, self._top))

    def _pop(self, top: PlacementStack) -> None:
        self._gone -= top.keys
        self._top = top.below
        self._add_step(False, top.placement, self._gone_at)

    def _undo_removed(self) -> None:
        """Add an undo for each of the newest moves that is no longer in the variable."""
        while self._top and self._top.keys <= self._gone:
            self._pop(self._top)

    def flush(self) -> None:
        """Add the steps for all the changes that have no step yet.

        To undo an older move, first undo the newer moves, and then make the newer moves again.
        """
        kept: list[Writes] = []
        while self._top and self._has_removed_cells():
            kept.append({key: self._seen[key] for key in self._top.keys & self._seen.keys()})
            self._pop(self._top)
        self._gone.clear()
        for writes in reversed(kept):
            self._push(writes, self._gone_at)
        self.end_placement()

    def _has_removed_cells(self) -> bool:
        each = self._top if self._gone else None
        while each and each.keys.isdisjoint(self._gone):
            each = each.below
        return each is not None
