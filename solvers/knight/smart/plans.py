"""Plans for a tour. A plan cuts the board into parts (*legs*), which are covered one at a time.

A plan only limits where the search looks. If a plan fails, another is made at random. The kind of
plan depends on the size of the board:

small    one leg, from the edge inwards; also tried first from 12 x 12 to 100 x 100
thin     a zigzag (*trail*) to the nearer end, then one leg (*sweep*) over all the other squares
4 wide   two sweeps, one in each direction, each over half of the squares
large    one block of squares after another, around a loop of blocks
"""

import math
from collections.abc import Callable, Iterable
from itertools import chain, compress, cycle, product, tee
from random import Random
from typing import NamedTuple

from solvers.cells import Cell
from solvers.knight.rules import TourSpec, colour
from solvers.knight.smart.blocks import BLOCK_SIDE, Crossing, plan_blocks
from solvers.knight.smart.walk import Leg, make_jump_test, sort_towards

SMALL_SIDE = 12
SCREEN_SIDE = 100
SWEEPS_TRIED = 4  # how many plans go from the edge inwards, before the board is cut into blocks
PATTERN_LINES = 4  # on a thin board, a zigzag of jumps repeats after this many rows or columns
# On a thin board, the knight stays within this many rows or columns of the first unvisited square.
SWEEP_LINES = 7


class Plan(NamedTuple):
    """The parts of a tour (`Leg`s) in order, and the squares that are reserved for its end."""

    way_home: list[Cell]  # the last squares of a closed tour, from the last one backwards
    legs: Iterable[Leg | Crossing]


def make_plan(spec: TourSpec, start: Cell, attempt: int, rng: Random) -> Plan:
    short, long = sorted((spec.rows, spec.cols))
    if 2 * BLOCK_SIDE <= short <= long <= SCREEN_SIDE and attempt <= SWEEPS_TRIED:
        return _plan_from_the_rim(spec, start, rng)
    if short >= 2 * BLOCK_SIDE:
        return Plan(*plan_blocks(spec, start, rng))
    if short == 4:
        return _plan_halves(_Strip(spec, start), rng)
    if long > SMALL_SIDE:
        return _plan_sweep(_Strip(spec, start), rng)
    return Plan([], [make_leg_of_the_rest(spec, [start])])


def _plan_from_the_rim(spec: TourSpec, start: Cell, rng: Random) -> Plan:
    """Plan to cover the board from its edge to its middle.

    For a closed tour, also reserve a path from the middle back to `start`.
    """
    if not spec.closed:
        return Plan([], [make_leg_of_the_rest(spec, [start])])
    way = [start, *_find_way_via_corner(spec, start)]
    middle = (spec.rows - 1) / 2, (spec.cols - 1) / 2
    while len(way) < 2 or math.dist(way[-1], middle) > 1.6:
        onward = [square for square in spec.jumps(way[-1]) if square not in way]
        way.append(min(onward, key=lambda square: math.dist(square, middle) + rng.random()))
    return Plan(way[1:], [make_leg_of_the_rest(spec, way[::-1])])


def make_leg_of_the_rest(spec: TourSpec, path: list[Cell]) -> Leg:
    """Make a part of a tour from all squares not on `path`, farthest from the centre first."""
    visited = set(path)
    squares = [
        square for square in product(range(spec.rows), range(spec.cols)) if square not in visited
    ]
    sort_towards(squares, ((spec.rows - 1) / 2, (spec.cols - 1) / 2))
    return Leg(squares, make_jump_test(spec, path[0]) if spec.closed else None, is_the_rest=True)


