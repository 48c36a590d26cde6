"""New puzzles whose clues stand in the same places after a half turn, as most published ones do.

The rectangles are not symmetric, or one half would give the other away. Instead each is paired with
one that its half-turned image overlaps, and their two clues stand on such a pair of cells.
"""

from collections.abc import Generator, Iterator
from random import Random
from typing import NamedTuple

from solvers.cells import Cell
from solvers.rectangula.board import Board, Clue, Rect, cells_of, holds, overlap
from solvers.rectangula.generator import check_request, reason_through, tiling
from solvers.rectangula.reasoning import Grade

PATIENCE = 40  # repairs in a row that settle no more clues, before the board is cut afresh
MOST_MIRRORED = 0.5  # the share of clues whose partner may have the same number


class Pair(NamedTuple):
    """Two tiles. The first one's clue is on `cell`, and the second one's is opposite."""

    first: Rect
    second: Rect
    cell: Cell


class Pairing:
    def __init__(self, rows: int, cols: int, rng: Random) -> None:
        self.rows, self.cols, self.rng = rows, cols, rng

    def opposite(self, cell: Cell) -> Cell:
        return self.rows - 1 - cell[0], self.cols - 1 - cell[1]

    def places(self, first: Rect, second: Rect) -> list[Cell]:
        """Where the first one's clue could stand. A tile pairs with itself only at the centre."""
        if first == second:
            return [cell for cell in cells_of(first) if cell == self.opposite(cell)]
        return [cell for cell in cells_of(first) if holds(second, self.opposite(cell))]

    def pair(self, first: Rect, second: Rect) -> Pair:
        return Pair(first, second, self.rng.choice(self.places(first, second)))

    def clues(self, pair: Pair) -> set[Clue]:
        (row, col), (far_row, far_col) = pair.cell, self.opposite(pair.cell)
        return {Clue(row, col, pair.first.area), Clue(far_row, far_col, pair.second.area)}

    def board(self, pairs: list[Pair]) -> Board:
        clues = sorted(clue for pair in pairs for clue in self.clues(pair))
        return Board(self.rows, self.cols, tuple(clues))

    def fresh(self) -> list[Pair] | None:
        """A new tiling in pairs, or None if some tile finds no partner."""
        tiles = tiling(self.rows, self.cols, self.rng)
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
        return pairs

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

    def stirred(self, pairs: list[Pair], suspects: list[Clue]) -> list[Pair]:
        """Change the pairs of a few of these clues."""
        pairs = list(pairs)
        for clue in self.rng.sample(suspects, 1 + len(suspects) // 16):
            index = next(n for n, pair in enumerate(pairs) if self._covers(pair, clue.cell))
            first, second, _ = pairs[index]
            if self.rng.random() < 0.5:
                pairs[index] = self.pair(first, second)
            else:
                self._recut(pairs, index)
        return pairs

    def _covers(self, pair: Pair, cell: Cell) -> bool:
        return holds(pair.first, cell) or holds(pair.second, cell)

    def _recut(self, pairs: list[Pair], index: int) -> None:
        """Change partners with another pair; or else cut both tiles, to make two pairs."""
        first, second, _ = pairs[index]
        if first == second:
            return
        swaps = [
            (other, one, two)
            for other, pair in enumerate(pairs)
            for one, two in (pair[:2], pair[1::-1])
            if other != index and one != two and self._face(first, one) and self._face(second, two)
        ]
        cuts = [
            (a, b, c, d)
            for a, c in _cuts(first)
            for b, d in _cuts(second)
            if self._face(a, b) and self._face(c, d)
        ]
        if swaps and (not cuts or self.rng.random() < 0.8):
            other, one, two = self.rng.choice(swaps)
            pairs[index], pairs[other] = self.pair(first, one), self.pair(second, two)
        elif cuts:
            a, b, c, d = self.rng.choice(cuts)
            pairs[index] = self.pair(a, b)
            pairs.append(self.pair(c, d))

    def _face(self, first: Rect, second: Rect) -> bool:
        row, col, width, height = second
        return overlap(
            first, Rect(self.rows - row - height, self.cols - col - width, width, height)
        )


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


def generate_symmetric(
    rows: int, cols: int, grade: Grade, rng: Random
) -> Generator[float | None, None, Board]:
    """As `generator.generate`."""
    check_request(rows, cols, grade)
    pairing = Pairing(rows, cols, rng)
    while True:
        yield None
        pairs = pairing.fresh()
        if pairs is None or _share_mirrored(pairs) > MOST_MIRRORED:
            continue
        best, suspects, fewest, idle = pairs, list[Clue](), rows * cols, 0
        while idle < PATIENCE:
            board = pairing.board(pairs)
            needed, stuck = yield from reason_through(board, grade)
            if not stuck and needed is grade and _share_mirrored(pairs) <= MOST_MIRRORED:
                return board
            idle = 0 if 0 < len(stuck) < fewest else idle + 1
            if len(stuck) <= fewest:
                best, suspects = pairs, stuck or list(board.clues)  # too easy: stir the whole board
                fewest = len(stuck) or fewest
            yield 1 - min(fewest, len(board.clues)) / len(board.clues)
            pairs = pairing.stirred(best, suspects)


def _share_mirrored(pairs: list[Pair]) -> float:
    return sum(pair.first.area == pair.second.area for pair in pairs) / len(pairs)
