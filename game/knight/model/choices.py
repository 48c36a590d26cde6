"""The choice that a smart step made, worked out again from the board as it is drawn."""

from collections.abc import Container

from solvers.cells import Cell
from solvers.knight.rules import TourSpec


def choices_at(
    spec: TourSpec,
    before: Cell,
    taken: Cell,
    visited: Container[Cell],
    limit: Container[Cell] | None,
) -> dict[Cell, int]:
    """Each square that the knight could have jumped to, with its count of onward jumps."""

    def is_free(square: Cell) -> bool:
        in_sight = limit is None or square in limit
        return in_sight and square != before and (square == taken or square not in visited)

    return {
        square: sum(map(is_free, spec.jumps(square)))
        for square in filter(is_free, spec.jumps(before))
    }
