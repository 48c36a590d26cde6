"""Puzzles as text: read whichever format a text is in, and write the one that is asked for.

Every reader raises ValueError with the cause and the place.
"""

import contextlib
import json
import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import chain

from game.rectangula.formats import data, drawing, janko, puzzlink, table, tatham, workbook
from game.rectangula.formats.lines import lines_of
from game.rectangula.formats.text import MAX_BYTES, decode, tidy, within_limit
from solvers.rectangula.board import Board


class Format(StrEnum):
    GRID = "grid"
    JSON = "json"
    TATHAM = "tatham"
    PUZZLINK = "puzzlink"


def read_puzzles(source: str | bytes) -> list[Board]:
    """Every puzzle in a text or a workbook. There is at least one."""
    if len(source) > MAX_BYTES:
        raise ValueError("the puzzle is past the limit of 1 MB")
    if isinstance(source, bytes) and source.startswith(workbook.SIGNATURES):
        return workbook.read(source)
    text = tidy(decode(source) if isinstance(source, bytes) else source)
    if not text.strip():
        raise ValueError("the puzzle is empty")
    # Each of these returns None for a text that is not in its format.
    readers = (
        puzzlink.read_file,
        tatham.read_save,
        janko.read,
        drawing.read,
        _links_or_data,
    )
    found = (read(text) for read in readers)
    boards = next(filter(None, found), None) or table.read(lines_of(text))
    if any(board.area == 0 for board in boards):
        raise ValueError("the puzzle is empty: it has no cells")
    return boards


def read_puzzle(source: str | bytes) -> Board:
    """The one puzzle in a text."""
    board, *others = read_puzzles(source)
    if others:
        raise ValueError(f"there are {len(others) + 1:,} puzzles here, where one is wanted")
    return board


def _links_or_data(text: str) -> list[Board] | None:
    """JSON may have a link beside its board, and a message may have brackets beside its link."""
    if text.lstrip().startswith(("{", "[")) and (boards := data.read(text)):
        return boards
    words = (word for word in text.split() if re.search("[?:#%]", word))
    linked = (chain(puzzlink.links_in(word), tatham.ids_in(word)) for word in words)
    return within_limit(chain.from_iterable(linked)) or data.read(text, with_runs=True)


def write_puzzle(board: Board, form: Format) -> str:
    match form:
        case Format.GRID:
            return _write_grids([board])
        case Format.JSON:
            return json.dumps(board.to_grid())
        case Format.TATHAM:
            return tatham.write(board)
        case Format.PUZZLINK:
            return puzzlink.write_link(board)


def write_puzzles(boards: Sequence[Board], form: Format) -> str:
    if form is Format.GRID:
        return _write_grids(boards)
    return "\n".join(write_puzzle(board, form) for board in boards)


def _write_grids(boards: Sequence[Board]) -> str:
    """Sizes go above them only if they could be read in another way without."""
    text = "\n\n".join(map(_cells_text, boards))
    with contextlib.suppress(ValueError):
        if min(board.cols for board in boards) > 2 and table.read(lines_of(text)) == list(boards):
            return text
    return "\n\n".join(f"{board.rows} x {board.cols}\n{_cells_text(board)}" for board in boards)


def _cells_text(board: Board) -> str:
    grid = [[str(cell or ".") for cell in line] for line in board.to_grid()]
    width = max(len(word) for line in grid for word in line)
    return "\n".join(" ".join(word.rjust(width) for word in line) for line in grid)
