"""Chooses where the smart search guesses, and what it tries first. This affects only speed."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from solvers.cells import Cell
from solvers.rectangula.board import UNKNOWN, Bounds, Rect, Spot
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.zone import Zone, members

# If a clue that caused dead ends has more possible rectangles than this, it is better to guess at a
# corner of the uncovered area.
MAX_SUSPECT_FITS = 10

BLAME_GROWTH = 1.05  # each dead end has this many times the weight of the one before


class NextGuess(NamedTuple):
    """The rectangle to try next, its clue or cell (`spot`), and the number of choices there."""

    zone: Zone
    number: int
    spot: Spot
    out_of: int

    @property
    def rect(self) -> Rect:
        return Rect(*self.zone.rect(self.number))


class Chooser:
    """Chooses each guess. It prefers the clues that caused recent dead ends."""

    def __init__(self, options: Options, must_cover: bool, avoid: Iterable[Rect]) -> None:
        self.options, self.table, self._must_cover = options, options.table, must_cover
        self.favourite: dict[int, Bounds] = {}  # for each clue, the rectangle to try first
        self._avoid: set[Bounds] = set(avoid)
        self._blame: dict[int, float] = {}  # how much each clue caused recent dead ends
        self._next_blame = 1.0
        self._first_open = 0  # the zones before this index need no more rectangles

    def choose(self, last_corners: tuple[int, list[tuple[int, Cell, int]]]) -> NextGuess | None:
        """Return the next guess, or None if the board is solved."""
        looked_at, corners = last_corners
        toss_up = looked_at == self._first_open and any(count == 2 for count, _, _ in corners)
        wanted = self._find_most_blamed() if self._blame and not toss_up else None
        wanted = wanted or self._find_tightest(looked_at, corners)
        if wanted is None:
            return None
        zone, fits, spot = wanted
        left = fits & self.options.alive[zone.index]
        return NextGuess(
            zone, min(members(left), key=partial(self._rate_fit, zone)), spot, left.bit_count()
        )

    def record_undo(self, zone: Zone, number: int, blamed: bool) -> None:
        """Remember an undone rectangle, to try it first next time: most undone ones were right."""
        clue, rect = zone.owner[number], zone.rect(number)
        self.favourite[clue] = rect
        if self._first_open:
            self._first_open = min(self._first_open, self.table.zones_under(rect)[0].index)
        if blamed:
            self._blame[clue] = self._blame.get(clue, 0) + self._next_blame

    def record_dead_end(self) -> None:
        self._next_blame *= BLAME_GROWTH
        if self._next_blame > 20:  # keep the numbers small, and forget old dead ends
            scale, self._next_blame = self._next_blame, 1.0
            self._blame = {clue: old / scale for clue, old in self._blame.items() if old > 0.02}

    def clear_blame(self) -> None:
        self._blame.clear()

    def _find_most_blamed(self) -> tuple[Zone, int, Spot] | None:
        table, options, suspects = self.table, self.options, []
        for clue, blame in self._blame.items():
            index, fits = table.home[clue].index, table.of_clue[clue]
            if not fits & options.placed[index]:
                count = (fits & options.alive[index]).bit_count()
                if count <= MAX_SUSPECT_FITS or not self._must_cover:
                    suspects.append((blame / count, clue))
        return self._get_need(max(suspects)[1]) if suspects else None

    def _find_tightest(
        self, looked_at: int, corners: list[tuple[int, Cell, int]]
    ) -> tuple[Zone, int, Spot] | None:
        options = self.options
        while self._first_open < len(self.table.zones):
            zone = self.table.zones[self._first_open]
            alive = options.alive[zone.index]
            if not self._must_cover:
                clue = zone.find_tightest_clue(alive, options.placed[zone.index])
                if clue is not None:
                    return self._get_need(clue)
            else:
                found = corners
                if zone.index != looked_at:
                    found = zone.find_tight_corners(options.free_floor[zone.index], alive)
                if found:
                    _, cell, fits = found[0]
                    return zone, fits, cell
            self._first_open += 1
        return None

    def _get_need(self, clue: int) -> tuple[Zone, int, Spot]:
        return self.table.home[clue], self.table.of_clue[clue], self.table.board.clues[clue]

    def _rate_fit(self, zone: Zone, number: int) -> tuple[int, int]:
        """Return a sort key that puts the clue's rectangle in `self.favourite` first.

        Next is the rectangle that overlaps the fewest others. For a "?" clue, the largest is next.
        """
        clue, rect = zone.owner[number], zone.rect(number)
        if rect in self._avoid:
            return 3, 0
        if self.favourite.get(clue) == rect:
            return 0, 0
        if self.table.board.clues[clue].area == UNKNOWN:
            return 2, -Rect(*rect).area
        return 1, (zone.overlapping(rect) & self.options.alive[zone.index]).bit_count()
