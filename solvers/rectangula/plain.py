"""Rectangula by backtracking: give the next clue a rectangle, recurse, and undo if that fails.

A clue is a number on the board. Its rectangle has that many cells, and holds no other clue.
This file needs no other. To run it: python solvers/rectangula/plain.py
"""

from collections.abc import Iterable, Sequence

Cell = tuple[int, int]  # a row and a column
Clue = tuple[int, int, int]  # a row, a column and an area
Rect = tuple[int, int, int, int]  # the top row, the left column, the width and the height


def fill(layout: "Layout") -> bool:
    """Finish the layout and return True, or leave it as it was and return False."""
    if layout.is_complete():
        return True
    for rect in layout.next_rectangles():
        layout.place(rect)
        if fill(layout):
            return True
        layout.undo()
    return False


class Layout:
    """The rectangles placed so far, each of which holds one clue."""

    def __init__(self, rows: int, cols: int, clues: Sequence[Clue]) -> None:
        self.rows, self.cols, self.clues = rows, cols, clues
        self.clue_cells = {(row, col) for row, col, _ in clues}
        self.placed: list[Rect] = []
        self.covered: set[Cell] = set()

    def is_complete(self) -> bool:
        return len(self.placed) == len(self.clues)

    def next_rectangles(self) -> Iterable[Rect]:
        """List the legal rectangles for the first clue that has no rectangle yet."""
        return self.rectangles_for(self.clues[len(self.placed)])

    def rectangles_for(self, clue: Clue) -> Iterable[Rect]:
        row, col, area = clue
        return [rect for rect in self.around(row, col, area) if self.is_legal(rect, (row, col))]

    def around(self, row: int, col: int, area: int) -> list[Rect]:
        """List every rectangle on the board that has this area and holds this cell."""
        rects = []
        for height in range(1, min(area, self.rows) + 1):
            if area % height == 0:
                width = area // height
                for top in range(max(0, row - height + 1), min(row, self.rows - height) + 1):
                    for left in range(max(0, col - width + 1), min(col, self.cols - width) + 1):
                        rects.append((top, left, width, height))
        return rects

    def is_legal(self, rect: Rect, own_clue: Cell) -> bool:
        top, left, width, height = rect
        for row in range(top, top + height):
            for col in range(left, left + width):
                cell = row, col
                if cell in self.covered or (cell in self.clue_cells and cell != own_clue):
                    return False
        return True

    def place(self, rect: Rect) -> None:
        self.placed.append(rect)
        self.covered.update(cells_of(rect))

    def undo(self) -> None:
        rect = self.placed.pop()
        self.covered.difference_update(cells_of(rect))


def cells_of(rect: Rect) -> list[Cell]:
    top, left, width, height = rect
    return [(row, col) for row in range(top, top + height) for col in range(left, left + width)]


if __name__ == "__main__":
    layout = Layout(2, 3, [(0, 0, 2), (1, 1, 4)])
    print(layout.placed if fill(layout) else "There is no solution.")
