"""Boards drawn with walls: by `oopy solve`, and by Edit, Copy in Tatham's Rectangles."""

import re
from collections.abc import Sequence

from game.rectangula.formats.text import Line, board_of_lines
from solvers.cells import Cell, column_name
from solvers.rectangula.board import Board, Rect, cells_of

WALLS = r"[-+| ]*+\n"
OURS = re.compile(rf"^ *+(A[A-Z ]*+)\n((?:{WALLS} *+[0-9]++ [0-9.?| ]++\n)++){WALLS}", re.M)
TATHAMS = re.compile(rf"^\+[-+]++\n(\|[0-9| ]++\n(?:{WALLS}\|[0-9| ]++\n)*+)\+[-+]++\n", re.M)


def read(text: str) -> list[Board] | None:
    """Whatever is printed round the drawings is passed over."""
    text += "\n\n"
    tables = [_our_rows(*found.groups()) for found in OURS.finditer(text)]
    tables += [_tathams_rows(found[1]) for found in TATHAMS.finditer(text)]
    return [board_of_lines(rows) for rows in tables if rows] or None


def _our_rows(heading: str, body: str) -> list[Line]:
    """Under a line of letters, each row has its number, and a dot for each blank."""
    letters, rows = heading.split(), body.replace("|", " ").split("\n")[1::2]
    if letters != [column_name(col) for col in range(len(letters))]:
        return []
    lines = [Line(number, row.split()[1:]) for number, row in enumerate(rows, 1)]
    return lines if all(len(line.words) == len(letters) for line in lines) else []


def _tathams_rows(body: str) -> list[Line]:
    """A cell is as wide as the longest number, which stands at its right. Blanks are spaces."""
    width = 1 + max([2, *map(len, re.findall("[0-9]+", body))])  # with the wall on its left
    cell, rows = rf"[| ]([ 0-9]{{{width - 1}}})(?<![0-9] )", body.split("\n")[:-1:2]
    if not all(re.fullmatch(rf"(?:{cell})++\|", row) for row in rows):
        return []
    return [Line(n, list(map(str.strip, re.findall(cell, row)))) for n, row in enumerate(rows, 1)]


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
