"""Says whether a tour exists without searching for one, and gives the reason if none does."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from solvers.cells import Cell, cell_name
from solvers.knight.rules import TourSpec, colour

# These sizes and starting squares have no tour, as trying every path has shown. A size has its
# short side first. Each item of BAD_STARTS is (rows, cols, start row, start col).
NO_OPEN_TOUR = frozenset({(3, 3), (3, 5), (3, 6), (4, 4)})
NO_CLOSED_TOUR = frozenset({(3, 4), (3, 6), (3, 8)})
BAD_STARTS = frozenset({(3, 7, 1, 3), (3, 8, 1, 2), (3, 8, 1, 5)})


def explain_no_tour(spec: TourSpec, start: Cell | None = None) -> str | None:
    """Return the reason that no tour matches `spec` and `start`, or None if no reason is known.

    If `spec` has no holes and no required moves (`givens`), None means that a tour exists.
    """
    if spec.holes:
        proof = find_quick_proof(spec, start)
        return proof.text if proof else None
    short, long = sorted((spec.rows, spec.cols))
    size = f"{spec.rows} x {spec.cols}"
    if short == 0:
        return "The board has no squares."
    if short == 1:
        return None if long == 1 and not spec.closed else "A knight cannot move on a board 1 wide."
    if short == 2:
        return "On a board 2 wide, a knight can reach only every other line."
    if (short, long) == (3, 3):
        return "No jump reaches the centre of 3 x 3."
    if spec.closed:
        if spec.squares % 2:
            return (
                "Each jump changes colour, so a closed tour needs an even number of squares. "
                f"{size} has {spec.squares}."
            )
        if short == 4:
            return (
                "On a board 4 wide, a closed tour would alternate outer and inner lines, and visit "
                "only half of each."
            )
        if (short, long) in NO_CLOSED_TOUR:
            return f"{size} is too small: every path has been tried, and none is a closed tour."
        return None
    if (short, long) in NO_OPEN_TOUR:
        return f"{size} is too small: every path has been tried, and each misses a square."
    return None if start is None else _explain_bad_start(spec, start)


class Proof(NamedTuple):
    """A proof that there is no tour, in words, with the squares that it is about."""

    text: str
    squares: Sequence[Cell] = ()


def measure_distances(spec: TourSpec, start: Cell) -> dict[Cell, int]:
    """Return the fewest jumps from `start` to each square that can be reached."""
    found, waiting = {start: 0}, deque([start])
    while waiting:
        square = waiting.popleft()
        for other in spec.jumps(square):
            if other not in found:
                found[other] = found[square] + 1
                waiting.append(other)
    return found


@lru_cache(maxsize=64)
def find_quick_proof(spec: TourSpec, start: Cell | None) -> Proof | None:
    """Return a simple proof that a board of any shape has no tour, or None if none is found."""
    squares = list(spec.all_squares())
    if not squares:
        return Proof("The board has no squares.")
    reached = measure_distances(spec, squares[0])
    if cut_off := [square for square in squares if square not in reached]:
        fewer = min(cut_off, list(reached), key=len)
        text = f"No jumps lead from {cell_name(squares[0])} to {cell_name(cut_off[0])}."
        return Proof(f"The board falls apart. {text}", fewer)
    light = sum(colour(square) == 0 for square in squares)
    dark = len(squares) - light
    counts = f"Each jump changes colour, but there are {light} light squares and {dark} dark"
    if abs(light - dark) > (0 if spec.closed else 1):
        return Proof(f"{counts}.")
    rarer = 1 if light > dark else 0
    if start and light != dark and colour(start) == rarer:
        return Proof(f"{counts}, so a tour cannot start on {cell_name(start)}.", [start])
    ends = [square for square in squares if len(list(spec.jumps(square))) == 1]
    if spec.closed and ends and len(squares) > 2:
        return Proof(f"{cell_name(ends[0])} has a single jump, and a loop needs two.", ends)
    if len(ends) > 2:
        return Proof(f"{len(ends)} squares have a single jump, and a tour has only two ends.", ends)
    if start and len(ends) == 2 and start not in ends:
        names = " and ".join(map(cell_name, ends))
        return Proof(f"{names} have a single jump, so a tour must start on one of them.", ends)
    return None


def _explain_bad_start(spec: TourSpec, start: Cell) -> str | None:
    name = cell_name(start)
    if spec.squares % 2 and colour(start):
        return (
            "Each jump changes colour, so a tour must start on the corners' colour, which has "
            f"one square more. {name} is the other colour."
        )
    if (spec.rows == 4 and start[0] in (1, 2)) or (spec.cols == 4 and start[1] in (1, 2)):
        return (
            "On a board 4 wide, outer squares jump only to inner ones, so a tour starts and "
            f"ends on an outer line. {name} is on an inner one."
        )
    wide = (spec.rows, spec.cols, *start)
    if wide in BAD_STARTS or (spec.cols, spec.rows, *start[::-1]) in BAD_STARTS:
        return f"It is known from trying every path from {name} that each strands a square."
    return None
