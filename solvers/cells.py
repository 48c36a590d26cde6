"""Cells of a grid, and their names. As in a spreadsheet, the top left cell is A1."""

import re
from collections.abc import Sequence
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]  # row and column, from 0


def column_name(col: int) -> str:
    before, letter = divmod(col, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


def cell_name(cell: Sequence[int]) -> str:
    """Return the name of a cell: (1, 2) is "C2". Any items after (row, col) are ignored."""
    return f"{column_name(cell[1])}{cell[0] + 1}"


def cells_text(number: int) -> str:
    return "1 cell" if number == 1 else f"{number} cells"


def parse_cell(text: str) -> Cell:
    """Convert text to (row, col). Both "C2" and "1,2" give (1, 2)."""
    if pair := re.fullmatch(r"(-?[0-9]{1,9})[\s,]+(-?[0-9]{1,9})", text.strip("()[] ")):
        return int(pair[1]), int(pair[2])
    if name := re.fullmatch(r"\s*([A-Z]{1,6})([0-9]{1,9})\s*", text.upper()):
        col = 0
        for letter in name[1]:
            col = col * 26 + ord(letter) - ord("A") + 1
        return int(name[2]) - 1, col - 1
    raise ValueError(f"{text!r} is not a square: write ROW,COL (from 0) or a name such as C2")
