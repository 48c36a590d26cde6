"""Empty rows and columns of a sheet, which may be a board's blanks or may part two boards."""

from collections.abc import Sequence

from game.rectangula.formats.readings import is_sound
from game.rectangula.formats.text import Line, cell_value
from solvers.cells import column_name
from solvers.rectangula.board import MAX_SIDE, Board, Clue, shapes, spanning


def check_for_two_boards(lines: Sequence[Line], board: Board, *, cut_short: bool) -> None:
    """Refuse a board that is not sound, if its clues fill it without an empty row or column."""
    typed = [
        Clue(row, col, cell_value(word) or 0)
        for row, line in enumerate(lines)
        for col, word in enumerate(line.words)
        if word
    ]
    if board.unknowns or not board.clues:
        return
    rows, cols = len(lines), max(len(line.words) for line in lines)
    turned = [Clue(col, row, area) for row, col, area in typed]
    if (row := _parting_row(Board(rows, cols, tuple(typed)), cut_short)) is not None:
        gap = f"row at line {lines[row - 1].number + 1}"
    elif (col := _parting_row(Board(cols, rows, tuple(turned)), cut_short)) is not None:
        gap = f"column {column_name(col)}"
    else:
        return
    if not is_sound(board):
        raise ValueError(
            f"this could be two boards, or one with blanks in the empty {gap}: put each board "
            "under its size as ROWS x COLS, one below the other"
        )


def _parting_row(sheet: Board, cut_short: bool) -> int | None:
    """An empty row between typed cells, if the clues fill the other rows, as one board or more."""
    used, taken = spanning(*(clue.cell for clue in sheet.clues)), {row for row, _, _ in sheet.clues}
    gaps = [row for row in range(used.row, used.row + used.height) if row not in taken]
    if not gaps:
        return None
    if _fill(sheet.clues, len(taken), sheet.rows - 1, sheet.cols):
        return gaps[0]
    parting, top = [], 0
    for gap in gaps:
        part = [clue for clue in sheet.clues if top <= clue.row < gap]
        if part and _fill(part, _height(part), gap - top, sheet.cols):
            parting.append(gap)
            top = gap + 1
    last = [clue for clue in sheet.clues if clue.row >= top]
    room = MAX_SIDE if cut_short else sheet.rows - top
    return parting[0] if parting and _fill(last, _height(last), room, sheet.cols) else None


def _height(clues: Sequence[Clue]) -> int:
    """The least height of a board with these clues. One row often fills itself by chance."""
    return max(2, spanning(*(clue.cell for clue in clues)).height)


def _fill(clues: Sequence[Clue], least_rows: int, rows: int, cols: int) -> bool:
    """Whether their sum is the area of a board that is wide enough for them, in this room."""
    least_cols = max(2, spanning(*(clue.cell for clue in clues)).width)
    fitting = shapes(sum(clue.area for clue in clues), rows, cols)
    return any(width >= least_cols and height >= least_rows for width, height in fitting)
