"""Questions about a board that the smart search answers."""

from collections.abc import Sequence

from solvers.rectangula.board import Board, Rect, cells_of, contains
from solvers.rectangula.rules import split_off_notes
from solvers.rectangula.smart.search import run_smart_search
from solvers.rectangula.solve import name_rects


def find_solution(board: Board, marks: Sequence[Rect] = ()) -> list[Rect] | None:
    """Return a solution that agrees with the boxes that the player drew (`marks`), or None."""
    drawn, notes = split_off_notes(board, marks) if marks else ([], [])
    return name_rects(run_smart_search(board, drawn, notes=notes))


def has_another(board: Board, known: Sequence[Rect]) -> bool:
    """Whether the board has a solution besides this one."""
    return bool(find_differences(board, known))


def find_differences(board: Board, known: Sequence[Rect]) -> list[Rect]:
    """List the rectangles of some other solution that the `known` solution does not have."""
    other = run_smart_search(board, avoid=known)
    return sorted(set(name_rects(other) or ()) - set(known))


def find_blockers(board: Board, drawn: Sequence[Rect]) -> list[Rect] | None:
    """List the boxes in `drawn` that the player must remove before the board can be finished.

    Return None if the board has no solution at all.
    """
    if find_solution(board, drawn) is not None:
        return []
    known = find_solution(board)
    if known is None:
        return None
    owner = {cell: rect for rect in known for cell in cells_of(rect)}
    _, notes = split_off_notes(board, drawn)
    good = {*known, *(n for n in notes if n.corner in owner and contains(owner[n.corner], n))}
    kept = [rect for rect in drawn if rect in good]
    wrong = []
    for rect in (rect for rect in drawn if rect not in good):
        if find_solution(board, [*kept, rect]) is None:
            wrong.append(rect)
        else:
            kept.append(rect)  # this rectangle is part of a different solution
    return wrong
