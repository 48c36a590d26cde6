"""The plain search: the textbook backtracker."""

from collections.abc import Iterator, Sequence

from solvers.cells import Cell
from solvers.rectangula.board import UNKNOWN, Board, Clue, Rect, cells_of, holds, shapes
from solvers.rectangula.reasons import Why
from solvers.rectangula.rules import broken_rules
from solvers.search import Place, Reason, Search, Undo

SOLVED: Reason = (Why.SOLVED,)


def plain_search(board: Board, drawn: Sequence[Rect] = ()) -> Search[list[Rect] | None]:
    """Give each clue a rectangle, in reading order. At a dead end, undo and try the next."""
    placed = list(drawn)
    waiting = [clue for clue in board.clues if not any(holds(rect, clue) for rect in drawn)]
    taken: set[Cell] = {(row, col) for row, col, _ in board.clues}
    taken.update(*map(cells_of, drawn))

    def solve(index: int) -> Search[Reason]:
        """Place the clues from `index` on, or leave them all unplaced and say why not."""
        if index == len(waiting):
            gaps = [cell for cell in cells_of(board.whole) if cell not in taken]
            return (Why.NO_ROOM, gaps[0]) if gaps and board.unknowns else SOLVED
        clue = waiting[index]
        why_not = Why.NO_ROOM
        for rect in rectangles_around(clue, board):
            cells = set(cells_of(rect)) - {clue[:2]}
            if cells & taken:
                yield None  # not a step: it only lets a window draw a frame
                continue
            placed.append(rect)
            taken.update(cells)
            yield Place(rect, (Why.NEXT_FIT, clue))
            outcome: Reason = yield solve(index + 1)
            if outcome is SOLVED:
                return SOLVED
            placed.pop()
            taken.difference_update(cells)
            yield Undo(rect, outcome)
            why_not = Why.ALL_TRIED
        return why_not, clue

    if broken_rules(board, drawn):
        return None
    return placed if (yield solve(0)) is SOLVED else None


def rectangles_around(clue: Clue, board: Board) -> Iterator[Rect]:
    """Every rectangle on the board that has the clue's area and holds its cell."""
    row, col, area = clue
    for size in range(1, board.area + 1) if area == UNKNOWN else [area]:
        for width, height in shapes(size, board.rows, board.cols):
            for top in range(max(0, row - height + 1), min(row, board.rows - height) + 1):
                for left in range(max(0, col - width + 1), min(col, board.cols - width) + 1):
                    yield top, left, width, height
