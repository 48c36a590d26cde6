"""Puzzles in JSON, or in a program's lists and objects: grids, and lists of clues."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.rectangula.formats.clue_lists import (
    Size,
    as_clues,
    board_from_clues,
    clues_in_a_grid,
    field_places,
    plain_name,
    readings_of_clues,
)
from game.rectangula.formats.literals import Group, scan
from game.rectangula.formats.readings import Ground, Reading, Room, room_of, weigh
from game.rectangula.formats.text import board_of, cell_value, not_a_cell
from solvers.cells import cells_text
from solvers.rectangula.board import Board, check_size

NESTED = re.compile(r"[\[(]\s*+[\[(]|\{")
CODE = re.compile(r"^[ \t]*+(?:def|class|import|from|function|return|for|while|if|public) ", re.M)
HEIGHTS = frozenset({"rows", "nrows", "numrows", "rowcount", "height", "h", "gridheight"})
WIDTHS = frozenset(
    {"cols", "columns", "ncols", "numcols", "colcount", "ncolumns", "width", "w", "gridwidth"}
)
SIZES = frozenset({"size", "gridsize", "boardsize", "n", "dim", "dimension", "dimensions", "side"})
BOARD_NAME = re.compile("board|grid|puzzle|problem|cells|clues|numbers|matrix", re.IGNORECASE)
ANSWER_NAME = re.compile("solution|answer|solved|rects|rectangles|moves", re.IGNORECASE)


class Found(NamedTuple):
    """A list that may be a puzzle."""

    name: str
    group: Group
    size: Size | None  # as the objects round it give it


def read(text: str) -> list[Board] | None:
    if re.fullmatch(r"\[\s*+\]", text.strip()):
        return [Board(0, 0, ())]
    if not NESTED.search(text):
        return None
    found = list(_lists_in(scan(text), "", None))
    if CODE.search(text):
        return _board_in_code(found) if found else None
    named = [each for each in found if BOARD_NAME.search(each.name)]
    is_json = text.lstrip().startswith(("{", "["))
    if named and is_json:  # beside its board, an object may list anything
        found = named
    return [_board_of(each) for each in found] or None


def _board_in_code(found: list[Found]) -> list[Board]:
    """A program has lists of all kinds. Only those that say or show it are boards."""
    boards, doubtful = [], False
    for each in found:
        try:
            board = _board_of(each)
        except ValueError:
            doubtful = doubtful or bool(BOARD_NAME.search(each.name))
            continue
        if room_of(board) is Room.FILLS or BOARD_NAME.search(each.name):
            boards.append(board)
        else:
            doubtful = True
    if doubtful or not boards:
        raise ValueError(
            "this is a program's source code, which is never run, and it is not plain which of "
            "its lists are boards: give just the board's list"
        )
    return boards


def _lists_in(group: Group, name: str, size: Size | None) -> Iterator[Found]:
    if ANSWER_NAME.search(name):
        return
    if group.bracket and group.is_list and _may_be_a_puzzle(group, name, size):
        yield Found(name, group, size)
        return
    if not group.is_list or not group.bracket:
        size = _size_in(group) or size
    for item in group.items:
        if isinstance(item.value, Group):
            yield from _lists_in(item.value, item.name or name, size)


def _may_be_a_puzzle(group: Group, name: str, size: Size | None) -> bool:
    if not group.items:
        return False
    first = group.items[0].value
    if isinstance(first, str):  # all its cells in one list, or each row as one text
        flat = size is not None and len(group.items) in (size[0] * size[1], size[0])
        return bool(BOARD_NAME.search(name)) and flat and group.words is not None
    if first.is_list:
        return not first.items or isinstance(first.items[0].value, str)
    return _clue_words(first) is not None


def _size_in(group: Group) -> Size | None:
    numbers: dict[str, list[int]] = {}
    for name, value in group.items:
        key = plain_name(name)
        if key in SIZES and isinstance(value, Group) and not value.is_list:
            return _size_in(value)
        if key in HEIGHTS | WIDTHS | SIZES:
            text = value if isinstance(value, str) else " x ".join(value.words or "")
            if re.fullmatch(r"[0-9]{1,9}( ?x ?[0-9]{1,9})?", text):
                numbers[key] = [int(number) for number in text.split("x")]
    heights, widths, sizes = (
        [numbers[key] for key in sorted(keys & numbers.keys())] for keys in (HEIGHTS, WIDTHS, SIZES)
    )
    if heights and widths:
        return heights[0][0], widths[0][0]
    return (sizes[0][0], sizes[0][-1]) if sizes else None


def _clue_words(group: Group) -> list[str] | None:
    """An object's row, column and area. Its place may be an object of its own."""
    items = [item for item in group.items if isinstance(item.value, str)]
    for inner in group.groups:
        items += [item for item in inner.items if item.name and isinstance(item.value, str)]
    places = field_places([item.name for item in items])
    return [str(items[place].value) for place in places] if places else None


def _board_of(found: Found) -> Board:
    name, group, size = found
    place = f"line {group.line}"
    if group.followed_by.startswith(("*", "+")):
        raise ValueError(
            f"{place}: {group.followed_by[:20]!r} follows the list, and code is never run"
        )
    if group.groups and not group.groups[0].is_list:
        words = [_clue_words(each) or [] for each in group.groups]
        clues = as_clues(each for each in words if each[2:] not in (["0"], ["null"]))
        if clues is None or not group.closed:
            raise ValueError(
                f"{place}: each clue needs a row, a column and an area, and a cell of its own"
            )
        return board_from_clues(clues, size, place)
    rows = _rows_of(group, size)
    clues = as_clues(rows)
    if clues and size and sorted(size) != sorted((len(rows), 3)):
        return board_from_clues(clues, size, place)
    grid = _grid_of(rows, group.line)
    if clues and size and grid.clue_total > grid.area:
        others = readings_of_clues(clues, size, Ground.STRONG)
    elif (
        clues and plain_name(name) in ("clues", "hints", "numbers") and grid.clue_total > grid.area
    ):
        return board_from_clues(clues, None, place)
    else:
        others = clues_in_a_grid(clues, grid)
    return weigh([Reading(grid, Ground.AS_WRITTEN, "as it stands"), *others], place)


def _rows_of(group: Group, size: Size | None) -> list[list[str]]:
    if (words := group.words) is not None and size:
        if len(words) == size[0] * size[1]:
            return [words[start : start + size[1]] for start in range(0, len(words), size[1])]
        return [text.split() if " " in text.strip() else list(text) for text in words]
    rows = []
    for number, (_, row) in enumerate(group.items, 1):
        if isinstance(row, str):
            raise ValueError(
                f"line {group.line}: {row[:20]!r} stands where row {number} should begin"
            )
        if not row.closed:
            raise ValueError(f"row {number} is not closed: a ] is missing")
        rows.append(
            [value.strip() if isinstance(value, str) else value.bracket for _, value in row.items]
        )
    if not group.closed:
        raise ValueError(f"the list is not closed: a ] is missing after row {len(rows)}")
    return rows


def _grid_of(rows: list[list[str]], line: int) -> Board:
    check_size(len(rows), len(rows[0]))
    cells = []
    for number, words in enumerate(rows, 1):
        for word in words:
            value = 0 if word in ("None", "null") else cell_value(word.removesuffix("."))
            if value is None:
                raise not_a_cell(word, f"row {number} of the list at line {line}")
            cells.append(value)
        if len(words) != len(rows[0]):
            raise ValueError(
                f"row {number} has {cells_text(len(words))}, but row 1 has {len(rows[0])}"
            )
    return board_of(len(rows), len(rows[0]), cells)
