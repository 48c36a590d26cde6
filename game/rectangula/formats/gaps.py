"""Empty rows and columns of a sheet, which may be a board's blanks or may part two boards."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from game.rectangula.formats.readings import is_sound
from game.rectangula.formats.text import Line, cell_value
from solvers.cells import column_name
from solvers.rectangula.board import Board, shapes

MOST_UNSTORED = 2  # blank rows or columns that are likely at the end of a workbook's last board


class TypedRow(NamedTuple):
    """A row with something typed in it. In a sheet that is turned, it is a column."""

    at: int
    first: int  # the places of its first and last typed cell
    last: int
    total: int  # of its clues


def check_for_two_boards(lines: Sequence[Line], board: Board, *, cut_short: bool) -> None:
    """Refuse a board that is not sound, if its clues fill it without an empty row or column."""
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
    if not is_sound(board):
        raise ValueError(
            f"this could be two boards, or one with blanks in the empty {gap}: put each board "
            "under its size as ROWS x COLS, one below the other"
        )


def _find_gap(sheet: Sequence[Sequence[str]], cols: int, cut_short: bool) -> int | None:
    """An empty row between typed ones, if the clues fill the rest as one board or as several."""
    rows = list(_typed_rows(sheet))
    gaps = [above.at + 1 for above, below in pairwise(rows) if below.at > above.at + 1]
    if not gaps:
        return None
    first_gaps = {0: gaps[0]}  # by each row at which a board may begin
    for gap in gaps:
        tops = [top for top in first_gaps if _fill(rows, top, gap, cols)]
        if tops:
            first_gaps[gap + 1] = first_gaps[tops[0]] if tops[0] else gap
    end, room = (
        (len(sheet) + MOST_UNSTORED, cols + MOST_UNSTORED) if cut_short else (len(sheet), cols)
    )
    for top, gap in first_gaps.items():
        if top and _fill(rows, top, end, room):
            return gap
    total = sum(row.total for row in rows)
    heights = range(len(rows), len(sheet))
    is_filled = any(total == width * high for width in (cols, _width(rows)) for high in heights)
    return gaps[0] if is_filled else None


def _typed_rows(sheet: Sequence[Sequence[str]]) -> Iterator[TypedRow]:
    for at, words in enumerate(sheet):
        if typed := [col for col, word in enumerate(words) if word]:
            yield TypedRow(
                at, typed[0], typed[-1], sum(cell_value(words[col]) or 0 for col in typed)
            )


def _width(rows: Sequence[TypedRow]) -> int:
    return max(row.last for row in rows) - min(row.first for row in rows) + 1


def _fill(rows: Sequence[TypedRow], top: int, end: int, cols: int) -> bool:
    """Whether the clues from `top` to before `end` add up to a board that has room there."""
    part = [row for row in rows if top <= row.at < end]
    least_rows, least_cols = part[-1].at - part[0].at + 1, _width(part)
    return any(
        width >= least_cols and height >= least_rows and min(width, height) > 1
        for width, height in shapes(sum(row.total for row in part), end - top, cols)
    )
