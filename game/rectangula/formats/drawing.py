"""Boards drawn with walls: by `oopy solve`, and by Edit, Copy in Tatham's Rectangles."""

import re

from game.rectangula.formats.text import Line, board_of_lines
from solvers.cells import column_name
from solvers.rectangula.board import Board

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
