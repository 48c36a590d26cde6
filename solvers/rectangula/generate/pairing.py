"""Tiles in pairs, so that their clues stand in the same places after a half turn.

The rectangles are not symmetric, or one half would give the other away. Instead each is paired with
one that its half-turned image overlaps, and their two clues stand on such a pair of cells.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple, TypeAlias

from solvers.cells import Cell
from solvers.rectangula.board import Rect, cells_of, holds, overlap, spanning
from solvers.rectangula.generate.tiling import tiling

Plan: TypeAlias = dict[Cell, Rect]  # the place of each clue, and its tile

LONGEST_JOINED = 7


class Pair(NamedTuple):
    """Two tiles. The first one's clue is on `cell`, and the second one's is opposite."""

    first: Rect
    second: Rect
    cell: Cell


class Pairing:
    """Each tile is its own partner, so the clues may stand anywhere."""

    def __init__(self, rows: int, cols: int, rng: Random) -> None:
        self.rows, self.cols, self.rng = rows, cols, rng

    def opposite(self, cell: Cell) -> Cell:
        """Where the partner of a clue stands."""
        return cell

    def mirrored(self, plan: Plan) -> int:
        """How many clues give their partner's number away."""
        return 0

    def places(self, first: Rect, second: Rect) -> list[Cell]:
        """Where the first one's clue could stand."""
        if first == second:
            return [cell for cell in cells_of(first) if cell == self.opposite(cell)]
        return [cell for cell in cells_of(first) if holds(second, self.opposite(cell))]

    def pair(self, first: Rect, second: Rect) -> Pair:
        return Pair(first, second, self.rng.choice(self.places(first, second)))

    def plan(self, pairs: list[Pair]) -> Plan:
        near = {pair.cell: pair.first for pair in pairs}
        return near | {self.opposite(pair.cell): pair.second for pair in pairs}

    def fresh(self) -> Plan | None:
        """A new tiling in pairs, or None if some tile finds no partner."""
        tiles = _with_fewer_twos(tiling(self.rows, self.cols, self.rng), self.rng)
        tile_at = {cell: tile for tile in tiles for cell in cells_of(tile)}
        faced = {tile: {tile_at[self.opposite(c)] for c in cells_of(tile)} for tile in tiles}
        single, pairs = dict.fromkeys(tiles), []
        while single:  # the tile with the least choice goes first
            tile = min(single, key=lambda each: len(faced[each] & single.keys()))
            free = [other for other in sorted(faced[tile]) if other in single]
            if partners := [other for other in free if self.places(tile, other)]:
                partner = max(partners, key=lambda other: len(self.places(tile, other)))
                pairs.append(self.pair(tile, partner))
                single.pop(partner)
            elif not self._cut_a_partner_for(tile, pairs):
                return None
            single.pop(tile, None)
        return self.plan(pairs)

    def _cut_a_partner_for(self, tile: Rect, pairs: list[Pair]) -> bool:
        """Cut a paired tile in two: one part keeps its partner, and the other takes this tile."""
        ways = [
            (index, partner, keeps, takes)
            for index, pair in enumerate(pairs)
            for whole, partner in (pair[:2], pair[1::-1])
            if whole != partner and self._face(tile, whole)
            for keeps, takes in _cuts(whole)
            if self._face(partner, keeps) and self._face(tile, takes)
        ]
        if ways:
            index, partner, keeps, takes = max(ways, key=lambda way: min(way[2].area, way[3].area))
            pairs[index] = self.pair(partner, keeps)
            pairs.append(self.pair(tile, takes))
        return bool(ways)

    def _face(self, first: Rect, second: Rect) -> bool:
        return overlap(first, spanning(*map(self.opposite, (second.corner, second.far_corner))))


class HalfTurn(Pairing):
    """A clue's partner stands where a half turn of the board would take it."""

    def opposite(self, cell: Cell) -> Cell:
        return self.rows - 1 - cell[0], self.cols - 1 - cell[1]

    def mirrored(self, plan: Plan) -> int:
        return sum(tile.area == plan[self.opposite(cell)].area for cell, tile in plan.items())


def _with_fewer_twos(tiles: list[Rect], rng: Random) -> list[Rect]:
    """Join each tile of two cells to a neighbour, if they make a rectangle that is not too long."""
    for two in [tile for tile in tiles if tile.area == 2]:
        joins = [
            (other, both)
            for other in (tiles if two in tiles else ())
            for both in [spanning(two.corner, two.far_corner, other.corner, other.far_corner)]
            if both.area == other.area + 2 and max(both.width, both.height) <= LONGEST_JOINED
        ]
        if joins:
            other, both = rng.choice(joins)
            tiles = [*(tile for tile in tiles if tile not in (two, other)), both]
    return tiles


def _cuts(tile: Rect) -> Iterator[tuple[Rect, Rect]]:
    """Into two parts of more than one cell, in either order."""
    row, col, width, height = tile
    across = [
        (Rect(row, col, width, n), Rect(row + n, col, width, height - n)) for n in range(height)
    ]
    down = [
        (Rect(row, col, n, height), Rect(row, col + n, width - n, height)) for n in range(width)
    ]
    for one, other in across + down:
        if min(one.area, other.area) > 1:
            yield from ((one, other), (other, one))
