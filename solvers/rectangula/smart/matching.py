"""Checks whether every clue can get as many cells as its area. Backtracking is slow to find this.

Shapes are ignored, so a clue may have any cells that its possible rectangles cover. If even that
fails, some group of clues has too few cells, however their rectangles are arranged.
"""

from collections import deque

from solvers.cells import Cell
from solvers.pauses import allow_pause
from solvers.rectangula.board import UNKNOWN
from solvers.rectangula.fits.options import Options


def share_out_cells(options: Options) -> dict[Cell, int] | None:
    """Map cells to the indexes of clues, or return None if some clue cannot get enough cells."""
    table = options.table
    reach: list[list[Cell]] = []
    for index, clue in enumerate(table.board.clues):
        cells = []
        for zone in table.zones_under(table.box_around(table.fits_of(index))):
            own = zone.covering(clue.cell) & options.alive[zone.index]
            cells += [cell for cell, _ in zone.cells_under(own)]
        reach.append(cells)
        allow_pause()
    holder = {clue.cell: index for index, clue in enumerate(table.board.clues)}
    for needy, clue in enumerate(table.board.clues):
        wanted = 0 if clue.area == UNKNOWN else clue.area - 1
        free = [cell for cell in reach[needy] if cell not in holder][:wanted]
        holder.update(dict.fromkeys(free, needy))
        for _ in range(wanted - len(free)):
            if not _gain_a_cell(needy, reach, holder):
                return None
            allow_pause()
    return holder


def _gain_a_cell(needy: int, reach: list[list[Cell]], holder: dict[Cell, int]) -> bool:
    """Give the clue `needy` one more cell. A clue that loses a cell to it gets another cell."""
    # For each clue, the cell that it would lose, and the clue that would get that cell.
    gives_up: dict[int, tuple[Cell, int] | None] = {needy: None}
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
