"""The way in to the knight's searches."""

from collections.abc import Collection, Sequence

from solvers.cells import Cell
from solvers.knight.plain import extend
from solvers.knight.rules import Quest
from solvers.knight.smart.search import smart_search
from solvers.knight.tour import Tour
from solvers.search import Search, Strategy, drive, finish


def knightsTour(
    rows: int,
    cols: int,
    *,
    start: Cell | None = None,
    closed: bool = False,
    holes: Collection[Cell] = (),
) -> list[list[int]] | None:
    """Number the squares in the order of a knight's tour, or return None if there is none.

    Holes are left out, and are 0.
    """
    quest = Quest.checked(rows, cols, closed, holes)
    first = None if start is None else quest.checked_start(start)
    path = finish(drive(smart_search(quest, first)))
    return None if path is None else quest.numbered(path)


def search(
    quest: Quest, strategy: Strategy, start: Cell | None = None, begun: Sequence[Cell] = ()
) -> Search[list[Cell] | None]:
    if strategy is Strategy.PLAIN:
        return plain_search(quest, start, begun)
    return smart_search(quest, start, begun)


def plain_search(
    quest: Quest, start: Cell | None = None, begun: Sequence[Cell] = ()
) -> Search[list[Cell] | None]:
    tour = Tour(quest, start, begun)
    return tour.path if (yield extend(tour, len(begun) + 1)) else None
