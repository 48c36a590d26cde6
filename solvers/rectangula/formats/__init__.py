"""Puzzles as text: read whichever format a text is in, and write the one that is asked for.

Every reader raises ValueError with the cause and the place.
"""

import json
from enum import StrEnum

from solvers.rectangula.board import Board
from solvers.rectangula.formats import grid, lists, puzzlink, tatham
from solvers.rectangula.formats.text import MAX_BYTES, decode, tidy

__all__ = ["MAX_BYTES", "Format", "read_puzzle", "write_puzzle"]


class Format(StrEnum):
    GRID = "grid"
    JSON = "json"
    TATHAM = "tatham"
    PUZZLINK = "puzzlink"


def read_puzzle(source: str | bytes) -> Board:
    text = tidy(decode(source))
    if not text.strip():
        raise ValueError("the puzzle is empty")
    # Each reader returns None for a text that is not in its format.
    for read in (puzzlink.read_file, puzzlink.read_link, tatham.read, lists.read):
        if (board := read(text)) is not None:
            break
    else:
        board = grid.read(text)
    if board.area == 0:
        raise ValueError("the puzzle is empty: it has no cells")
    return board


def write_puzzle(board: Board, form: Format) -> str:
    match form:
        case Format.GRID:
            return grid.write(board)
        case Format.JSON:
            return json.dumps(board.to_grid())
        case Format.TATHAM:
            return tatham.write(board)
        case Format.PUZZLINK:
            return puzzlink.write_link(board)
