"""The rectangles that are still possible during a search or a hint. The code uses these words:

fit     a rectangle that a clue could have
alive   a fit is alive (or living) if it is placed, or is still possible; otherwise it is dead
kill    to record that a fit is impossible
need    a set of fits of which every solution uses one, such as all the fits of one clue, or all
        the fits over a cell that must be covered
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from solvers.rectangula.board import Bounds, Rect, Spot, shared_part
from solvers.rectangula.fits.table import FitSet, FitTable, without
from solvers.rectangula.fits.zone import Zone, only

# A set of rectangles, one of which must be in the solution. The items are: a zone, the set's
# rectangles in that zone, their clue or cell, and (if the set was learned from a dead end) the
# set's rectangles in all zones.
Need: TypeAlias = tuple[Zone, int, Spot | None, FitSet | None]
# One change that can be undone. The items are: the rectangles that it made impossible, the `Need`
# that forced it, and the zone and number of the rectangle that it placed, if any.
Change: TypeAlias = tuple[FitSet, Need | None, Zone | None, int]


def all_fits_of(need: Need) -> FitSet:
    zone, fits, _, conflict = need
    return {zone.index: fits} if conflict is None else conflict


class Options:
    """The rectangles that are placed or still possible. `trail` lists the changes, for undo."""

    def __init__(self, table: FitTable) -> None:
        self.table = table
        zones = table.zones
        self.alive = [zone.everything for zone in zones]
        self.placed = [0] * len(zones)
        self.ruled_out = [0] * len(zones)  # the rectangles removed by reasoning, not by an overlap
        self.free_floor = [zone.floor_of(zone.area) for zone in zones]
        # The indexes of the zones that have lost a possible rectangle since they were last checked.
        self.changed: dict[int, None] = dict.fromkeys(reversed(range(len(zones))))
        self.trail: list[Change] = []

    def living(self, fits: FitSet) -> FitSet:
        alive = self.alive
        return {index: left for index, bits in fits.items() if (left := bits & alive[index])}

    def dead(self, fits: FitSet) -> FitSet:
        alive = self.alive
        return {index: gone for index, bits in fits.items() if (gone := bits & ~alive[index])}

    def draw(self, drawn: Sequence[Rect]) -> bool:
        """Place a player's rectangles. Return False if one of them breaks a rule."""
        for rect in drawn:
            fit = self.table.find(rect)
            if fit is None:
                return False
            zone, number = fit
            if not self.alive[zone.index] & ~self.placed[zone.index] & only(number):
                return False
            self.place(zone, number)
        return True

    def copy(self) -> "Options":
        """Return a copy that has the same rectangles, but no list of changes to undo."""
        other = Options(self.table)
        other.alive, other.placed = self.alive.copy(), self.placed.copy()
        other.ruled_out, other.free_floor = self.ruled_out.copy(), self.free_floor.copy()
        return other

    def place(self, zone: Zone, number: int) -> None:
        """Place rectangle `number` of `zone` as a free choice, which no rule forced."""
        self.force([(zone, only(number), None, None)])
        self.trail[-1] = self.last_kills, None, zone, number

    def force(self, needs: Iterable[Need]) -> Need | None:
        """Place the only rectangle that is left in each set in `needs`.

        If a set has no rectangle left, stop and return that set. Otherwise return None.
        """
        alive, placed, trail = self.alive, self.placed, self.trail
        for need in needs:
            zone, fits, _, _ = need
            index = zone.index
            if fits & placed[index]:
                continue
            fit = fits & alive[index]
            if not fit:
                return need
            number = fit.bit_length() - 1
            overlapping, floor = zone.find_rivals_and_floor(number)
            touched = alive[index] & overlapping
            if touched & zone.shared:
                kills = self._find_rivals_across_borders(zone, number)
                self._kill(kills)
                self._toggle(zone, number)
            else:  # the usual case does the work of `_kill` and `_toggle` here, for speed
                kills = {index: touched ^ fit}
                alive[index] ^= touched ^ fit
                self.changed[index] = None
                placed[index] |= fit
                self.free_floor[index] ^= floor
            trail.append((kills, need, zone, number))
        return None

    def rectangles(self) -> list[Bounds]:
        """List the rectangles that are placed, in the order of placing."""
        return [zone.rect(number) for _, _, zone, number in self.trail if zone]

    @property
    def last_kills(self) -> FitSet:
        kills, _, _, _ = self.trail[-1]
        return kills

    def find_blocking_fits(self, need: FitSet) -> FitSet:
        """Return the other possible rectangles that overlap every possible rectangle in `need`."""
        living = self.living(need)

        victims = self.living(self.table.overlapping(self.table.core(living)))
        return without(victims, self.table.with_twins(living)) if victims else victims

    def rule_out(self, victims: FitSet, need: Need | None = None) -> FitSet:
        kills = self.table.with_twins(victims)
        self._kill(kills)
        for index, bits in kills.items():
            self.ruled_out[index] |= bits
        self.trail.append((kills, need, None, 0))
        return kills

    def take_back(self) -> Change:
        kills, _, zone, number = change = self.trail.pop()
        for index, bits in kills.items():
            self.alive[index] |= bits
            if zone is None:
                self.ruled_out[index] ^= bits
        if zone:
            self._toggle(zone, number)
        return change

    def trace_back(self, conflict: FitSet, kills: FitSet, need: Need | None) -> bool:
        """Return whether the change that was just undone had removed any rectangle of `conflict`.

        `kills` is what that change removed. If `need` forced the change, also update `conflict`:
        replace those rectangles with the impossible rectangles of `need`, which were the real
        cause.
        """
        for index, bits in kills.items():
            if bits & conflict.get(index, 0):
                break
        else:
            return False
        if need is not None:
            for index, bits in kills.items():
                if rest := conflict.pop(index, 0) & ~bits:
                    conflict[index] = rest
            for index, bits in all_fits_of(need).items():
                if dead := bits & ~self.alive[index]:
                    conflict[index] = conflict.get(index, 0) | dead
        return True

    def _find_rivals_across_borders(self, zone: Zone, number: int) -> FitSet:
        rivals = self.living(self.table.overlapping(zone.rect(number)))
        for index, twin in zone.twins.get(number) or [(zone.index, number)]:
            rivals[index] ^= only(twin)
        return self.table.with_twins(rivals)

    def _kill(self, kills: FitSet) -> None:
        for index, bits in kills.items():
            self.alive[index] ^= bits
            self.changed[index] = None

    def _toggle(self, home: Zone, number: int) -> None:
        """Place a rectangle in every zone that it touches. If it is already placed, remove it."""
        rect = home.rect(number)
        if number not in home.twins:
            self.placed[home.index] ^= only(number)
            self.free_floor[home.index] ^= home.floor_of(rect)
            return
        for index, twin in home.twins[number]:
            zone = self.table.zones[index]
            self.placed[index] ^= only(twin)
            self.free_floor[index] ^= zone.floor_of(shared_part(zone.area, Rect(*rect)))
