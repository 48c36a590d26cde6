"""Questions about a board that the searches answer."""

from collections.abc import Sequence
from typing import Any, cast

from solvers.rectangula.board import Board, Bounds, Rect, cells_of, contains
from solvers.rectangula.layout import Layout
from solvers.rectangula.plain import fill
from solvers.rectangula.rules import broken_rules, notes_apart
from solvers.rectangula.smart.search import smart_search
from solvers.search import Search, Strategy, Task, drive, finish


def solveRectangula(board: Any) -> list[Bounds] | None:
    """Solve rows of integers (0 is a blank): a list of (row0, col0, width, height), or None."""
    return finish(drive(smart_search(Board.from_grid(board), watched=False)))


def search(
    board: Board, strategy: Strategy, drawn: Sequence[Rect] = ()
) -> Search[list[Rect] | None]:
    if strategy is Strategy.PLAIN:
        return cast(list[Rect] | None, (yield plain_search(board, drawn)))
    return _as_rects((yield smart_search(board, drawn)))


def plain_search(board: Board, drawn: Sequence[Rect] = ()) -> Search[list[Rect] | None]:
    if broken_rules(board, drawn):
        return None
    layout = Layout(board, drawn)
    return [*drawn, *layout.placed] if (yield fill(layout, 0)) else None


def solution(board: Board, marks: Sequence[Rect] = ()) -> Task[list[Rect] | None]:
    """One that agrees with these rectangles and notes."""
    drawn, notes = notes_apart(board, marks) if marks else ([], [])
    return _as_rects((yield from drive(smart_search(board, drawn, notes=notes, watched=False))))


def _as_rects(answer: list[Bounds] | None) -> list[Rect] | None:
    return None if answer is None else [Rect(*bounds) for bounds in answer]


def count_solutions(board: Board) -> Task[int]:
    """0, 1, or 2 for several."""
    first = yield from solution(board)
    if first is None:
        return 0
    return 2 if (yield from has_another(board, first)) else 1


def has_another(board: Board, known: Sequence[Rect]) -> Task[bool]:
    """Whether the board has a solution besides this one."""
    return bool((yield from differences(board, known)))


def differences(board: Board, known: Sequence[Rect]) -> Task[list[Rect]]:
    """The rectangles in which some other solution differs from this one."""
    other = yield from drive(smart_search(board, avoid=known, watched=False))
    return sorted(set(_as_rects(other) or ()) - set(known))


def in_the_way(board: Board, drawn: Sequence[Rect]) -> Task[list[Rect] | None]:
    """The rectangles and notes that must go for the rest to be finished; None if nothing helps."""
    if (yield from solution(board, drawn)) is not None:
        return []
    known = yield from solution(board)
    if known is None:
        return None
    owner = {cell: rect for rect in known for cell in cells_of(rect)}
    _, notes = notes_apart(board, drawn)
    good = {*known, *(n for n in notes if n.corner in owner and contains(owner[n.corner], n))}
    kept = [rect for rect in drawn if rect in good]
    wrong = []
    for rect in (rect for rect in drawn if rect not in good):
        if (yield from solution(board, [*kept, rect])) is None:
            wrong.append(rect)
        else:
            kept.append(rect)  # part of another solution
    return wrong
