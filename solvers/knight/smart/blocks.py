"""Plans a tour of a large board, which is cut into blocks of about 6 x 6 squares.

The knight covers one block after another, and the blocks form a loop. Even thousands of blocks have
only a few dozen kinds. The search finds one path for each kind, and then copies that path.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import pairwise, product
from random import Random
from typing import NamedTuple, TypeAlias

from solvers.cells import Cell
from solvers.knight.rules import TourSpec
from solvers.knight.smart.walk import Leg, make_jump_test, sort_towards

BLOCK_SIDE = 6

Block: TypeAlias = tuple[range, range]


class Crossing(NamedTuple):
    """A part of a tour that covers `block`, and ends one jump away from the block `following`."""

    block: Block
    following: Block

    def make_key(self, head: Cell) -> tuple[int, ...]:
        """Return a key. If two crossings have equal keys, one can copy the path of the other."""
        (rows, cols), (next_rows, next_cols) = self
        top, left = rows.start, cols.start
        sizes = len(rows), len(cols), len(next_rows), len(next_cols)
        return *sizes, next_rows.start - top, next_cols.start - left, head[0] - top, head[1] - left

    def make_leg(self, spec: TourSpec, used: Collection[Cell] = ()) -> Leg:
        squares = [square for square in product(*self.block) if square not in used]
        sort_towards(squares, _centre(self.following))
        return Leg(squares, _make_border_test(spec, self.following))


def plan_blocks(
    spec: TourSpec, start: Cell, rng: Random
) -> tuple[list[Cell], Iterator[Leg | Crossing]]:
    """Plan a tour block by block. Return the squares reserved for its end, and its parts."""
    loop = _list_blocks(spec)
    if rng.random() < 0.5:
        loop.reverse()
    first = next(index for index, block in enumerate(loop) if _is_inside(block, start))
    loop = loop[first:] + loop[:first]

    way_home: list[Cell] = []
    while spec.closed and not _make_border_test(spec, loop[-1])(tip := (way_home or [start])[-1]):
        onward = [square for square in spec.jumps(tip) if _is_inside(loop[0], square)]
        rng.shuffle(onward)
        way_home.append(min(onward[:4], key=lambda square: _gap(loop[-1], square)))
        if way_home[-1] in (start, *way_home[:-1]):
            way_home = []

    def make_legs() -> Iterator[Leg | Crossing]:
        yield Crossing(loop[0], loop[1]).make_leg(spec, used={start, *way_home})
        yield from map(Crossing, loop[1:], loop[2:])
        squares = list(product(*loop[-1]))
        sort_towards(squares, _centre(loop[0]))
        yield Leg(squares, make_jump_test(spec, (way_home or [start])[-1]) if spec.closed else None)

    return way_home, make_legs()


def _list_blocks(spec: TourSpec) -> list[Block]:
    """List the blocks in visiting order: row by row in a zigzag, then up the first column."""
    bands = _cut(spec.rows, spec.rows // (2 * BLOCK_SIDE) * 2)
    columns = _cut(spec.cols, spec.cols // BLOCK_SIDE)
    loop: list[Block] = []
    for index, band in enumerate(bands):
        loop += [(band, column) for column in (columns[:0:-1] if index % 2 else columns[1:])]
    return loop + [(band, columns[0]) for band in reversed(bands)]


def _cut(length: int, parts: int) -> list[range]:
    """Cut `length` into ranges that start at even numbers, so all blocks start on one colour."""
    edges = [2 * (length // 2 * part // parts) for part in range(parts)] + [length]
    return [range(begin, end) for begin, end in pairwise(edges)]


def _is_inside(block: Block, square: Cell) -> bool:
    return square[0] in block[0] and square[1] in block[1]


def _centre(block: Block) -> tuple[float, float]:
    return (block[0][0] + block[0][-1]) / 2, (block[1][0] + block[1][-1]) / 2


def _gap(block: Block, square: Cell) -> int:
    return sum(max(span[0] - at, at - span[-1], 0) for span, at in zip(block, square, strict=True))


def _make_border_test(spec: TourSpec, block: Block) -> Callable[[Cell], bool]:
    """Return a test for the squares next to the block from which the knight can jump into it."""
    return lambda square: (
        _gap(block, square) == 1 and any(_is_inside(block, jump) for jump in spec.jumps(square))
    )
