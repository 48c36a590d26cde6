"""Game IDs of Rectangles in Simon Tatham's collection: `COLSxROWS:BODY`."""

import re

from solvers.cells import cells_text
from solvers.rectangula.board import Board
from solvers.rectangula.formats.text import board_of, only_one, read_size, run_letters, runs

# The size, generator options, then a colon and the board, or a hash and a seed.
GAME_ID = re.compile(
    r"(?<![0-9])([0-9]+)x([0-9]+)(?:e[0-9.]+)?a?(:|%3A|#|%23)([^\s\"'<>`,;]+)", re.IGNORECASE
)


def read(text: str) -> Board | None:
    found = only_one(text, GAME_ID.finditer(text))
    if found is None:
        return None
    if found[3] in ("#", "%23"):
        raise ValueError("this is a random seed, which holds no board: copy the Game ID instead")
    rows, cols = read_size(found[2], found[1])
    cells: list[int] = []
    for token in re.finditer(r"([0-9]{1,9})(?![0-9])|([a-z])|_|(.)", found[4].rstrip(".)")):
        if token[3]:
            place = f"character {token.start() + 1} after the colon"
            raise ValueError(f"{token[3]!r} cannot be read in a Tatham ID ({place})")
        if token[1]:
            cells.append(int(token[1]))
        elif token[2]:
            cells += [0] * (ord(token[2]) - ord("a") + 1)
        if len(cells) > 2 * rows * cols:
            raise ValueError(f"the Tatham ID has far more than the {rows * cols} cells of its size")
    if len(cells) != rows * cols:
        raise ValueError(
            f"the Tatham ID has {cells_text(len(cells))}, but {cols}x{rows} needs {rows * cols}"
        )
    return board_of(rows, cols, cells)


def write(board: Board) -> str:
    if board.unknowns:
        raise ValueError("a Tatham ID cannot hold a ? clue: use a link or a grid")
    parts = [(run_letters(blanks, "a") or "_") + str(area or "") for blanks, area in runs(board)]
    return f"{board.cols}x{board.rows}:" + "".join(parts).strip("_")
