"""Plans: for each family of boards, the legs in which a tour is looked for.

A plan only narrows the search. It may be impossible, and then another is drawn.

small    one leg, from the rim inwards; on any board that fits a screen, this is tried first
thin     a narrow trail to the near end, and then a sweep to the far end
4 wide   two sweeps, there and back, each over one half of the squares
large    block after block, round a loop of blocks
"""

import math
from collections.abc import Iterable
from itertools import product
from random import Random
from typing import NamedTuple

from solvers.cells import Cell
from solvers.knight.rules import TourSpec, colour
from solvers.knight.smart.blocks import BLOCK_SIDE, Crossing, round_the_blocks
from solvers.knight.smart.walk import Leg, beside, sort_towards

SMALL_SIDE = 12
SCREEN_SIDE = 100
SWEEPS_TRIED = 4  # before a large board is cut into blocks
SWEEP_LINES = 7  # how far a sweep may run ahead of the first square that it has left out


class Plan(NamedTuple):
    way_home: list[Cell]  # the last squares of a closed tour, from the last one backwards
    legs: Iterable[Leg | Crossing]


def draw_plan(spec: TourSpec, start: Cell, attempt: int, rng: Random) -> Plan:
    short, long = sorted((spec.rows, spec.cols))
    if 2 * BLOCK_SIDE <= short <= long <= SCREEN_SIDE and attempt <= SWEEPS_TRIED:
        return _rim_inwards(spec, start, rng)
    if short >= 2 * BLOCK_SIDE:
        return Plan(*round_the_blocks(spec, start, rng))
    if short == 4:
        return _halves(_Strip(spec, start), rng)
    if long > SMALL_SIDE:
        return _sweep(_Strip(spec, start), rng)
    return Plan([], [rest_of_board(spec, [start])])


def _rim_inwards(spec: TourSpec, start: Cell, rng: Random) -> Plan:
    """Such a sweep ends in the middle. So a loop first lays a way home from there."""
    if not spec.closed:
        return Plan([], [rest_of_board(spec, [start])])
    way = [start, *_via_corner(spec, start)]
    middle = (spec.rows - 1) / 2, (spec.cols - 1) / 2
    while len(way) < 2 or math.dist(way[-1], middle) > 1.6:
        onward = [square for square in spec.jumps(way[-1]) if square not in way]
        way.append(min(onward, key=lambda square: math.dist(square, middle) + rng.random()))
    return Plan(way[1:], [rest_of_board(spec, way[::-1])])


def rest_of_board(spec: TourSpec, path: list[Cell]) -> Leg:
    """Every square that the path has left, farthest from the centre first."""
    visited = set(path)
    squares = [
        square for square in product(range(spec.rows), range(spec.cols)) if square not in visited
    ]
    sort_towards(squares, ((spec.rows - 1) / 2, (spec.cols - 1) / 2))
    return Leg(squares, beside(spec, path[0]) if spec.closed else None, is_the_rest=True)


class _Strip:
    """A thin board seen as lines across it, counted from the end that is nearer to the start."""

    def __init__(self, spec: TourSpec, start: Cell) -> None:
        self.spec, self.start = spec, start
        self._along = 1 if spec.cols >= spec.rows else 0
        self.width, self.length = sorted((spec.rows, spec.cols))
        self._mirrored = start[self._along] * 2 >= self.length

    def line(self, square: Cell) -> int:
        along = square[self._along]
        return self.length - 1 - along if self._mirrored else along

    def lane(self, square: Cell) -> int:
        return square[1 - self._along]

    def square(self, line: int, lane: int) -> Cell:
        along = self.length - 1 - line if self._mirrored else line
        return (lane, along) if self._along else (along, lane)

    def squares_except(self, used: Iterable[Cell]) -> list[Cell]:
        taken = {self.start, *used}
        # Within a line, the rim comes first: it is the harder to reach.
        lanes = sorted(range(self.width), key=lambda lane: -abs(2 * lane + 1 - self.width))
        everything = (self.square(line, lane) for line in range(self.length) for lane in lanes)
        return [square for square in everything if square not in taken]

    def trail(self, origin: Cell, direction: int, rng: Random) -> list[Cell]:
        """A zigzag along a rim, from a square nearly to the near end (-1) or the far end (1)."""
        rim = rng.choice((0, self.width - 1))
        if self.width > 3 and self.lane(origin) in (0, self.width - 1):
            rim = self.lane(origin)
        margin = rng.randint(1, 4)
        line, lane = self.line(origin), self.lane(origin)
        trail: list[Cell] = []
        while margin < (line if direction < 0 else self.length - 1 - line):
            inward = 1 if rim == 0 else -1
            across = inward if lane == rim else -inward
            # Short hops at first shift the zigzag's phase, on which the sweep past it may depend.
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

    def near_far_end(self, square: Cell) -> bool:
        return self.line(square) >= self.length - SWEEP_LINES


def _sweep(strip: _Strip, rng: Random) -> Plan:
    spec = strip.spec
    trail = strip.trail(strip.start, -1, rng)
    way_home = _via_corner(spec, strip.start) if spec.closed and rng.random() < 0.5 else []
    if spec.closed:
        way_home += strip.trail((way_home or [strip.start])[-1], 1, rng)
    if set(trail) & set(way_home):
        trail = []
    may_end = beside(spec, way_home[-1]) if way_home else strip.near_far_end
    sweep = Leg(
        strip.squares_except(trail + way_home), may_end, SWEEP_LINES * strip.width, is_the_rest=True
    )
    return Plan(way_home, [Leg(trail, window=SWEEP_LINES, is_trail=True), sweep])


def _via_corner(spec: TourSpec, start: Cell) -> list[Cell]:
    """A corner has two jumps. If the start is one of them, a loop can come home that way."""
    for corner in product((0, spec.rows - 1), (0, spec.cols - 1)):
        if start in (jumps := set(spec.jumps(corner))):
            return [corner, *jumps - {start}]
    return []


def _halves(strip: _Strip, rng: Random) -> Plan:
    """Outer squares jump only to inner ones, so a tour crosses between the halves just once."""

    def inner(square: Cell) -> bool:
        return strip.lane(square) in (1, 2)

    def first_half(square: Cell) -> bool:
        return inner(square) == (colour(square) != colour(strip.start))

    trail = strip.trail(strip.start, -1, rng)
    squares = strip.squares_except(trail)
    crossing = strip.length - rng.randint(1, 5)
    there = Leg(
        [s for s in squares if first_half(s)], lambda s: strip.line(s) >= crossing, 2 * SWEEP_LINES
    )
    back = Leg([s for s in reversed(squares) if not first_half(s)], window=2 * SWEEP_LINES)
    return Plan([], [Leg(trail, window=SWEEP_LINES, is_trail=True), there, back])
