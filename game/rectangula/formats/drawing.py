"""Boards drawn in text, with walls around the rectangles.

`oopy solve` prints such drawings, and the Copy command of Simon Tatham's Rectangles makes them too.
"""

import re
from collections.abc import Sequence

from game.rectangula.formats.text import Line, build_from_lines
from solvers.cells import Cell, column_name
from solvers.rectangula.board import Board, Rect, cells_of

WALLS = r"[-+| ]*+\n"
OUR_DRAWING = re.compile(rf"^ *+(A[A-Z ]*+)\n((?:{WALLS} *+[0-9]++ [0-9.?| ]++\n)++){WALLS}", re.M)
TATHAM_DRAWING = re.compile(
    rf"^\+[-+]++\n(\|[0-9| ]++\n(?:{WALLS}\|[0-9| ]++\n)*+)\+[-+]++\n", re.M
)


def read(text: str) -> list[Board] | None:
    """Return the boards drawn in `text`, or None if there are none. Other text is ignored."""
    text += "\n\n"
    tables = [_parse_our_rows(*found.groups()) for found in OUR_DRAWING.finditer(text)]
    tables += [_parse_tatham_rows(found[1]) for found in TATHAM_DRAWING.finditer(text)]
    return [build_from_lines(rows) for rows in tables if rows] or None


def _parse_our_rows(heading: str, body: str) -> list[Line]:
    """Return the rows of a drawing made by `oopy solve`, or [] if the text is not one.

    `heading` is the line of column letters. Each row starts with its number, and a blank is a dot.
    """
    letters, rows = heading.split(), body.replace("|", " ").split("\n")[1::2]
    if letters != [column_name(col) for col in range(len(letters))]:
        return []
    lines = [Line(number, row.split()[1:]) for number, row in enumerate(rows, 1)]
    return lines if all(len(line.words) == len(letters) for line in lines) else []


def _parse_tatham_rows(body: str) -> list[Line]:
    """Return the rows of a drawing made by Tatham's Rectangles, or [] if the text is not one.

    All cells have the same width. Numbers are right-aligned, and blanks are spaces.
    """
    width = 1 + max([2, *map(len, re.findall("[0-9]+", body))])  # includes the cell's left wall
    cell, rows = rf"[| ]([ 0-9]{{{width - 1}}})(?<![0-9] )", body.split("\n")[:-1:2]
    if not all(re.fullmatch(rf"(?:{cell})++\|", row) for row in rows):
        return []
    return [Line(n, list(map(str.strip, re.findall(cell, row)))) for n, row in enumerate(rows, 1)]


def draw_as_text(board: Board, rects: Sequence[Rect]) -> str:
    """Return a text drawing of the board, with a wall around each rectangle."""
    grid = [[str(cell or ".") for cell in line] for line in board.to_grid()]
    width = 2 + max(len(word) for line in grid for word in line)
    owner = {cell: rect for rect in rects for cell in cells_of(rect)}

    def has_wall(a: Cell, b: Cell) -> bool:
        return owner.get(a) != owner.get(b)

    def draw_corner(row: int, col: int) -> str:
        vertical = has_wall((row - 1, col - 1), (row - 1, col)) or has_wall(
            (row, col - 1), (row, col)
        )
        horizontal = has_wall((row - 1, col - 1), (row, col - 1)) or has_wall(
            (row - 1, col), (row, col)
        )
        if vertical:
            return "+" if horizontal else "|"
        return "-" if horizontal else " "

    columns = range(board.cols + 1)
    lines = ["     " + " ".join(column_name(col).center(width) for col in range(board.cols))]
    for row in range(board.rows + 1):
        edges = (
            draw_corner(row, col) + ("-" if has_wall((row - 1, col), (row, col)) else " ") * width
            for col in columns
        )
        lines.append("    " + "".join(edges))
        if row < board.rows:
            words = [*grid[row], ""]
            cells = (
                ("|" if has_wall((row, col - 1), (row, col)) else " ") + words[col].center(width)
                for col in columns
            )
            lines.append(f"{row + 1:>3} " + "".join(cells))
    return "\n".join(line.rstrip() for line in lines)
