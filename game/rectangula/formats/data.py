"""Puzzles in JSON, or in a program's lists and objects: grids, and lists of clues."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.rectangula.formats import clue_lists
from game.rectangula.formats.clue_lists import plain_name
from game.rectangula.formats.literals import Group, scan
from game.rectangula.formats.readings import Evidence, Fit, Reading, choose, fit_of
from game.rectangula.formats.text import (
    ANSWER_NAME,
    Line,
    Size,
    board_of_lines,
)
from solvers.rectangula.board import Board

NESTED = re.compile(r"""[\[(]\s*+[\[(]|\{|\[\s*+["'][^"']{2}""")
ROW_TEXT = re.compile(r"[-0-9._*? ]{2,}")
CODE = re.compile(r"^[ \t]*+(?:def|class|import|from|function|return|for|while|if|public) ", re.M)
HEIGHTS = ("rows", "nrows", "numrows", "rowcount", "height", "h", "gridheight")
WIDTHS = ("cols", "columns", "ncols", "numcols", "colcount", "ncolumns", "width", "w", "gridwidth")
SIZES = ("size", "gridsize", "boardsize", "n", "dim", "dimension", "dimensions", "side")
BOARD_NAME = re.compile("board|grid|puzzle|problem|cells|clues|numbers|matrix", re.IGNORECASE)


UNCLEAR_CODE = "this is source code, which is never run: give just the list that is the board"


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
        return _boards_in_code(found) if found else None
    named = [each for each in found if BOARD_NAME.search(each.name)]
    is_json = text.lstrip().startswith(("{", "["))
    if named and is_json:  # beside its board, an object may list anything
        found = named
    return [_board_of(each) for each in found] or None


def _boards_in_code(found: list[Found]) -> list[Board]:
    """A program has lists of all kinds. Only those that say or show it are boards."""
    boards = []
    for each in found:
        is_named = BOARD_NAME.search(each.name)
        try:
            boards.append(_board_of(each))
        except ValueError:
            if is_named:
                raise
            continue
        if not is_named and fit_of(boards[-1]) is not Fit.EXACTLY:
            raise ValueError(UNCLEAR_CODE)
    if not boards:
        raise ValueError(UNCLEAR_CODE)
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
        words = group.words or []
        is_flat = size is not None and len(words) == size[0] * size[1]
        are_rows = len(words) > 1 and all(ROW_TEXT.fullmatch(word) for word in words)
        return (is_flat or are_rows) and (not name or bool(BOARD_NAME.search(name)))
    if first.is_list:
        return not first.items or isinstance(first.items[0].value, str)
    return _clue_words(first) is not None


def _size_in(group: Group) -> Size | None:
    sides: dict[str, list[str]] = {}
    for name, value in group.items:
        key = plain_name(name)
        if key in SIZES and isinstance(value, Group) and not value.is_list:
            return _size_in(value)
        text = value if isinstance(value, str) else "x".join(value.words or "")
        if re.fullmatch(r"[0-9]{1,9}( ?x ?[0-9]{1,9})?", text):
            sides[key] = text.split("x")
    rows = [sides[key][0] for key in (*HEIGHTS, *SIZES) if key in sides]
    cols = [sides[key][-1] for key in (*WIDTHS, *SIZES) if key in sides]
    return (int(rows[0]), int(cols[0])) if rows and cols else None


def _clue_words(group: Group) -> list[str] | None:
    """An object's row, column and area. Its place may be an object of its own."""
    items = [item for item in group.items if isinstance(item.value, str)]
    for inner in group.groups:
        items += [item for item in inner.items if item.name and isinstance(item.value, str)]
    places = clue_lists.field_places([item.name for item in items])
    words = [_as_cell(str(items[place].value)) for place in places.values()]
    return words if len(words) == len(clue_lists.FIELDS) else None


def _board_of(found: Found) -> Board:
    _, group, size = found
    place = f"line {group.line}"
    if group.followed_by.startswith(("*", "+")):
        raise ValueError(f"{place}: code follows the list, and code is never run")
    if not group.closed:
        raise ValueError(f"{place}: the list is not closed: a ] is missing")
    if group.groups and not group.groups[0].is_list:
        lines = [Line(each.line, _clue_words(each) or []) for each in group.groups]
        return clue_lists.board_from_clues(clue_lists.clues_of(lines), size, place)
    rows = [Line(group.line, [_as_cell(word) for word in words]) for words in _rows_of(group, size)]
    readings = clue_lists.readings_as_clues(rows, size)
    if not readings or not size or sorted(size) == sorted((len(rows), 3)):
        readings.append(Reading(board_of_lines(rows), Evidence.STRONG, "as it stands"))
    return choose(readings, place)


def _rows_of(group: Group, size: Size | None) -> list[list[str]]:
    words = group.words
    if words is None:
        if len(group.groups) < len(group.items):
            raise ValueError(f"line {group.line}: a word stands where a row should begin")
        return [row.words if row.words is not None else [row.bracket] for row in group.groups]
    if size and len(words) == size[0] * size[1]:
        return [words[start : start + size[1]] for start in range(0, len(words), size[1])]
    return [text.split() if " " in text.strip() else list(text) for text in words]


def _as_cell(word: str) -> str:
    return "0" if word in ("None", "null") else word.strip().removesuffix(".")  # NumPy prints 4.
