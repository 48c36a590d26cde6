"""Finds each clue or cell with at most one possible rectangle left (constraint propagation)."""

from collections import deque
from collections.abc import Callable

from solvers.cells import Cell
from solvers.rectangula.fits.deductions import Deduction, apply_only_reach, apply_shared_cells
from solvers.rectangula.fits.options import Need, Options
from solvers.rectangula.fits.table import FitSet
from solvers.rectangula.fits.zone import ALL, Zone

CONFLICTS_KEPT = 100  # how many learned dead ends are remembered for each part of the board


class Propagator:
    """Finds forced moves and dead ends where the board has changed. It tries quick rules first."""

    def __init__(self, options: Options, must_cover: bool) -> None:
        self.options, self.table, self._must_cover = options, options.table, must_cover
        # For each zone's index, the sets of rectangles that `learn` remembered.
        self._conflicts: dict[int, deque[FitSet]] = {}
        # For each rule in use and each zone, the rectangles that were possible when it last ran.
        self._seen: dict[Callable[[Options, Zone, int], list[Deduction]], list[int]] = {}

        self._seen[apply_shared_cells] = [ALL] * len(self.table.zones)
        # The index of the zone that was checked last, and its result from `find_tight_corners`.
        self.last_corners: tuple[int, list[tuple[int, Cell, int]]] = -1, []

    def add_only_reach(self) -> None:
        """Start using `apply_only_reach`. Most small boards are solved sooner without it."""
        if self._must_cover and apply_only_reach not in self._seen:
            self._seen[apply_only_reach] = [ALL] * len(self.table.zones)
            self.options.changed.update(dict.fromkeys(reversed(range(len(self.table.zones)))))

    def learn(self, conflict: FitSet) -> None:
        """Remember that every solution needs one of the rectangles in `conflict`.

        Also remove each other rectangle that overlaps all of those that are still possible.
        """
        need: Need = self.table.zones[min(conflict)], 0, None, conflict
        self.options.rule_out(self.options.find_blocking_fits(conflict), need)
        for index in conflict:
            self._conflicts.setdefault(index, deque(maxlen=CONFLICTS_KEPT)).append(conflict)

    def restore(self, fits: FitSet) -> None:
        for seen in self._seen.values():
            for index, bits in fits.items():
                seen[index] |= bits

    def propagate(self) -> list[Need]:
        """Check one changed part of the board (`Zone`) for forced moves and dead ends.

        Return each `Need` (a set of rectangles, one of which must be used) that has at most one
        rectangle left. The zone stays in `options.changed` until nothing more is found in it.
        """
        options, table = self.options, self.table
        index, _ = options.changed.popitem()
        zone, alive = table.zones[index], options.alive[index]
        found: list[Need] = []
        for clue in zone.clues_without_a_choice(alive, options.placed[index]):
            found.append((zone, table.of_clue[clue], table.board.clues[clue], None))
        if not found and self._must_cover:
            corners = zone.find_tight_corners(options.free_floor[index], alive)
            self.last_corners = index, corners
            for count, cell, fits in corners:
                if count <= 1:
                    found.append((zone, fits, cell, None))
        if not found and self._conflicts:
            found = self._check_conflicts(zone)
        if not found:
            found = self._apply_rules(zone)
        if found:
            options.changed[index] = None
        return found

    def _check_conflicts(self, zone: Zone) -> list[Need]:
        alive, placed = self.options.alive, self.options.placed
        found: list[Need] = []
        for conflict in self._conflicts.get(zone.index, ()):
            left, where = 0, zone.index
            for index, bits in conflict.items():
                if living := bits & alive[index]:
                    left, where = left + living.bit_count(), index
                    if left > 1 or living & placed[index]:
                        break
            else:
                found.append((self.table.zones[where], conflict.get(where, 0), None, conflict))
        return found

    def _apply_rules(self, zone: Zone) -> list[Need]:
        """Remove rectangles with the first rule that finds any. Return [] except at a dead end."""
        options, index = self.options, zone.index
        changes_before = len(options.trail)
        for rule, seen in self._seen.items():
            changed = ALL if seen[index] == ALL else seen[index] & ~options.alive[index]
            seen[index] = options.alive[index]
            if not changed:
                continue
            for _, spot, need, left, kills in rule(options, zone, changed):
                if not left:
                    return [(zone, need[index], spot, None)]
                if victims := options.living(kills):
                    options.rule_out(victims, (zone, need[index], spot, None))
            if len(options.trail) > changes_before:
                options.changed[index] = None
                break
        return []
