"""The plain search: the textbook backtracker."""

from collections.abc import Sequence

from solvers.cells import Cell
from solvers.knight.reasons import Why
from solvers.knight.tours import Quest
from solvers.search import Place, Search, Undo


def plain_search(
    quest: Quest, start: Cell | None = None, begun: Sequence[Cell] = ()
) -> Search[list[Cell] | None]:
    """Try every jump in turn. At a dead end, undo and try the next."""
    path = list(begun)
    visited = set(path)
    starts = [start] if start else (divmod(n, quest.cols) for n in range(quest.squares))

    def extend() -> Search[Why]:
        """Finish the tour, or leave the path as it was and say why not."""
        if len(path) == quest.squares:
            return Why.SOLVED if quest.is_done(path) else Why.NOT_CLOSED
        why_not = Why.NO_JUMP
        for square in quest.jumps(path[-1]) if path else starts:
            if square in visited:
                continue
            path.append(square)
            visited.add(square)
            move = (*square, len(path))
            yield Place(move, (Why.NEXT_JUMP if len(path) > 1 else Why.START,))
            outcome = yield extend()
            if outcome is Why.SOLVED:
                return Why.SOLVED
            visited.remove(path.pop())
            yield Undo(move, (outcome,))
            why_not = Why.ALL_TRIED
        return why_not

    return path if (yield extend()) is Why.SOLVED else None
