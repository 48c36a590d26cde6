"""Puzzles that are given as a list of clues, each with its row, its column and its area."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from game.rectangula.formats.readings import Ground, Reading, Room, room_of, weigh
from game.rectangula.formats.text import cell_value
from solvers.rectangula.board import MAX_SIDE, Board, Clue, check_size, shapes

Size: TypeAlias = tuple[int, int]  # rows and columns
LEAST_WITHOUT_A_SIZE = 3  # clues; fewer could be any small grid

# The usual names of a clue's fields, as `plain_name` spells them.
ROW_NAMES = frozenset({"row", "r", "y", "i", "rowindex", "line"})
COL_NAMES = frozenset({"col", "column", "c", "x", "j", "colindex", "columnindex"})
AREA_NAMES = frozenset(
    {"area", "value", "val", "v", "number", "num", "n", "size", "clue", "hint", "a", "count"}
)


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def field_places(names: Sequence[str]) -> tuple[int, int, int] | None:
    """Which of these names are a clue's row, column and area, if each is there once."""
    plain = [plain_name(name) for name in names]
    rows, cols, areas = (
        [place for place, name in enumerate(plain) if name in wanted]
        for wanted in (ROW_NAMES, COL_NAMES, AREA_NAMES)
    )
    return (rows[0], cols[0], areas[0]) if len(rows) == len(cols) == len(areas) == 1 else None


def as_clues(rows: Iterable[Sequence[str]]) -> list[Clue] | None:
    """The rows as clues, if each is a row, a column and an area, and no cell comes twice."""
    clues = []
    for words in rows:
        if len(words) != 3 or not all(re.fullmatch("[0-9]{1,3}", word) for word in words[:2]):
            return None
        row, col, area = words
        if not (value := cell_value(area)):
            return None
        clues.append(Clue(int(row), int(col), value))
    return clues if clues and len({clue.cell for clue in clues}) == len(clues) else None


def readings_of_clues(clues: Sequence[Clue], size: Size | None, ground: Ground) -> list[Reading]:
    """Places may count from 0 or from 1. With no size, only a board that they fill shows it."""
    readings = []
    for first in (0, 1):
        moved = tuple(sorted(Clue(row - first, col - first, area) for row, col, area in clues))
        rows, cols = (max(lines) + 1 for lines in zip(*(clue.cell for clue in moved), strict=True))
        if min(min(clue.cell) for clue in moved) < 0:
            continue
        how = f"from a list of clues that counts from {first}"
        if size is None:
            sizes = _sizes_filled(sum(clue.area for clue in moved), rows, cols)
            readings += [Reading(Board(*each, moved), Ground.FILLING, how) for each in sizes]
        elif rows <= size[0] and cols <= size[1]:
            check_size(*size)
            readings.append(Reading(Board(*size, moved), ground, how))
    return readings


def clues_in_a_grid(clues: Sequence[Clue] | None, grid: Board) -> list[Reading]:
    """How else to read a grid of three columns, with no size given, whose own clues cannot fit."""
    if not clues or len(clues) < LEAST_WITHOUT_A_SIZE or grid.clue_total <= grid.area:
        return []
    readings = readings_of_clues(clues, None, Ground.FILLING)
    if any(room_of(reading.board) is Room.FILLS for reading in readings):
        return readings
    # A partly covered board does not show its size. It is still no grid of three columns.
    rows, cols = (max(lines) + 1 for lines in zip(*(clue.cell for clue in clues), strict=True))
    total = sum(max(clue.area, 1) for clue in clues)
    in_order = list(clues) == sorted(clues) or len(clues) > 2 * LEAST_WITHOUT_A_SIZE
    if in_order and max(rows, cols) <= MAX_SIDE and total / 2 <= rows * cols <= total * 3:
        board = Board(rows, cols, tuple(sorted(clues)))
        return [Reading(board, Ground.WEAK, "or more, from a list of clues")]
    return []


def board_from_clues(clues: Sequence[Clue], size: Size | None, place: str) -> Board:
    """For a text that says that it lists clues."""
    readings = readings_of_clues(clues, size, Ground.STRONG)
    if size and not readings:
        raise ValueError(f"{place}: a clue lies outside the board of {size[0]} x {size[1]}")
    return weigh(readings, place)


def _sizes_filled(total: int, least_rows: int, least_cols: int) -> list[Size]:
    sizes = [(height, width) for width, height in shapes(total, MAX_SIDE, MAX_SIDE)]
    return [(rows, cols) for rows, cols in sizes if rows >= least_rows and cols >= least_cols]
