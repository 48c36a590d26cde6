"""Boards drawn in text."""

from collections.abc import Sequence

from solvers.cells import Cell, column_name
from solvers.rectangula.board import Board, Rect, cells_of


def rectangles_picture(board: Board, rects: Sequence[Rect]) -> str:
    """The board with a wall round each rectangle."""
    grid = [[str(cell or ".") for cell in line] for line in board.to_grid()]
    width = 2 + max(len(word) for line in grid for word in line)
    owner = {cell: rect for rect in rects for cell in cells_of(rect)}

    def wall(a: Cell, b: Cell) -> bool:
        return owner.get(a) != owner.get(b)

    def corner(row: int, col: int) -> str:
        upright = wall((row - 1, col - 1), (row - 1, col)) or wall((row, col - 1), (row, col))
        level = wall((row - 1, col - 1), (row, col - 1)) or wall((row - 1, col), (row, col))
        if upright:
            return "+" if level else "|"
        return "-" if level else " "

    columns = range(board.cols + 1)
    lines = ["     " + " ".join(column_name(col).center(width) for col in range(board.cols))]
    for row in range(board.rows + 1):
        edges = (
            corner(row, col) + ("-" if wall((row - 1, col), (row, col)) else " ") * width
            for col in columns
        )
        lines.append("    " + "".join(edges))
        if row < board.rows:
            words = [*grid[row], ""]
            cells = (
                ("|" if wall((row, col - 1), (row, col)) else " ") + words[col].center(width)
                for col in columns
            )
            lines.append(f"{row + 1:>3} " + "".join(cells))
    return "\n".join(line.rstrip() for line in lines)
