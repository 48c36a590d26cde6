"""Reading and writing of puzzles. The format of a text is detected from its content.

Every reader raises ValueError for bad input, with a message that says what is wrong and where.
"""

import contextlib
import json
import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import chain

from game.rectangula.formats import data, drawing, janko, puzzlink, table, tatham, workbook
from game.rectangula.formats.lines import split_lines
from game.rectangula.formats.text import MAX_BYTES, collect_boards, decode, tidy
from solvers.rectangula.board import Board


class Format(StrEnum):
    """A format in which a puzzle can be written."""

    GRID = "grid"
    JSON = "json"
    TATHAM = "tatham"
    PUZZLINK = "puzzlink"


def read_puzzles(source: str | bytes) -> list[Board]:
    """Return every puzzle in a text or a spreadsheet file. Raise ValueError if there is none."""
    if len(source) > MAX_BYTES:
        raise ValueError("the puzzle is over the limit of 1 MB")
    if isinstance(source, bytes) and source.startswith(workbook.SIGNATURES):
        return workbook.read(source)
    text = tidy(decode(source) if isinstance(source, bytes) else source)
    if not text.strip():
        raise ValueError("the puzzle is empty")
    # Each reader returns None if the text is not in that reader's format.
    readers = (
        puzzlink.read_file,
        tatham.read_save,
        janko.read,
        drawing.read,
        _read_links_or_data,
    )
    found = (read(text) for read in readers)
    boards = next(filter(None, found), None) or table.read(split_lines(text))
    if any(board.area == 0 for board in boards):
        raise ValueError("the puzzle is empty: it has no cells")
    return boards


def read_puzzle(source: str | bytes) -> Board:
    """Return the only puzzle in `source`. Raise ValueError if there are none or several."""
    board, *others = read_puzzles(source)
    if others:
        raise ValueError(f"there are {len(others) + 1:,} puzzles here, where one is wanted")
    return board


def _read_links_or_data(text: str) -> list[Board] | None:
    """Return the boards in the text's web links, IDs such as "2x2:2b2", or lists. Else None.

    Text that starts like JSON is tried as JSON first, because JSON may include a link beside its
    board. In other text links come first, because a message may have brackets beside its link.
    """
    if text.lstrip().startswith(("{", "[")) and (boards := data.read(text)):
        return boards
    words = (word for word in text.split() if re.search("[?:#%]", word))
    linked = (chain(puzzlink.read_links(word), tatham.read_ids(word)) for word in words)
    return collect_boards(chain.from_iterable(linked)) or data.read(text, allow_flat=True)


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
    """Return the boards as text grids. If they could be misread, write the size above each."""
    text = "\n\n".join(map(_format_cells, boards))
    with contextlib.suppress(ValueError):
        if min(board.cols for board in boards) > 2 and table.read(split_lines(text)) == list(
            boards
        ):
            return text
    return "\n\n".join(f"{board.rows} x {board.cols}\n{_format_cells(board)}" for board in boards)


def _format_cells(board: Board) -> str:
    grid = [[str(cell or ".") for cell in line] for line in board.to_grid()]
    width = max(len(word) for line in grid for word in line)
    return "\n".join(" ".join(word.rjust(width) for word in line) for line in grid)
