"""The reader for puzzles that are given as a list of clues, each as a row, column and area."""

import re
from collections.abc import Iterable, Sequence

from game.rectangula.formats.readings import Evidence, Reading, choose
from game.rectangula.formats.sizes import Order, Size
from game.rectangula.formats.text import Line, parse_cell_value, simplify_name
from solvers.rectangula.board import MAX_SIDE, Board, Clue, check_size, shapes

MIN_CLUES_WITHOUT_SIZE = 3  # a list of fewer clues, with no size, could be just a small grid
FIELDS = {  # the names that files use for each field; if a file has several, the earliest is used
    "row": ("row", "rowindex", "r", "y", "i", "line"),
    "column": ("col", "column", "colindex", "columnindex", "c", "x", "j"),
    "area": ("area", "value", "val", "v", "clue", "hint", "number", "num", "size", "n", "a"),
}


def find_field_indexes(names: Sequence[str]) -> dict[str, int]:
    """Return the index in `names` of each field that is present: "row", "column" and "area"."""
    plain = list(map(simplify_name, names))
    return {
        field: plain.index(name)
        for field in FIELDS
        for name in FIELDS[field][::-1]
        if name in plain
    }


def parse_clues(lines: Iterable[Line]) -> list[Clue]:
    """Parse each line as a row, a column and an area, and return the clues. Skip areas of 0."""
    clues = {}
    for number, words in lines:
        if len(words) != len(FIELDS):
            raise ValueError(f"line {number}: a clue needs a row, a column and an area")
        values = []
        for field, word in zip(FIELDS, words, strict=True):
            value = parse_cell_value(word)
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


def _place_clues(clues: Sequence[Clue], size: Size, order: str = "") -> list[Reading]:
    """Return the boards that the clues could form, with rows and columns counted from 0 or 1.

    If `size` is incomplete, try each size whose area equals the sum of the clues.
    """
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


def build_board(clues: Sequence[Clue], size: Size, place: str) -> Board:
    """Return the board for a list of clues. `place`, such as "line 3", is used in errors."""
    readings = _place_clues(clues, size)
    if size.shapes and not readings:
        raise ValueError(f"{place}: a clue lies outside the stated size ({size})")
    return choose(readings, place)


def _try_both_orders(clues: Sequence[Clue], size: Size) -> list[Reading]:
    """Return the possible boards for the order "row column area", and also for "x y area".

    "x y area" is tried only if the size has names, as in "width 4, height 3", and is not square.
    """
    readings = _place_clues(clues, size)
    if size.order is Order.UNNAMED or size.rows == size.cols:
        return readings
    swapped = _place_clues([Clue(col, row, area) for row, col, area in clues], size, " as x y area")
    if readings and size.order is Order.ROWS_FIRST:
        swapped = [each.limit_evidence(Evidence.NONE) for each in swapped]
    return readings + swapped


def list_readings(lines: Sequence[Line], size: Size) -> list[Reading]:
    """Return the possible boards if three unnamed columns of numbers are a list of clues."""
    try:
        clues = parse_clues(Line(line.number, line.filled) for line in lines)
    except ValueError:
        return []
    in_three_columns = len({tuple(map(bool, line.words)) for line in lines}) == 1
    is_enough = len(clues) == len(lines) and (
        size.is_stated or len(clues) >= MIN_CLUES_WITHOUT_SIZE
    )
    if not (in_three_columns and is_enough):
        return []
    readings = _try_both_orders(clues, size)
    fits_swapped = not readings and any(_place_clues(clues, Size(*s)) for s in size.shapes[1:])
    may_be_a_grid = sum(map(sum, clues)) <= len(lines) * len(FIELDS)
    if fits_swapped and not (may_be_a_grid and size.allows(len(lines), len(FIELDS))):
        raise ValueError(
            f"the clues from line {lines[0].number} can be read as x y area, or the size as "
            "COLS x ROWS: name their fields in a line above them, such as x y area"
        )
    if not size.is_stated and sum(clue.area for clue in clues) > len(lines) * len(FIELDS):
        # The clues need more cells than a grid of three columns has. They may belong to a partly
        # covered board of unknown size, so add the smallest board that contains them.
        rows, cols = max(clue.row for clue in clues) + 1, max(clue.col for clue in clues) + 1
        board = Board(rows, cols, tuple(sorted(clues)))
        if max(rows, cols) <= MAX_SIDE and board.clue_total <= 2 * board.area:
            readings.append(Reading(board, Evidence.WEAK, "or more, from a list of clues"))
    return readings
