"""A count that backtracking is bad at: can every clue get as many cells as its area?

Shapes are ignored, so each clue may have any cells that one of its fits covers. If even that
fails, some group of clues is short of room, however many ways there are to arrange them.
"""

from collections import deque

from solvers.cells import Cell
from solvers.rectangula.board import UNKNOWN, cells_of
from solvers.rectangula.table import FitTable, members
from solvers.search import Task


def share_out_cells(table: FitTable, alive: int) -> Task[dict[Cell, int] | None]:
    """Give cells to clues (by index), or return None if there are not enough to go round."""
    reach: list[list[Cell]] = []
    for fits in table.of_clue:
        cells: set[Cell] = set()
        for number in members(fits & alive):
            cells.update(cells_of(table.rects[number]))
            yield None
        reach.append(sorted(cells))
    holder: dict[Cell, int] = {}
    for clue, (_, _, area) in enumerate(table.board.clues):
        wanted = 1 if area == UNKNOWN else area
        free = [cell for cell in reach[clue] if cell not in holder][:wanted]
        holder.update(dict.fromkeys(free, clue))
        for _ in range(wanted - len(free)):
            if not _gain_a_cell(clue, reach, holder):
                return None
            yield None
    return holder


def _gain_a_cell(needy: int, reach: list[list[Cell]], holder: dict[Cell, int]) -> bool:
    """Take a cell from a neighbour, who takes one from a neighbour, until one is free."""
    gives_up: dict[int, tuple[Cell, int] | None] = {needy: None}  # which cell, and to whom
    waiting = deque([needy])
    while waiting:
        clue = waiting.popleft()
        for cell in reach[clue]:
            if cell not in holder:
                holder[cell] = clue
                while gift := gives_up[clue]:
                    given, clue = gift
                    holder[given] = clue
                return True
            if holder[cell] not in gives_up:
                gives_up[holder[cell]] = cell, clue
                waiting.append(holder[cell])
    return False
