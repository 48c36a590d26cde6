"""Obstacles: the things on the board that stop a clue from taking a shape.

The solver knows only which shapes are left. A hint must also say what blocks the other shapes.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import product
from typing import NamedTuple, Self, TypeAlias

from game.engine.model.marks import bounds_of
from solvers.cells import Cell
from solvers.pauses import allow_pause
from solvers.rectangula.board import (
    Board,
    Clue,
    Rect,
    cells_of,
    contains,
    overlap,
    shapes,
    shared_part,
    spanning,
)


class ObstacleKind(Enum):
    """The kind of thing that an obstacle is."""

    NUMBER = auto()
    BOX = auto()
    NOTE = auto()
    CROSSED_OUT = auto()  # a crossed-out shape, which blocks only that exact shape
    SUPPOSED = auto()  # a box that a hint guesses, to see whether the guess fails
    FORCED = auto()  # cells that a clue must take because of the guessed box


class Obstacle(NamedTuple):
    """A rectangle of cells that belongs to one clue, and can block a shape."""

    cells: Rect
    owner: Clue
    kind: ObstacleKind

    @property
    def is_real(self) -> bool:
        """Whether the obstacle is really on the board, and not a guess or a result of one."""
        return self.kind not in (ObstacleKind.SUPPOSED, ObstacleKind.FORCED)

    def can_block(self, clue: Clue, shape: Rect) -> bool:
        """Return whether this obstacle stops `clue` from taking `shape`."""
        if self.kind is ObstacleKind.CROSSED_OUT:
            return self.owner == clue and shape == self.cells
        return self.owner != clue and overlap(shape, self.cells)


# Each shape, with the obstacles that block it.
Stopped: TypeAlias = Mapping[Rect, Sequence[Obstacle]]
Causes: TypeAlias = dict[Obstacle, Rect]  # each obstacle, with one example of a shape it blocks


class Obstacles(NamedTuple):
    """All the obstacles in one position, with methods that find what they block."""

    board: Board
    all: tuple[Obstacle, ...]

    @classmethod
    def from_board(
        cls,
        board: Board,
        drawn: Sequence[Rect],
        notes: Sequence[Rect] = (),
        crossed_out: Sequence[Rect] = (),
    ) -> Self:
        """Return the obstacles made by the board's clues and by what the player has drawn."""
        clue_at = {clue.cell: clue for clue in board.clues}
        kinds = (
            (drawn, ObstacleKind.BOX),
            (notes, ObstacleKind.NOTE),
            (crossed_out, ObstacleKind.CROSSED_OUT),
        )
        found = [
            Obstacle(rect, clue_at[cell], kind)
            for rects, kind in kinds
            for rect in rects
            for cell in cells_of(rect)
            if cell in clue_at
        ]
        boxed = {each.owner for each in found if each.kind is ObstacleKind.BOX}
        numbers = (Obstacle(spanning(clue.cell), clue, ObstacleKind.NUMBER) for clue in board.clues)
        return cls(board, (*(each for each in numbers if each.owner not in boxed), *found))

    def copy_with(self, cells: Rect, owner: Clue, kind: ObstacleKind) -> Self:
        """Return a copy that has one more obstacle."""
        return self._replace(all=(*self.all, Obstacle(cells, owner, kind)))

    def keep_real(self) -> Self:
        """Return a copy without the guessed box and the cells that the guess forces."""
        return self._replace(all=tuple(each for each in self.all if each.is_real))

    def is_supposed(self, clue: Clue) -> bool:
        return any(each.owner == clue and each.kind is ObstacleKind.SUPPOSED for each in self.all)

    def list_open_clues(self) -> list[Clue]:
        """Return the clues that do not have a complete box yet, either real or guessed."""
        boxed = {
            each.owner
            for each in self.all
            if each.kind is ObstacleKind.BOX
            or (not each.is_real and each.cells.area == each.owner.area)
        }
        return [clue for clue in self.board.clues if clue not in boxed]

    def find_own_cells(self, clue: Clue) -> Rect:
        """Return the smallest rectangle around all the cells that `clue` is known to have."""
        own = (
            e.cells for e in self.all if e.owner == clue and e.kind is not ObstacleKind.CROSSED_OUT
        )
        return Rect(*bounds_of(list(own)))

    def find_span_to(self, clue: Clue, at: Cell) -> Rect:
        """Return the smallest rectangle that `clue` must cover in order to reach the cell `at`."""
        return Rect(*bounds_of([self.find_own_cells(clue), spanning(at)]))

    def check_shapes(self, clue: Clue, over: Cell | None = None) -> Stopped:
        """Return each shape that `clue` could have, with the obstacles that block that shape.

        Only shapes that cover the clue's known cells, and the cell `over` if given, are included.
        """
        wanted = self.find_span_to(clue, over or clue.cell)
        rects = list_clue_shapes(self.board, clue) if wanted.area <= clue.area else ()
        return self.map_blockers(clue, [rect for rect in rects if contains(rect, wanted)])

    def map_blockers(self, clue: Clue, rects: Collection[Rect]) -> Stopped:
        """Return a dict from each of `rects` to the obstacles that stop `clue` from taking it."""
        reach = Rect(*bounds_of([spanning(clue.cell), *rects]))
        near = [each for each in self.all if overlap(each.cells, reach)] if rects else []
        stopped = {}
        for rect in rects:
            stopped[rect] = [each for each in near if each.can_block(clue, rect)]
            allow_pause()
        return stopped

    def find_blockers(self, clue: Clue, rect: Rect) -> Sequence[Obstacle]:
        """Return the obstacles that stop `clue` from taking `rect`."""
        return self.map_blockers(clue, [rect])[rect]

    def find_fits(self, clue: Clue, over: Cell | None = None) -> list[Rect]:
        """Return the unblocked shapes of `clue`. If `over` is given, they must cover that cell."""
        return [rect for rect, stops in self.check_shapes(clue, over).items() if not stops]

    def find_clues_reaching(self, at: Cell) -> set[Clue]:
        """Return the clues that can still take a rectangle that covers the cell `at`."""
        near = (
            clue for clue in self.list_open_clues() if spanning(clue.cell, at).area <= clue.area
        )
        return {clue for clue in near if self.find_fits(clue, at)}

    def has_clear_way(self, clue: Clue, at: Cell) -> bool:
        """Return whether no other clue or box lies between `clue` and the cell `at`.

        Incomplete boxes (`NOTE`) are ignored, because a player may not notice them.
        """
        stops = self.find_blockers(clue, spanning(clue.cell, at))
        return not any(each.kind in (ObstacleKind.NUMBER, ObstacleKind.BOX) for each in stops)


