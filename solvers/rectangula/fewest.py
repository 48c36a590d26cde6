"""Fewest first: the search of `plain.py`, which continues wherever there is least choice.

A cell with one rectangle left needs no guess, and a cell with none shows a mistake at once.
To run it: python -m solvers.rectangula.fewest
"""

from collections import Counter
from collections.abc import Iterable

from solvers.rectangula.board import UNKNOWN, holds
from solvers.rectangula.plain import Cell, Layout, Rect, cells_of, fill


class FewestFirstLayout(Layout):
    """A layout that covers next the clue, or the empty cell, with the fewest rectangles left."""

    def next_rectangles(self) -> Iterable[Rect]:
        """List the legal rectangles over the cell with the fewest."""
        rects, counts = self.count_rectangles()
        cell = min(counts, key=lambda cell: counts[cell])
        return (rect for rect in rects if holds(rect, cell))

    def count_rectangles(self) -> tuple[list[Rect], dict[Cell, int]]:
        """List the legal rectangles, and count those over each cell that still needs one."""
        rects: list[Rect] = []
        counts: Counter[Cell] = Counter()
        for clue in self.clues:
            if clue[:2] not in self.covered:
                for rect in self.rectangles_for(clue):
                    rects.append(rect)
                    counts.update(cells_of(rect))
        return rects, {cell: counts[cell] for cell in self.cells_to_cover()}

    def cells_to_cover(self) -> list[Cell]:
        """List the free cells that need a rectangle. The clues' cells are first, to win a tie.

        An empty cell needs a rectangle only if the whole board must be covered.
        """
        clues = [clue for clue in self.clues if clue[:2] not in self.covered]
        cells, areas = [clue[:2] for clue in clues], [area for _, _, area in clues]
        has_unknown = any(area == UNKNOWN for _, _, area in self.clues)
        if has_unknown or sum(areas) >= self.rows * self.cols - len(self.covered):
            cells += cells_of((0, 0, self.cols, self.rows))
        return [cell for cell in cells if cell not in self.covered]


if __name__ == "__main__":
    layout = FewestFirstLayout(2, 3, [(0, 0, 2), (1, 1, 4)])
    print(layout.placed if fill(layout) else "There is no solution.")