class _Strip:
    """A thin board, seen as short *lines* across it and long *lanes* along it.

    A board of 3 x 20 has 20 lines and 3 lanes. Lines are counted from the end that is nearer to the
    start. A set of squares is stored as *flags*: a 1 or a 0 for each square, line by line.
    """

    def __init__(self, spec: TourSpec, start: Cell) -> None:
        self.spec, self.start = spec, start
        self._along = 1 if spec.cols >= spec.rows else 0
        self.width, self.length = sorted((spec.rows, spec.cols))
        self._mirrored = start[self._along] * 2 >= self.length
        self._lines = range(self.length)[:: -1 if self._mirrored else 1]
        # The squares at the edge of the board come first, because they are harder to reach.
        self._lanes = sorted(range(self.width), key=lambda lane: -abs(2 * lane + 1 - self.width))

    def line(self, square: Cell) -> int:
        return self._lines[square[self._along]]

    def lane(self, square: Cell) -> int:
        return square[1 - self._along]

    def square(self, line: int, lane: int) -> Cell:
        return (lane, self._lines[line]) if self._along else (self._lines[line], lane)

    def mark(self, squares: Iterable[Cell], flags: bytearray, value: int) -> bytearray:
        """Store `value` (1 or 0) in `flags` for each of `squares`, and return `flags`."""
        along, width = self._along, self.width
        order = [self._lanes.index(lane) for lane in range(width)]
        for square in squares:
            flags[self._lines[square[along]] * width + order[square[1 - along]]] = value
        return flags

    def make_flags(self, is_wanted: Callable[[Cell], bool]) -> bytearray:
        """Return a byte for each square: 1 if `is_wanted(square)` is true, and otherwise 0.

        Only the first two lines across the board are tested. Their result is repeated.
        """
        two_lines = (self.square(line, lane) for line in (0, 1) for lane in self._lanes)
        flags = bytearray(map(is_wanted, two_lines)) * (self.length // 2 + 1)
        return flags[: self.spec.squares]

    def make_leg(self, flags: bytearray, window: int, *, backwards: bool = False) -> Leg:
        """Make a part of the tour (`Leg`) from the squares that have a 1 in `flags`."""
        lines = chain.from_iterable(zip(*tee(self._lines, self.width), strict=True))
        lanes = cycle(self._lanes)
        rows, cols = (lanes, lines) if self._along else (lines, lanes)
        squares = list(compress(zip(rows, cols, strict=False), flags))
        pattern = bytes(compress(cycle(range(PATTERN_LINES * self.width)), flags))
        if backwards:
            squares, pattern = squares[::-1], pattern[::-1]
        return Leg(squares, window=window, pattern=pattern)

    def make_trail_leg(self, trail: list[Cell]) -> Leg:
        """Make a part of the tour (`Leg`) from `trail`, a zigzag to the nearer end of the board."""
        flags = self.mark(trail, bytearray((self.line(self.start) + 1) * self.width), 1)
        return self.make_leg(flags, SWEEP_LINES, backwards=True)._replace(is_trail=True)

    def make_trail(self, origin: Cell, direction: int, rng: Random) -> list[Cell]:
        """Return a zigzag of jumps along an edge, from `origin` almost to one end of the board.

        `direction` is -1 for the end that is nearer to the start, and 1 for the other end.
        """
        rim = rng.choice((0, self.width - 1))
        if self.width > 3 and self.lane(origin) in (0, self.width - 1):
            rim = self.lane(origin)
        margin = rng.randint(1, 4)
        line, lane = self.line(origin), self.lane(origin)
        trail: list[Cell] = []
        while margin < (line if direction < 0 else self.length - 1 - line):
            inward = 1 if rim == 0 else -1
            across = inward if lane == rim else -inward
            # Some zigzags block the rest of the tour, so vary the first two jumps at random.
            if (
                self.width != 4
                and len(trail) < 2
                and 0 <= lane + 2 * across < self.width
                and rng.random() < 0.3
            ):
                across *= 2
            line, lane = line + direction * (3 - abs(across)), lane + across
            trail.append(self.square(line, lane))
        return trail

    def is_near_far_end(self, square: Cell) -> bool:
        return self.line(square) >= self.length - SWEEP_LINES


def _plan_sweep(strip: _Strip, rng: Random) -> Plan:
    """Plan a thin board: zigzag to the nearer end, then cover the rest towards the other end."""
    spec = strip.spec
    trail = strip.make_trail(strip.start, -1, rng)
    way_home = _find_way_via_corner(spec, strip.start) if spec.closed and rng.random() < 0.5 else []
    if spec.closed:
        way_home += strip.make_trail((way_home or [strip.start])[-1], 1, rng)
    if set(trail) & set(way_home):
        trail = []
    may_end = make_jump_test(spec, way_home[-1]) if way_home else strip.is_near_far_end
    flags = strip.mark([strip.start, *trail, *way_home], strip.make_flags(lambda _: True), 0)
    sweep = strip.make_leg(flags, SWEEP_LINES * strip.width)
    sweep = sweep._replace(may_end=may_end, is_the_rest=True)
    return Plan(way_home, [strip.make_trail_leg(trail), sweep])


def _find_way_via_corner(spec: TourSpec, start: Cell) -> list[Cell]:
    """Return a way back to the start through a corner, if a corner is one jump from it."""
    for corner in product((0, spec.rows - 1), (0, spec.cols - 1)):
        if start in (jumps := set(spec.jumps(corner))):
            return [corner, *jumps - {start}]
    return []


def _plan_halves(strip: _Strip, rng: Random) -> Plan:
    """Plan a board 4 wide as two halves, since outer squares can jump only to inner ones.

    One half is the light outer squares and the dark inner squares. A tour must cover one half, jump
    to the other half once, and then cover that half.
    """

    def is_inner(square: Cell) -> bool:
        return strip.lane(square) in (1, 2)

    def is_in_first_half(square: Cell) -> bool:
        return is_inner(square) == (colour(square) != colour(strip.start))

    trail = strip.make_trail(strip.start, -1, rng)
    crossing = strip.length - rng.randint(1, 5)
    first = strip.mark([strip.start, *trail], strip.make_flags(is_in_first_half), 0)
    second = strip.make_flags(lambda square: not is_in_first_half(square))
    there = strip.make_leg(first, 2 * SWEEP_LINES)
    there = there._replace(may_end=lambda square: strip.line(square) >= crossing)
    back = strip.make_leg(second, 2 * SWEEP_LINES, backwards=True)
    return Plan([], [strip.make_trail_leg(trail), there, back])
