"""A large board is toured block by block, round a loop of blocks.

Only a few dozen blocks differ, even among thousands. So the path through each is remembered.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import pairwise, product
from random import Random
from typing import NamedTuple, TypeAlias

from solvers.cells import Cell
from solvers.knight.rules import TourSpec
from solvers.knight.smart.walk import Leg, beside, sort_towards

BLOCK_SIDE = 6

Block: TypeAlias = tuple[range, range]


class Crossing(NamedTuple):
    """A leg that covers a block, and ends a jump away from the following one."""

    block: Block
    following: Block

    def pattern(self, head: Cell) -> tuple[int, ...]:
        """Crossings with the same pattern have the same paths, counted from their corners."""
        (rows, cols), (next_rows, next_cols) = self
        top, left = rows.start, cols.start
        sizes = len(rows), len(cols), len(next_rows), len(next_cols)
        return *sizes, next_rows.start - top, next_cols.start - left, head[0] - top, head[1] - left

    def leg(self, spec: TourSpec, used: Collection[Cell] = ()) -> Leg:
        squares = [square for square in product(*self.block) if square not in used]
        sort_towards(squares, _centre(self.following))
        return Leg(squares, _borders(spec, self.following))


def round_the_blocks(
    spec: TourSpec, start: Cell, rng: Random
) -> tuple[list[Cell], Iterator[Leg | Crossing]]:
    """A plan's way home, and its legs."""
    loop = _loop_of_blocks(spec)
    if rng.random() < 0.5:
        loop.reverse()
    first = next(index for index, block in enumerate(loop) if _inside(block, start))
    loop = loop[first:] + loop[:first]

    way_home: list[Cell] = []
    while spec.closed and not _borders(spec, loop[-1])(tip := (way_home or [start])[-1]):
        onward = [square for square in spec.jumps(tip) if _inside(loop[0], square)]
        rng.shuffle(onward)
        way_home.append(min(onward[:4], key=lambda square: _gap(loop[-1], square)))
        if way_home[-1] in (start, *way_home[:-1]):
            way_home = []

    def legs() -> Iterator[Leg | Crossing]:
        yield Crossing(loop[0], loop[1]).leg(spec, used={start, *way_home})
        yield from map(Crossing, loop[1:], loop[2:])
        squares = list(product(*loop[-1]))
        sort_towards(squares, _centre(loop[0]))
        yield Leg(squares, beside(spec, (way_home or [start])[-1]) if spec.closed else None)

    return way_home, legs()


def _loop_of_blocks(spec: TourSpec) -> list[Block]:
    """Snake down through all the columns of blocks but the first, and come back up that one."""
    bands = _cut(spec.rows, spec.rows // (2 * BLOCK_SIDE) * 2)
    columns = _cut(spec.cols, spec.cols // BLOCK_SIDE)
    loop: list[Block] = []
    for index, band in enumerate(bands):
        loop += [(band, column) for column in (columns[:0:-1] if index % 2 else columns[1:])]
    return loop + [(band, columns[0]) for band in reversed(bands)]


def _cut(length: int, parts: int) -> list[range]:
    """Even lengths but for the last, so that every block can be entered on the start's colour."""
    edges = [2 * (length // 2 * part // parts) for part in range(parts)] + [length]
    return [range(begin, end) for begin, end in pairwise(edges)]


def _inside(block: Block, square: Cell) -> bool:
    return square[0] in block[0] and square[1] in block[1]


def _centre(block: Block) -> tuple[float, float]:
    return (block[0][0] + block[0][-1]) / 2, (block[1][0] + block[1][-1]) / 2


def _gap(block: Block, square: Cell) -> int:
    return sum(max(span[0] - at, at - span[-1], 0) for span, at in zip(block, square, strict=True))


def _borders(spec: TourSpec, block: Block) -> Callable[[Cell], bool]:
    """True of the squares along the block's side from which the knight can jump into it."""
    return lambda square: (
        _gap(block, square) == 1 and any(_inside(block, jump) for jump in spec.jumps(square))
    )
