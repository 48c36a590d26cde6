"""A board drawn in text, with a wall round each rectangle, as `oopy solve` prints it."""

import re

from game.rectangula.formats.text import board_of_lines
from solvers.cells import column_name
from solvers.rectangula.board import Board

WALLS = re.compile(r"[-+| ]*+")


def read(text: str) -> list[Board] | None:
    """Find each drawing by its column letters, whatever else is printed round it."""
    lines = text.split("\n")
    boards = []
    for index, line in enumerate(lines):
        letters = line.split() if line.lstrip().startswith("A") else []
        if not letters or letters != [column_name(col) for col in range(len(letters))]:
            continue
        rows: list[tuple[int, str]] = []
        for at in range(index + 2, len(lines), 2):  # a line of walls stands before each row
            number, _, cells = lines[at].strip().partition(" ")
            if number != str(len(rows) + 1) or not WALLS.fullmatch(lines[at - 1]):
                break
            rows.append((at + 1, cells.replace("|", " ")))
        after = lines[index + 2 * len(rows) + 1 : index + 2 * len(rows) + 2]
        is_whole = rows and WALLS.fullmatch("".join(after))
        if is_whole and all(len(cells.split()) == len(letters) for _, cells in rows):
            boards.append(board_of_lines(rows, len(rows), len(letters), unknown="?"))
    return boards or None
