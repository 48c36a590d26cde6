"""Functions that make marks: the outlines, crosses, arrows and dots that a hint draws."""

from collections.abc import Mapping

from game.engine.model.marks import HELPER, LOOK, TROUBLE, Kind, Mark, at_cell
from solvers.cells import Cell


def mark_square(at: Cell, tone: str, words: str = "this square") -> Mark:
    """Return an outline for the square `at`. A hint's sentence calls the square `words`."""
    return at_cell(Kind.CELLS, at, tone, words)


def mark_cross(at: Cell, words: str = "this square") -> Mark:
    """Return a red cross to draw on the square `at`."""
    return at_cell(Kind.CROSS, at, TROUBLE, words)


def mark_jump(start: Cell, end: Cell, tone: str, words: str = "this jump") -> Mark:
    """Return an arrow to draw from `start` to `end`."""
    return at_cell(Kind.JUMP, end, tone, words)._replace(other=(*start, 1, 1))


def mark_dots(counts: Mapping[Cell, int], chosen: Cell | None = None) -> tuple[Mark, ...]:
    """Return dots to draw on each square in `counts`: one for each possible jump from there."""
    return tuple(
        at_cell(Kind.PIPS, at, LOOK if at == chosen else HELPER, label=str(onward))
        for at, onward in counts.items()
    )
