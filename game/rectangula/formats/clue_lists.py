"""Puzzles that are given as a list of clues, each with its row, its column and its area."""

import re
from collections.abc import Iterable, Sequence

from game.rectangula.formats.readings import Evidence, Reading, choose
from game.rectangula.formats.sizes import Order, Size
from game.rectangula.formats.text import Line, cell_value, plain_name
from solvers.rectangula.board import MAX_SIDE, Board, Clue, check_size, shapes

LEAST_WITHOUT_A_SIZE = 3  # clues; fewer could be any small grid
FIELDS = {  # their usual names, as `plain_name` spells them, the surest first
    "row": ("row", "rowindex", "r", "y", "i", "line"),
    "column": ("col", "column", "colindex", "columnindex", "c", "x", "j"),
    "area": ("area", "value", "val", "v", "clue", "hint", "number", "num", "size", "n", "a"),
}


def field_places(names: Sequence[str]) -> dict[str, int]:
    """Where among these names each field of a clue is."""
    plain = list(map(plain_name, names))
    return {
        field: plain.index(name)
        for field in FIELDS
        for name in FIELDS[field][::-1]
        if name in plain
    }


def clues_of(lines: Iterable[Line]) -> list[Clue]:
    """Each line is a row, a column and an area. A list may name the blank cells too."""
    clues = {}
    for number, words in lines:
        if len(words) != len(FIELDS):
            raise ValueError(f"line {number}: a clue needs a row, a column and an area")
        values = []
        for field, word in zip(FIELDS, words, strict=True):
            value = cell_value(word)
            if value is None or (field != "area" and not re.search("[0-9]", word)):
                raise ValueError(f"line {number}: the {field} is {word[:20]!r}, not a whole number")
            values.append(value)
        clue = Clue(*values)
        if clue.cell in clues:
            raise ValueError(f"line {number}: row {clue.row}, column {clue.col} has a clue already")
        clues[clue.cell] = clue
    if not any(clue.area for clue in clues.values()):
        raise ValueError("the list has no clues: no line of it gives an area")
    return [clue for clue in clues.values() if clue.area]


def readings_of_clues(clues: Sequence[Clue], size: Size, order: str = "") -> list[Reading]:
    """Places may count from 0 or from 1. With no size, only a board that they fill shows it."""
    if size.shapes:
        check_size(*size.shapes[0])
        sizes, evidence = size.shapes[:1], Evidence.STRONG
    else:
        filled = shapes(sum(clue.area for clue in clues), MAX_SIDE, MAX_SIDE)
        sizes = [(rows, cols) for cols, rows in filled if size.allows(rows, cols)]
        evidence = Evidence.NONE
    readings = []
    for first in (0, 1):
        moved = tuple(sorted(Clue(row - first, col - first, area) for row, col, area in clues))
        if min(min(clue.cell) for clue in moved) < 0:
            continue
        how = f"from a list of clues{order} that counts from {first}"
        for rows, cols in sizes:
            if all(row < rows and col < cols for row, col, _ in moved):
                readings.append(Reading(Board(rows, cols, moved), evidence, how))
    return readings


def board_from_clues(clues: Sequence[Clue], size: Size, place: str) -> Board:
    """For a text that says that it lists clues."""
    readings = readings_of_clues(clues, size)
    if size.shapes and not readings:
        raise ValueError(f"{place}: a clue lies outside the stated size ({size})")
    return choose(readings, place)


def _readings_in_either_order(clues: Sequence[Clue], size: Size) -> list[Reading]:
    """Named sides show which number is the row. It is the first, unless they speak against it."""
    readings = readings_of_clues(clues, size)
    if size.order is Order.UNNAMED or size.rows == size.cols:
        return readings
    turned = readings_of_clues(
        [Clue(col, row, area) for row, col, area in clues], size, " as x y area"
    )
    if readings and size.order is Order.ROWS_FIRST:
        turned = [each.with_at_most(Evidence.NONE) for each in turned]
    return readings + turned


def readings_as_clues(lines: Sequence[Line], size: Size) -> list[Reading]:
    """How to read three columns of numbers with no names, other than as a grid."""
    try:
        clues = clues_of(Line(line.number, line.filled) for line in lines)
    except ValueError:
        return []
    in_three_columns = len({tuple(map(bool, line.words)) for line in lines}) == 1
    is_enough = len(clues) == len(lines) and (size.is_stated or len(clues) >= LEAST_WITHOUT_A_SIZE)
    if not (in_three_columns and is_enough):
        return []
    readings = _readings_in_either_order(clues, size)
    fits_turned = not readings and any(readings_of_clues(clues, Size(*s)) for s in size.shapes[1:])
    may_be_a_grid = sum(map(sum, clues)) <= len(lines) * len(FIELDS)
    if fits_turned and not (may_be_a_grid and size.allows(len(lines), len(FIELDS))):
        raise ValueError(
            f"the clues from line {lines[0].number} can be read as x y area, or the size as "
            "COLS x ROWS: name their fields in a line above them, such as x y area"
        )
    if not size.is_stated and sum(clue.area for clue in clues) > len(lines) * len(FIELDS):
        # A partly covered board does not show its size. It is still no grid of three columns.
        rows, cols = max(clue.row for clue in clues) + 1, max(clue.col for clue in clues) + 1
        board = Board(rows, cols, tuple(sorted(clues)))
        if max(rows, cols) <= MAX_SIDE and board.clue_total <= 2 * board.area:
            readings.append(Reading(board, Evidence.WEAK, "or more, from a list of clues"))
    return readings
