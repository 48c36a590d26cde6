"""What stops a number from taking a shape.

The solver knows only which shapes are left. A hint must also say why the others are not.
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


class Nature(Enum):
    """What an obstacle is."""

    NUMBER = auto()
    BOX = auto()
    NOTE = auto()
    CROSSED_OUT = auto()  # it stops only the shape that it is
    SUPPOSED = auto()  # the box that a what-if begins with
    FORCED = auto()  # cells that a number needs because of that box


class Obstacle(NamedTuple):
    """Cells that belong to one number, so that other numbers must keep out of them."""

    cells: Rect
    owner: Clue
    nature: Nature

    @property
    def is_real(self) -> bool:
        return self.nature not in (Nature.SUPPOSED, Nature.FORCED)

    def stops(self, clue: Clue, shape: Rect) -> bool:
        if self.nature is Nature.CROSSED_OUT:
            return self.owner == clue and shape == self.cells
        return self.owner != clue and overlap(shape, self.cells)


Stopped: TypeAlias = Mapping[Rect, Sequence[Obstacle]]  # shapes, each with all that stops it
Causes: TypeAlias = dict[Obstacle, Rect]  # obstacles, each with a shape that it stops


class Obstacles(NamedTuple):
    """All those of one position."""

    board: Board
    all: tuple[Obstacle, ...]

    @classmethod
    def on(
        cls,
        board: Board,
        drawn: Sequence[Rect],
        notes: Sequence[Rect] = (),
        crossed_out: Sequence[Rect] = (),
    ) -> Self:
        clue_at = {clue.cell: clue for clue in board.clues}
        natures = (drawn, Nature.BOX), (notes, Nature.NOTE), (crossed_out, Nature.CROSSED_OUT)
        found = [
            Obstacle(rect, clue_at[cell], nature)
            for rects, nature in natures
            for rect in rects
            for cell in cells_of(rect)
            if cell in clue_at
        ]
        boxed = {each.owner for each in found if each.nature is Nature.BOX}
        numbers = (Obstacle(spanning(clue.cell), clue, Nature.NUMBER) for clue in board.clues)
        return cls(board, (*(each for each in numbers if each.owner not in boxed), *found))

    def adding(self, cells: Rect, owner: Clue, nature: Nature) -> Self:
        return self._replace(all=(*self.all, Obstacle(cells, owner, nature)))

    def only_real(self) -> Self:
        return self._replace(all=tuple(each for each in self.all if each.is_real))

    def is_supposed(self, clue: Clue) -> bool:
        return any(each.owner == clue and each.nature is Nature.SUPPOSED for each in self.all)

    def open_clues(self) -> list[Clue]:
        """List the numbers that have no whole box, real or supposed."""
        boxed = {
            each.owner
            for each in self.all
            if each.nature is Nature.BOX
            or (not each.is_real and each.cells.area == each.owner.area)
        }
        return [clue for clue in self.board.clues if clue not in boxed]

    def owned_by(self, clue: Clue) -> Rect:
        """The cells that a number is known to have."""
        own = (e.cells for e in self.all if e.owner == clue and e.nature is not Nature.CROSSED_OUT)
        return Rect(*bounds_of(list(own)))

    def span_to(self, clue: Clue, at: Cell) -> Rect:
        """The cells that a number must have if it is to reach a cell."""
        return Rect(*bounds_of([self.owned_by(clue), spanning(at)]))

    def shapes_of(self, clue: Clue, over: Cell | None = None) -> Stopped:
        """Find each shape that has the number's own cells and `over`, and what stops it."""
        wanted = self.span_to(clue, over or clue.cell)
        rects = shapes_round(self.board, clue) if wanted.area <= clue.area else ()
        return self.what_stops(clue, [rect for rect in rects if contains(rect, wanted)])

    def what_stops(self, clue: Clue, rects: Collection[Rect]) -> Stopped:
        reach = Rect(*bounds_of([spanning(clue.cell), *rects]))
        near = [each for each in self.all if overlap(each.cells, reach)] if rects else []
        stopped = {}
        for rect in rects:
            stopped[rect] = [each for each in near if each.stops(clue, rect)]
            allow_pause()
        return stopped

    def stopping(self, clue: Clue, rect: Rect) -> Sequence[Obstacle]:
        """Find what stops a number from having these cells."""
        return self.what_stops(clue, [rect])[rect]

    def fits_of(self, clue: Clue, over: Cell | None = None) -> list[Rect]:
        return [rect for rect, stops in self.shapes_of(clue, over).items() if not stops]

    def reaching(self, at: Cell) -> set[Clue]:
        """Find the numbers that have a fit over a cell."""
        near = (clue for clue in self.open_clues() if spanning(clue.cell, at).area <= clue.area)
        return {clue for clue in near if self.fits_of(clue, at)}

    def has_clear_way(self, clue: Clue, at: Cell) -> bool:
        """Whether no number or box lies between a number and a cell. Notes are easy to miss."""
        stops = self.stopping(clue, spanning(clue.cell, at))
        return not any(each.nature in (Nature.NUMBER, Nature.BOX) for each in stops)


def shapes_round(board: Board, clue: Clue) -> Iterator[Rect]:
    """Yield each rectangle of the board that holds the number and has its area. A ? has none."""
    for width, height in shapes(clue.area, board.rows, board.cols):
        tops = range(max(0, clue.row - height + 1), min(clue.row, board.rows - height) + 1)
        lefts = range(max(0, clue.col - width + 1), min(clue.col, board.cols - width) + 1)
        yield from (Rect(top, left, width, height) for top, left in product(tops, lefts))


def misfits(stopped: Stopped) -> Stopped:
    return {rect: stops for rect, stops in stopped.items() if stops}


def fewest_obstacles(stopped: Stopped) -> Causes:
    """Choose a few obstacles that between them stop all these shapes."""
    chosen: Causes = {}
    left = dict(stopped)
    while left:
        victims: dict[Obstacle, list[Rect]] = {}
        for rect, obstacles in left.items():
            for obstacle in obstacles:
                victims.setdefault(obstacle, []).append(rect)
        most = max(victims, key=lambda each: len(victims[each]))
        # A player would have tried the shape that has the least against it.
        chosen[most] = min(
            victims[most], key=lambda rect: (len(left[rect]), shared_part(rect, most.cells).area)
        )
        for rect in victims[most]:
            del left[rect]
        allow_pause()
    return chosen