def list_clue_shapes(board: Board, clue: Clue) -> Iterator[Rect]:
    """Yield each rectangle on the board that contains `clue` and has its area (none for a ?)."""
    for width, height in shapes(clue.area, board.rows, board.cols):
        tops = range(max(0, clue.row - height + 1), min(clue.row, board.rows - height) + 1)
        lefts = range(max(0, clue.col - width + 1), min(clue.col, board.cols - width) + 1)
        yield from (Rect(top, left, width, height) for top, left in product(tops, lefts))


def keep_blocked(stopped: Stopped) -> Stopped:
    """Return only the shapes that at least one obstacle blocks."""
    return {rect: stops for rect, stops in stopped.items() if stops}


def choose_obstacles(stopped: Stopped) -> Causes:
    """Choose a few obstacles that together block all the shapes, each with an example shape."""
    chosen: Causes = {}
    remaining = dict(stopped)
    while remaining:
        blocked_by: dict[Obstacle, list[Rect]] = {}
        for rect, obstacles in remaining.items():
            for obstacle in obstacles:
                blocked_by.setdefault(obstacle, []).append(rect)
        best = max(blocked_by, key=lambda each: len(blocked_by[each]))
        # Use the least blocked shape as the example, because a player would try that shape first.
        chosen[best] = min(
            blocked_by[best],
            key=lambda rect: (len(remaining[rect]), shared_part(rect, best.cells).area),
        )
        for rect in blocked_by[best]:
            del remaining[rect]
        allow_pause()
    return chosen
