"""The check on whether an empty row or column is part of one board or separates two boards."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from game.rectangula.formats.readings import is_full_and_solvable
from game.rectangula.formats.text import Line, parse_cell_value
from solvers.cells import column_name
from solvers.rectangula.board import Board, shapes

MAX_UNSTORED = 2  # a spreadsheet file may omit this many empty rows or columns at a board's end


class TypedRow(NamedTuple):
    """A row that is not empty. The search for empty columns uses this class for columns too."""

    at: int  # the index of the row
    first: int  # the index of the first cell that is not empty
    last: int  # the index of the last cell that is not empty
    total: int  # the sum of the clues in the row


def check_for_two_boards(lines: Sequence[Line], board: Board, *, cut_short: bool) -> None:
    """Raise ValueError if an empty row or column probably separates two boards.

    A board that is exactly filled by its clues, and has a solution, is always accepted.
    """
    if board.unknowns or not board.clues:
        return
    rows = [line.words for line in lines]
    columns = list(zip_longest(*rows, fillvalue=""))
    if (row := _find_gap(rows, len(columns), cut_short)) is not None:
        gap = f"row at line {lines[row].number}"
    elif (col := _find_gap(columns, len(rows), cut_short)) is not None:
        gap = f"column {column_name(col)}"
    else:
        return
    if not is_full_and_solvable(board):
        raise ValueError(
            f"this could be two boards, or one with blanks in the empty {gap}: put each board "
            "under its size as ROWS x COLS, one below the other"
        )


def _find_gap(sheet: Sequence[Sequence[str]], cols: int, cut_short: bool) -> int | None:
    """Return the index of an empty row that seems not to be part of a board, or None.

    A row seems so if the clues exactly fill the other rows, as one board or as several.
    """
    rows = list(_find_typed_rows(sheet))
    gaps = [above.at + 1 for above, below in pairwise(rows) if below.at > above.at + 1]
    if not gaps:
        return None
    first_gaps = {0: gaps[0]}  # {a board's possible top row: the empty row to name in the error}
    for gap in gaps:
        tops = [top for top in first_gaps if _can_fill_a_board(rows, top, gap, cols)]
        if tops:
            first_gaps[gap + 1] = first_gaps[tops[0]] if tops[0] else gap
    unstored = MAX_UNSTORED if cut_short else 0
    end, room = len(sheet) + unstored, cols + unstored
    for top, gap in first_gaps.items():
        if top and _can_fill_a_board(rows, top, end, room):
            return gap
    total = sum(row.total for row in rows)
    heights = range(len(rows), len(sheet))
    is_filled = any(
        total == width * high for width in (cols, _measure_width(rows)) for high in heights
    )
    return gaps[0] if is_filled else None


def _find_typed_rows(sheet: Sequence[Sequence[str]]) -> Iterator[TypedRow]:
    for at, words in enumerate(sheet):
        if typed := [col for col, word in enumerate(words) if word]:
            yield TypedRow(
                at, typed[0], typed[-1], sum(parse_cell_value(words[col]) or 0 for col in typed)
            )


def _measure_width(rows: Sequence[TypedRow]) -> int:
    return max(row.last for row in rows) - min(row.first for row in rows) + 1


def _can_fill_a_board(rows: Sequence[TypedRow], top: int, end: int, cols: int) -> bool:
    """Return whether the clues in rows `top` to `end - 1` can exactly fill a board there."""
    part = [row for row in rows if top <= row.at < end]
    min_rows, min_cols = part[-1].at - part[0].at + 1, _measure_width(part)
    return any(
        width >= min_cols and height >= min_rows and min(width, height) > 1
        for width, height in shapes(sum(row.total for row in part), end - top, cols)
    )
