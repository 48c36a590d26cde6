"""Puzzles in JSON, or in a program's lists and objects: grids, and lists of clues."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple, TypeAlias

from game.rectangula.formats import clue_lists, flat
from game.rectangula.formats.literals import Group, Item, scan
from game.rectangula.formats.readings import Evidence, Fit, Reading, choose, fit_of
from game.rectangula.formats.sizes import (
    NO_SIZE,
    Size,
    side_named,
    size_alone,
    size_of_fields,
    wrong_size,
)
from game.rectangula.formats.text import (
    ANSWER_NAME,
    Line,
    board_of_lines,
    plain_name,
)
from solvers.rectangula.board import MAX_SIDE, Board

NESTED = re.compile(r"""[\[(]\s*+[\[(]|\{|= *+\[|\[\s*+["'][^"']{2}""")
ROW_TEXT = re.compile(r"[-0-9._*?, ]{2,}")
CODE = re.compile(r"^[ \t]*+(?:def|class|import|from|function|return|for|while|if|public) ", re.M)
BOARD_NAME = re.compile("board|grid|puzzle|problem|cells|clues|numbers|matrix", re.IGNORECASE)
RUN_NAME = re.compile(f"(?:{BOARD_NAME.pattern}|data|values)(?:s|_?str|_?string)?$", re.I)
LEAST_RUN = 4  # characters; fewer are a count, or the number of the puzzle
SETTINGS_NAME = re.compile("board|grid|puzzle|meta|header|info|settings|config|param", re.I)


UNCLEAR_CODE = "this is source code, which is never run: give just the list that is the board"


Fields: TypeAlias = dict[str, str]  # the names that state a size, and their values


class Found(NamedTuple):
    """A list that may be a puzzle."""

    name: str
    group: Group
    fields: Fields  # as the objects round it give them


def read(text: str, *, with_runs: bool = False) -> list[Board] | None:
    """A flat list or text of cells may be any data, so it counts only if there is nothing else."""
    if re.fullmatch(r"\[\s*+\]", text.strip()):
        return [Board(0, 0, ())]
    if not NESTED.search(text):
        return None
    whole = scan(text)
    found = list(_lists_in(whole, "", {}, _may_be_a_puzzle))
    if with_runs and not found:
        found = list(_lists_in(whole, "", {}, _is_a_run))
    heading = size_alone(text.partition("[")[0].split())
    if CODE.search(text):
        return _boards_in_code(found) if found else None
    named = [each for each in found if BOARD_NAME.search(each.name)]
    is_json = text.lstrip().startswith(("{", "["))
    if named and is_json:  # beside its board, an object may list anything
        found = named
    return [board for each in found for board in _boards_of(each, heading)] or None


def _boards_in_code(found: list[Found]) -> list[Board]:
    """A program has lists of all kinds. Only those that say or show it are boards."""
    boards = []
    for each in found:
        is_named = BOARD_NAME.search(each.name)
        try:
            boards += _boards_of(each, NO_SIZE)
        except ValueError:
            if is_named:
                raise
            continue
        if not is_named and fit_of(boards[-1]) is not Fit.EXACTLY:
            raise ValueError(UNCLEAR_CODE)
    if not boards:
        raise ValueError(UNCLEAR_CODE)
    return boards


def _lists_in(
    group: Group, name: str, outer: Fields, is_wanted: Callable[[Group, str, Fields], bool]
) -> Iterator[Found]:
    if ANSWER_NAME.search(name):
        return
    if group.bracket and group.is_list and is_wanted(group, name, outer):
        yield Found(name, group, dict(outer))
        return
    fields: Fields = {}
    for field, value in chain.from_iterable(map(_size_fields, group.items)):
        fields.setdefault(field, value)
    for item in group.items:
        fields.update(_size_fields(item))  # a program may set the size anew for each board
        if isinstance(item.value, Group):
            yield from _lists_in(item.value, item.name or name, fields or outer, is_wanted)
        elif RUN_NAME.search(item.name):
            text = Group("[", group.line, [Item("", item.value)], closed=True)
            if is_wanted(text, item.name, fields or outer):
                yield Found(item.name, text, dict(fields or outer))


def _may_be_a_puzzle(group: Group, name: str, fields: Fields) -> bool:
    if not group.items:
        return False
    first = group.items[0].value
    if isinstance(first, str):  # all its cells in one list, or each row as one text
        words = group.words or []
        if len(words) < 2 or (name and not BOARD_NAME.search(name)):
            return False
        are_rows = all(map(ROW_TEXT.fullmatch, words))
        shapes = size_of_fields(fields.items()).shapes
        return are_rows or any(len(words) == rows * cols for rows, cols in shapes)
    if first.is_list:
        return not first.items or isinstance(first.items[0].value, str)
    return _clue_words(first) is not None


def _is_a_run(group: Group, name: str, _: Fields) -> bool:
    cells = ",".join(map(_as_cell, group.words or []))
    return bool(RUN_NAME.search(name) and ROW_TEXT.fullmatch(cells)) and len(cells) >= LEAST_RUN


def _size_fields(item: Item) -> Iterator[tuple[str, str]]:
    """What an item says of the size: itself, or as an object of settings."""
    name, value = item
    if not name:
        return
    if isinstance(value, str) or value.is_list:
        text = value if isinstance(value, str) else "x".join(value.words or "")
        if side_named(name) and re.match("-?[0-9]", text):
            yield plain_name(name), text
    elif side_named(name) or (SETTINGS_NAME.search(name) and value.words):
        for inner_name, inner in value.items:
            key = {"x": "width", "y": "height"}.get(inner_name) if side_named(name) else None
            yield from _size_fields(Item(key or inner_name, inner))


def _clue_words(group: Group) -> list[str] | None:
    """An object's row, column and area. Its place may be an object of its own."""
    items = [item for item in group.items if isinstance(item.value, str)]
    for inner in group.groups:
        items += [item for item in inner.items if item.name and isinstance(item.value, str)]
    places = clue_lists.field_places([item.name for item in items])
    words = [_as_cell(str(items[place].value)) for place in places.values()]
    return words if len(words) == len(clue_lists.FIELDS) else None


def _boards_of(found: Found, heading: Size) -> list[Board]:
    """`heading` is a size in plain text above the lists."""
    group, size = found.group, size_of_fields(found.fields.items()) if found.fields else heading
    place = f"line {group.line}"
    if group.followed_by.startswith(("*", "+")):
        raise ValueError(f"{place}: code follows the list, and code is never run")
    if not group.closed:
        raise ValueError(f"{place}: the list is not closed: a ] is missing")
    if group.groups and not group.groups[0].is_list:
        lines = [Line(each.line, _clue_words(each) or []) for each in group.groups]
        return [clue_lists.board_from_clues(clue_lists.clues_of(lines), size, place)]
    rows = [Line(group.line, [_as_cell(word) for word in words]) for words in _rows_of(group, size)]
    if group.groups:
        readings = clue_lists.readings_as_clues(rows, size)
        if not readings or size.allows(len(rows), len(rows[0].words)):
            readings.append(_as_it_stands(rows, size))
        return [choose(readings, place)]
    board = choose(flat.readings_as_run(rows, size) or [_as_it_stands(rows, size)], place)
    return [board] if size.is_stated else flat.settle_runs(board, place)


def _as_it_stands(rows: list[Line], size: Size) -> Reading:
    board = board_of_lines(rows)
    is_in_pixels = max(size.rows or 0, size.cols or 0) > MAX_SIDE  # it is that of a window
    if not (is_in_pixels or size.allows(board.rows, board.cols)):
        raise ValueError(f"line {rows[0].number}: {wrong_size(size, board.rows, board.cols)}")
    return Reading(board, Evidence.STRONG, "as it stands")


def _rows_of(group: Group, size: Size) -> list[list[str]]:
    """A flat list of cells is one row."""
    words = group.words
    if words is None:
        if len(group.groups) < len(group.items):
            raise ValueError(f"line {group.line}: a word stands where a row should begin")
        return [row.words if row.words is not None else [row.bracket] for row in group.groups]
    are_cells = any(len(words) == height * width for height, width in size.shapes)
    if are_cells or not all(map(ROW_TEXT.fullmatch, words)):
        return [words]
    rows = [re.split(" *, *| +", text.strip()) for text in words]
    return [row if len(row) > 1 else list(text) for row, text in zip(rows, words, strict=True)]


def _as_cell(word: str) -> str:
    return "0" if word in ("None", "null") else word.strip().removesuffix(".")  # NumPy prints 4.
