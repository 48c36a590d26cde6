"""Questions about a board that the searches answer."""

from collections.abc import Sequence
from typing import Any

from solvers.rectangula.board import Board, Rect
from solvers.rectangula.plain import plain_search
from solvers.rectangula.smart import smart_search
from solvers.search import Search, Strategy, Task, drive, finish


def solveRectangula(board: Any) -> list[Rect] | None:
    """Solve rows of integers (0 is a blank): a list of (row0, col0, width, height), or None."""
    return finish(solution(Board.from_grid(board)))


def search(
    board: Board, strategy: Strategy, drawn: Sequence[Rect] = ()
) -> Search[list[Rect] | None]:
    return (plain_search if strategy is Strategy.PLAIN else smart_search)(board, drawn)


def solution(board: Board, drawn: Sequence[Rect] = ()) -> Task[list[Rect] | None]:
    return drive(smart_search(board, drawn))


def count_solutions(board: Board) -> Task[int]:
    """0, 1, or 2 for several."""
    first = yield from solution(board)
    if first is None:
        return 0
    if first and (yield from drive(smart_search(board, unlike=first))):
        return 2
    return 1


def in_the_way(board: Board, drawn: Sequence[Rect]) -> Task[list[Rect] | None]:
    """The drawn rectangles that must go for the rest to be finished; None if nothing helps."""
    if (yield from solution(board, drawn)) is not None:
        return []
    known = yield from solution(board)
    if known is None:
        return None
    good = set(known)
    kept = [rect for rect in drawn if rect in good]
    wrong = []
    for rect in (rect for rect in drawn if rect not in good):
        if (yield from solution(board, [*kept, rect])) is None:
            wrong.append(rect)
        else:
            kept.append(rect)  # part of another solution
    return wrong
