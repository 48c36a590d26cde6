"""All the rectangles that the clues could have (*fits*), grouped by part of the board (*zone*).

Zones let the code look only at nearby fits. A small board is one zone. A fit that crosses a border
is in each zone that it touches, with a different number in each. Those copies are its *twins*.

The *core* of a set of fits is the cells that all of them have. A rectangle that overlaps the core
overlaps them all.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import TypeAlias

from solvers.cells import Cell
from solvers.pauses import allow_pause
from solvers.rectangula.board import Board, Bounds, Rect
from solvers.rectangula.fits.listing import Packed, filter_by_notes, find_fits, unpack_fits
from solvers.rectangula.fits.zone import Zone, members

# A set of rectangles: each zone's index maps to an integer with a bit for each rectangle.
FitSet: TypeAlias = dict[int, int]
Fit: TypeAlias = tuple[Zone, int]  # one possible rectangle: a zone, and its number in that zone

MAX_CLUES_IN_ONE_ZONE = 300
CLUES_PER_ZONE = 100
# A zone's side is at least this many times the side of an average rectangle, so that most
# rectangles cross no border.
MIN_SIDE_IN_FITS = 4


class FitTable:
    """Every rectangle that a clue could have, indexed by clue and by position. It never changes."""

    def __init__(self, board: Board, fits_of: list[list[Packed]]) -> None:
        self.board = board
        down, across = _count_zones(board, fits_of)
        self._across = across
        self._zone_row_of = [row * down // board.rows for row in range(board.rows)]
        self._zone_col_of = [col * across // board.cols for col in range(board.cols)]
        places = product(_spans(board.rows, down), _spans(board.cols, across))
        self.zones = [
            Zone(index, Rect(top, left, right - left, bottom - top))
            for index, ((top, bottom), (left, right)) in enumerate(places)
        ]
        self.home: list[Zone] = []  # for each clue's index, the zone that contains the clue
        self.of_clue: list[int] = []  # for each clue's index, its rectangles, as bits in `home`

    @classmethod
    def build(
        cls, board: Board, drawn: Sequence[Rect] = (), notes: Sequence[Rect] = ()
    ) -> "FitTable":
        fits_of = find_fits(board, drawn)
        if notes:
            fits_of = filter_by_notes(notes, fits_of)
        table = cls(board, fits_of)
        if len(table.zones) == 1:
            table.home = table.zones * len(fits_of)
            table.of_clue = table.zones[0].add_clues(range(len(fits_of)), fits_of)
        else:
            table._share_out(fits_of)
        for zone in table.zones:
            allow_pause()
            zone.index_by_place(board.rows, board.cols)
        return table

    def _share_out(self, fits_of: list[list[Packed]]) -> None:
        self.home = [self.zone_at(clue.cell) for clue in self.board.clues]
        self.of_clue = [0] * len(fits_of)
        clues_in: list[list[int]] = [[] for _ in self.zones]
        for clue, zone in enumerate(self.home):
            clues_in[zone.index].append(clue)
        for zone, clues in zip(self.zones, clues_in, strict=True):
            for clue, fits in zip(clues, zone.add_clues(clues, fits_of), strict=True):
                self.of_clue[clue] = fits
        for zone in self.zones:
            allow_pause()
            top, left, width, height = zone.area
            bottom, right = top + height, left + width
            for number in range(zone.flags.bit_length()):
                row, col, wide, high = unpack_fits(zone.fits[number])
                if wide and (row < top or col < left or row + high > bottom or col + wide > right):
                    self._send_visitors(zone, number)

    def _send_visitors(self, home: Zone, number: int) -> None:
        clue, rect = home.owner[number], unpack_fits(home.fits[number])
        twins = [
            (zone.index, number if zone is home else zone.add_visitor(clue, home.fits[number]))
            for zone in self.zones_under(rect)
        ]
        for index, number_there in twins:
            self.zones[index].twins[number_there] = twins

    def zone_at(self, cell: Cell) -> Zone:
        row, col = cell
        return self.zones[self._zone_row_of[row] * self._across + self._zone_col_of[col]]

    def zones_under(self, rect: Bounds) -> list[Zone]:
        if len(self.zones) == 1:
            return self.zones
        top, left, width, height = rect
        # A `rect` from `core` may have a width or height of 0 or less. A rectangle that overlaps it
        # then crosses its first column or row, so use a size of at least 1.
        bands = range(self._zone_row_of[top], self._zone_row_of[top + max(height, 1) - 1] + 1)
        lanes = range(self._zone_col_of[left], self._zone_col_of[left + max(width, 1) - 1] + 1)
        return [self.zones[band * self._across + lane] for band in bands for lane in lanes]

    def find(self, rect: Rect) -> Fit | None:
        """Return the zone and number of `rect`, or None if no clue could have that rectangle."""
        if not self.board.has_on_it(rect):
            return None
        zone = self.zone_at(rect.corner)
        holding = zone.covering(rect.corner) & zone.covering(rect.far_corner)
        return next(((zone, n) for n in members(holding) if zone.rect(n) == rect), None)

    def fits_of(self, clue: int) -> FitSet:
        return {self.home[clue].index: self.of_clue[clue]}

    def covering(self, cell: Cell) -> FitSet:
        zone = self.zone_at(cell)
        return {zone.index: zone.covering(cell)}

    def overlapping(self, rect: Bounds) -> FitSet:
        return {zone.index: zone.overlapping(rect) for zone in self.zones_under(rect)}

    def find_fits_against(self, note: Rect) -> FitSet:
        """Return the rectangles that cover some of the cells of `note`, but not all of them."""
        return {
            zone.index: zone.overlapping(note)
            & ~(zone.covering(note.corner) & zone.covering(note.far_corner))
            for zone in self.zones_under(note)
        }

    def core(self, fits: FitSet) -> Bounds:
        """Return the rectangle of cells that all the rectangles in `fits` cover.

        If they share no cell, the width or height is 0 or less. `overlapping` still accepts that.
        """
        edges = [self.zones[index].inner_edges(bits) for index, bits in fits.items()]
        top, left, bottom, right = edges[0]
        for other_top, other_left, other_bottom, other_right in edges[1:]:
            top, left = max(top, other_top), max(left, other_left)
            bottom, right = min(bottom, other_bottom), min(right, other_right)
        return top, left, right - left, bottom - top

    def box_around(self, fits: FitSet) -> Bounds:
        edges = [self.zones[index].outer_edges(bits) for index, bits in fits.items() if bits]
        tops, lefts, bottoms, rights = zip(*edges, strict=True)
        return min(tops), min(lefts), max(rights) - min(lefts), max(bottoms) - min(tops)

    def with_twins(self, fits: FitSet) -> FitSet:
        """Return the rectangles in `fits`, together with their copies in other zones."""
        if len(self.zones) == 1:
            return fits
        whole = dict(fits)
        for index, bits in fits.items():
            zone = self.zones[index]
            for number in members(bits & zone.shared):
                for other, number_there in zone.twins[number]:
                    whole[other] = whole.get(other, 0) | (1 << number_there)
        return whole

    def each(self, fits: FitSet) -> Iterator[Fit]:
        """Yield each rectangle in `fits` once, even if it has copies in several zones."""
        seen = set()
        for index, bits in fits.items():
            zone = self.zones[index]
            for number in members(bits):
                if zone.rect(number) not in seen:
                    seen.add(zone.rect(number))
                    yield zone, number


def common(some: FitSet, others: FitSet) -> FitSet:
    return {index: both for index, bits in some.items() if (both := bits & others.get(index, 0))}


def without(some: FitSet, others: FitSet) -> FitSet:
    return {index: rest for index, bits in some.items() if (rest := bits & ~others.get(index, 0))}


def join_sets(some: FitSet, others: FitSet) -> FitSet:
    return some | {index: bits | some.get(index, 0) for index, bits in others.items()}


def add_to(some: FitSet, others: FitSet) -> None:
    for index, bits in others.items():
        some[index] = some.get(index, 0) | bits


def size(fits: FitSet) -> int:
    """Count the rectangles in `fits`. One that is in several zones counts once for each zone."""
    return sum([bits.bit_count() for bits in fits.values()])


def _count_zones(board: Board, fits_of: list[list[Packed]]) -> tuple[int, int]:
    """Choose how many zones there are down the board, and how many across."""
    if len(fits_of) <= MAX_CLUES_IN_ONE_ZONE:
        return 1, 1
    sample = [unpack_fits(fit) for fits in fits_of[::7] for fit in fits] or [(0, 0, 1, 1)]
    usual_side = sum(width + height for _, _, width, height in sample) / len(sample) / 2
    side = max(math.sqrt(board.area * CLUES_PER_ZONE / len(fits_of)), MIN_SIDE_IN_FITS * usual_side)
    return max(1, round(board.rows / side)), max(1, round(board.cols / side))


def _spans(length: int, parts: int) -> Iterable[tuple[int, int]]:
    return pairwise(math.ceil(length * part / parts) for part in range(parts + 1))
