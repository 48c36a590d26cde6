"""Classes that put rectangles in pairs, so that a 180° turn leaves clues in the same cells.

A *tile* is a rectangle of the solution. The tiles themselves are not symmetric, or one half of the
solution would reveal the other half. Instead, each tile has a *partner*: a tile that it overlaps
when the board is turned by 180°. Their two clues go on opposite cells.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple, TypeAlias

from solvers.cells import Cell
from solvers.rectangula.board import Rect, cells_of, holds, overlap, spanning
from solvers.rectangula.generate.tiling import cut_into_tiles

Plan: TypeAlias = dict[Cell, Rect]  # a solved puzzle: each clue's cell, and its rectangle

MAX_JOINED_SIDE = 7  # the maximum side, in cells, of a rectangle made by joining two others


class Pair(NamedTuple):
    """Two rectangles whose clues are in opposite cells. The clue of `first` is on `cell`."""

    first: Rect
    second: Rect
    cell: Cell


class Pairing:
    """Places the clues of a puzzle with no symmetry: each rectangle is paired with itself.

    A clue may then be on any cell of its rectangle. The subclass `HalfTurn` adds the symmetry.
    """

    def __init__(self, rows: int, cols: int, rng: Random) -> None:
        self.rows, self.cols, self.rng = rows, cols, rng

    def opposite(self, cell: Cell) -> Cell:
        """Return the cell that must also have a clue if `cell` has one. Here, that is `cell`."""
        return cell

    def count_mirrored(self, plan: Plan) -> int:
        """Return how many clues equal the clue opposite them. With no symmetry, this is 0."""
        return 0

    def find_places(self, first: Rect, second: Rect) -> list[Cell]:
        """Return the cells of `first` whose opposite cell is in `second`: the places for a clue."""
        if first == second:
            return [cell for cell in cells_of(first) if cell == self.opposite(cell)]
        return [cell for cell in cells_of(first) if holds(second, self.opposite(cell))]

    def _make_pair(self, first: Rect, second: Rect) -> Pair:
        """Return the two tiles as a pair, with their clues in a random allowed place."""
        return Pair(first, second, self.rng.choice(self.find_places(first, second)))

    def make_plan(self) -> Plan | None:
        """Cut the board into rectangles, and put them in pairs. Return None if that fails."""
        tiles = _join_twos(cut_into_tiles(self.rows, self.cols, self.rng), self.rng)
        tile_at = {cell: tile for tile in tiles for cell in cells_of(tile)}
        opposite_tiles = {
            tile: {tile_at[self.opposite(c)] for c in cells_of(tile)} for tile in tiles
        }
        unpaired, pairs = dict.fromkeys(tiles), []
        while unpaired:  # Pair the tile with the fewest possible partners first.
            tile = min(unpaired, key=lambda each: len(opposite_tiles[each] & unpaired.keys()))
            free = [other for other in sorted(opposite_tiles[tile]) if other in unpaired]
            if partners := [other for other in free if self.find_places(tile, other)]:
                partner = max(partners, key=lambda other: len(self.find_places(tile, other)))
                pairs.append(self._make_pair(tile, partner))
                unpaired.pop(partner)
            elif not self._cut_a_partner_for(tile, pairs):
                return None
            unpaired.pop(tile, None)
        firsts = {pair.cell: pair.first for pair in pairs}
        return firsts | {self.opposite(pair.cell): pair.second for pair in pairs}

    def _cut_a_partner_for(self, tile: Rect, pairs: list[Pair]) -> bool:
        """Make a partner for `tile` by cutting an already paired tile in two.

        One part keeps the old partner, and the other part is paired with `tile`. Change `pairs` in
        place, and return whether such a cut was found.
        """
        ways = [
            (index, partner, keeps, takes)
            for index, pair in enumerate(pairs)
            for whole, partner in (pair[:2], pair[1::-1])
            if whole != partner and self._is_opposite(tile, whole)
            for keeps, takes in _find_cuts(whole)
            if self._is_opposite(partner, keeps) and self._is_opposite(tile, takes)
        ]
        if ways:
            index, partner, keeps, takes = max(ways, key=lambda way: min(way[2].area, way[3].area))
            pairs[index] = self._make_pair(partner, keeps)
            pairs.append(self._make_pair(tile, takes))
        return bool(ways)

    def _is_opposite(self, first: Rect, second: Rect) -> bool:
        """Return whether some cell of `first` is opposite a cell of `second`."""
        return overlap(first, spanning(*map(self.opposite, (second.corner, second.far_corner))))


class HalfTurn(Pairing):
    """Places the clues in pairs, so that a 180° turn moves each clue to the other's cell."""

    def opposite(self, cell: Cell) -> Cell:
        return self.rows - 1 - cell[0], self.cols - 1 - cell[1]

    def count_mirrored(self, plan: Plan) -> int:
        return sum(tile.area == plan[self.opposite(cell)].area for cell, tile in plan.items())


def _join_twos(tiles: list[Rect], rng: Random) -> list[Rect]:
    """Return the tiles, with each 2-cell tile joined to a neighbour where that is possible.

    The two tiles must make a rectangle with no side longer than MAX_JOINED_SIDE.
    """
    for two in [tile for tile in tiles if tile.area == 2]:
        joins = [
            (other, both)
            for other in (tiles if two in tiles else ())
            for both in [spanning(two.corner, two.far_corner, other.corner, other.far_corner)]
            if both.area == other.area + 2 and max(both.width, both.height) <= MAX_JOINED_SIDE
        ]
        if joins:
            other, both = rng.choice(joins)
            tiles = [*(tile for tile in tiles if tile not in (two, other)), both]
    return tiles


def _find_cuts(tile: Rect) -> Iterator[tuple[Rect, Rect]]:
    """Yield each way to cut a tile into two parts of at least two cells, in both orders."""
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
