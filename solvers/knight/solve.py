"""`knightsTour`, and the choice among the searches: `plain.py`, `fewest.py` and `smart/`."""

from collections.abc import Collection, Sequence

from solvers.cells import Cell
from solvers.knight.plain import extend
from solvers.knight.rules import TourSpec
from solvers.knight.smart.search import run_smart_search
from solvers.knight.steps import ReportedFewestFirstTour, ReportedTour
from solvers.search import Listener, Strategy, ignore_step, raise_recursion_limit


def knightsTour(
    rows: int,
    cols: int,
    *,
    start: Cell | None = None,
    closed: bool = False,
    holes: Collection[Cell] = (),
) -> list[list[int]] | None:
    """Number the squares in the order of a knight's tour, or return None if there is none.

    The tour does not visit the squares in `holes`, and their number is 0.
    """
    spec = TourSpec.from_arguments(rows, cols, closed, holes)
    first = None if start is None else spec.check_start(start)
    path = search(spec, Strategy.SMART, first)
    return None if path is None else spec.number_squares(path)


def search(
    spec: TourSpec,
    strategy: Strategy,
    start: Cell | None = None,
    begun: Sequence[Cell] = (),
    listener: Listener = ignore_step,
) -> list[Cell] | None:
    """Return the squares of a tour in order, or None. The tour starts with the path `begun`."""
    if strategy is Strategy.SMART:
        return run_smart_search(spec, start, begun, listener)
    kind = ReportedTour if strategy is Strategy.PLAIN else ReportedFewestFirstTour
    tour = kind(spec, start, begun, listener)
    with raise_recursion_limit(spec.squares):
        return tour.path if extend(tour) else None
