"""Turns the changes in a variable into the steps of a search: placements and undos.

A *write* is one item in the variable, such as one filled cell. A placement has one or more writes.
"""

from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple

from game.watcher.model.board.placement import Placement
from game.watcher.model.board.readings import Writes


class Grouping(Enum):
    """The rule that says which new writes belong to the same placement."""

    NONE = auto()  # each write is a separate placement
    ALIKE = auto()  # writes of the same value by the same line form one placement
    ALL = auto()  # all writes before the next call form one placement


class ChangePoint(NamedTuple):
    """A moment in the recording, and the line that caused a change at that moment."""

    moment: int
    line: int


class PlacementStack(NamedTuple):
    """The placements that are on the board, as a linked list with the newest first."""

    keys: frozenset[Hashable]  # the keys of the writes that form the newest placement
    placement: Placement
    below: "PlacementStack | None"

    def placements(self) -> list[Placement]:
        """Return all the placements, oldest first."""
        placements, each = [self.placement], self.below
        while each:
            placements.append(each.placement)
            each = each.below
        return placements[::-1]


class BoardStep(NamedTuple):
    """One placement or one undo in a student's search."""

    placing: bool  # False for an undo
    placement: Placement
    moment: int
    line: int
    standing: PlacementStack | None  # the placements on the board after this step


class StepTracker:
    """Builds the list of `steps` from the values that a variable has over time."""

    def __init__(self, grouping: Grouping) -> None:
        self.grouping = grouping
        self.steps: list[BoardStep] = []
        self._top: PlacementStack | None = None
        self._seen: Writes = {}
        self._new: Writes = {}  # new writes that are not yet part of a placement
        self._gone: set[Hashable] = set()  # the keys of removed writes that have no undo yet
        self._new_at = self._gone_at = ChangePoint(0, 0)

    def update(self, writes: Writes, where: ChangePoint, *, is_unwinding: bool = False) -> None:
        """Compare the variable's current `writes` with the previous ones, and add any new steps.

        `is_unwinding` means that a successful call is returning. Writes that disappear then are not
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
            if key in self._gone:  # the write was removed and then put back
                self._gone.remove(key)
                continue
            if self._new and not self._is_same_placement(write, where.line):
                self.end_placement()
            self._new_at = ChangePoint(where.moment, self._new_at.line if self._new else where.line)
            self._new[key] = write
        if added and self.grouping is Grouping.NONE:
            self.flush()

    def _is_same_placement(self, write: Placement, line: int) -> bool:
        """Return whether a new write belongs to the placement that is being collected."""
        alike = line == self._new_at.line and write.label == next(iter(self._new.values())).label
        return self.grouping is Grouping.ALL or (self.grouping is Grouping.ALIKE and alike)

    def end_placement(self) -> None:
        """Finish the current placement: add one step for all the new cells collected so far."""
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
        """Add an undo for each of the newest placements that is no longer in the variable."""
        while self._top and self._top.keys <= self._gone:
            self._pop(self._top)

    def flush(self) -> None:
        """Add the steps for all pending changes.

        To undo an older placement, first undo the newer placements, and then place them again.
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
