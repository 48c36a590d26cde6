"""The marks with which the knight's sentences point at its board."""

from collections.abc import Mapping

from game.engine.model.marks import HELPER, LOOK, SUPPOSED, TROUBLE, Kind, Mark, at_cell
from solvers.cells import Cell


def square(at: Cell, tone: str, words: str = "this square") -> Mark:
    return at_cell(Kind.CELLS, at, tone, words)


def crossed(at: Cell, words: str = "this square") -> Mark:
    return at_cell(Kind.CROSS, at, TROUBLE, words)


def jump(start: Cell, end: Cell, tone: str, words: str = "this jump") -> Mark:
    return at_cell(Kind.JUMP, end, tone, words)._replace(other=(*start, 1, 1))


def move_number(at: Cell, number: int) -> Mark:
    """The number that a square would have, in a way that is only supposed."""
    return at_cell(Kind.LARGE_COUNT, at, SUPPOSED, label=str(number))


def pips(counts: Mapping[Cell, int], chosen: Cell | None = None) -> tuple[Mark, ...]:
    """On each square, a dot for each of its onward jumps."""
    return tuple(
        at_cell(Kind.PIPS, at, LOOK if at == chosen else HELPER, label=str(exits))
        for at, exits in counts.items()
    )
