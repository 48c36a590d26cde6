"""The reader for grids and lists of clues that are written in JSON or in a program's source."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple, TypeAlias

from game.rectangula.formats import clue_lists, flat
from game.rectangula.formats.literals import Group, Item, scan
from game.rectangula.formats.readings import Coverage, Evidence, Reading, choose, measure_coverage
from game.rectangula.formats.sizes import (
    NO_SIZE,
    Size,
    classify_name,
    make_size_error,
    read_size_fields,
    read_size_line,
)
from game.rectangula.formats.text import (
    ANSWER_NAME,
    Line,
    build_from_lines,
    simplify_name,
)
from solvers.rectangula.board import MAX_SIDE, Board

NESTED = re.compile(r"""[\[(]\s*+[\[(]|\{|= *+\[|\[\s*+["'][^"']{2}""")
ROW_TEXT = re.compile(r"[-0-9._*?, ]{2,}")
CODE = re.compile(r"^[ \t]*+(?:def|class|import|from|function|return|for|while|if|public) ", re.M)
BOARD_NAME = re.compile("board|grid|puzzle|problem|cells|clues|numbers|matrix", re.IGNORECASE)
FLAT_NAME = re.compile(f"(?:{BOARD_NAME.pattern}|data|values)(?:s|_?str|_?string)?$", re.I)
# A board in one string needs this many characters. A shorter value is probably a count or an ID.
MIN_FLAT_LENGTH = 4
SETTINGS_NAME = re.compile("board|grid|puzzle|meta|header|info|settings|config|param", re.I)


UNCLEAR_CODE = "this is source code, which is never run: give just the list that is the board"


Fields: TypeAlias = dict[str, str]  # the fields that state a size: each name with its value


class FoundList(NamedTuple):
    """A list in the text that may be a puzzle, with the name that the text gives it."""

    name: str
    group: Group
    fields: Fields  # sizes such as {"rows": "3"}, from the JSON objects around the list


def read(text: str, *, allow_flat: bool = False) -> list[Board] | None:
    """Return the boards in the text's lists and objects, or None if there are none.

    With `allow_flat`, all the cells may also be in one list or string, such as "2,0,0,2". Such data
    may not be a board, so it is used only if nothing else is found.
    """
    if re.fullmatch(r"\[\s*+\]", text.strip()):
        return [Board(0, 0, ())]
    if not NESTED.search(text):
        return None
    whole = scan(text)
    found = list(_find_lists(whole, "", {}, _can_be_a_puzzle))
    if allow_flat and not found:
        found = list(_find_lists(whole, "", {}, _is_flat_board))
    heading = read_size_line(text.partition("[")[0].split())
    if CODE.search(text):
        return _read_boards_in_code(found) if found else None
    named = [each for each in found if BOARD_NAME.search(each.name)]
    is_json = text.lstrip().startswith(("{", "["))
    if named and is_json:  # lists with names such as "board" were found, so ignore the others
        found = named
    return [board for each in found for board in _read_list(each, heading)] or None


def _read_boards_in_code(found: list[FoundList]) -> list[Board]:
    """Return the boards among the lists that were found in source code.

    A list is accepted only if its name suggests a board, or if its clues exactly fill it.
    """
    boards = []
    for each in found:
        is_named = BOARD_NAME.search(each.name)
        try:
            boards += _read_list(each, NO_SIZE)
        except ValueError:
            if is_named:
                raise
            continue
        if not is_named and measure_coverage(boards[-1]) is not Coverage.EXACTLY:
            raise ValueError(UNCLEAR_CODE)
    if not boards:
        raise ValueError(UNCLEAR_CODE)
    return boards


def _find_lists(
    group: Group, name: str, outer: Fields, is_wanted: Callable[[Group, str, Fields], bool]
) -> Iterator[FoundList]:
    """Yield each list inside `group` that `is_wanted` accepts. Skip lists named as solutions.

    `outer` holds sizes such as {"rows": "3"}, from the JSON objects that contain `group`.
    """
    if ANSWER_NAME.search(name):
        return
    if group.bracket and group.is_list and is_wanted(group, name, outer):
        yield FoundList(name, group, dict(outer))
        return
    fields: Fields = {}
    for field, value in chain.from_iterable(map(_find_size_fields, group.items)):
        fields.setdefault(field, value)
    for item in group.items:
        fields.update(_find_size_fields(item))  # a program may set a new size for each board
        if isinstance(item.value, Group):
            yield from _find_lists(item.value, item.name or name, fields or outer, is_wanted)
        elif FLAT_NAME.search(item.name):
            text = Group("[", group.line, [Item("", item.value)], closed=True)
            if is_wanted(text, item.name, fields or outer):
                yield FoundList(item.name, text, dict(fields or outer))


def _can_be_a_puzzle(group: Group, name: str, fields: Fields) -> bool:
    """Return whether `group` looks like a grid or a list of clues."""
    if not group.items:
        return False
    first = group.items[0].value
    if isinstance(first, str):  # the items are either single cells, or whole rows as strings
        words = group.words or []
        if len(words) < 2 or (name and not BOARD_NAME.search(name)):
            return False
        are_rows = all(map(ROW_TEXT.fullmatch, words))
        shapes = read_size_fields(fields.items()).shapes
        return are_rows or any(len(words) == rows * cols for rows, cols in shapes)
    if first.is_list:
        return not first.items or isinstance(first.items[0].value, str)
    return _find_clue_words(first) is not None


def _is_flat_board(group: Group, name: str, _: Fields) -> bool:
    """Return whether `group` looks like all the cells of a board in one flat list or string."""
    cells = ",".join(map(_clean_cell, group.words or []))
    return (
        bool(FLAT_NAME.search(name) and ROW_TEXT.fullmatch(cells)) and len(cells) >= MIN_FLAT_LENGTH
    )


def _find_size_fields(item: Item) -> Iterator[tuple[str, str]]:
    """Yield the name and value of each size field in `item`, including nested settings."""
    name, value = item
    if not name:
        return
    if isinstance(value, str) or value.is_list:
        text = value if isinstance(value, str) else "x".join(value.words or "")
        if classify_name(name) and re.match("-?[0-9]", text):
            yield simplify_name(name), text
    elif classify_name(name) or (SETTINGS_NAME.search(name) and value.words):
        for inner_name, inner in value.items:
            key = {"x": "width", "y": "height"}.get(inner_name) if classify_name(name) else None
            yield from _find_size_fields(Item(key or inner_name, inner))


def _find_clue_words(group: Group) -> list[str] | None:
    """Return the three values in {"row": 1, "col": 2, "area": 4}, or None if any is missing.

    The row and column may be in a nested object.
    """
    items = [item for item in group.items if isinstance(item.value, str)]
    for inner in group.groups:
        items += [item for item in inner.items if item.name and isinstance(item.value, str)]
    places = clue_lists.find_field_indexes([item.name for item in items])
    words = [_clean_cell(str(items[place].value)) for place in places.values()]
    return words if len(words) == len(clue_lists.FIELDS) else None


def _read_list(found: FoundList, heading: Size) -> list[Board]:
    """Return the boards in one list. `heading` is the size written above the lists, if any."""
    group, size = found.group, read_size_fields(found.fields.items()) if found.fields else heading
    place = f"line {group.line}"
    if group.followed_by.startswith(("*", "+")):
        raise ValueError(f"{place}: code follows the list, and code is never run")
    if not group.closed:
        raise ValueError(f"{place}: the list is not closed: a ] is missing")
    if group.groups and not group.groups[0].is_list:
        lines = [Line(each.line, _find_clue_words(each) or []) for each in group.groups]
        return [clue_lists.build_board(clue_lists.parse_clues(lines), size, place)]
    rows = [
        Line(group.line, [_clean_cell(word) for word in words])
        for words in _split_rows(group, size)
    ]
    if group.groups:
        readings = clue_lists.list_readings(rows, size)
        if not readings or size.allows(len(rows), len(rows[0].words)):
            readings.append(_read_as_written(rows, size))
        return [choose(readings, place)]
    board = choose(flat.list_readings(rows, size) or [_read_as_written(rows, size)], place)
    return [board] if size.is_stated else flat.split_into_squares(board, place)


def _read_as_written(rows: list[Line], size: Size) -> Reading:
    """Return a board with one row for each of `rows`. Raise ValueError if `size` disagrees."""
    board = build_from_lines(rows)
    # A side this large is probably the size of a window in pixels, so it is ignored.
    is_in_pixels = max(size.rows or 0, size.cols or 0) > MAX_SIDE
    if not (is_in_pixels or size.allows(board.rows, board.cols)):
        raise ValueError(f"line {rows[0].number}: {make_size_error(size, board.rows, board.cols)}")
    return Reading(board, Evidence.STRONG, "as written")


def _split_rows(group: Group, size: Size) -> list[list[str]]:
    """Return the cells of `group` as rows of strings. A flat list of cells becomes one row."""
    words = group.words
    if words is None:
        if len(group.groups) < len(group.items):
            raise ValueError(f"line {group.line}: there is a word where a row should begin")
        return [row.words if row.words is not None else [row.bracket] for row in group.groups]
    are_cells = any(len(words) == height * width for height, width in size.shapes)
    if are_cells or not all(map(ROW_TEXT.fullmatch, words)):
        return [words]
    rows = [re.split(" *, *| +", text.strip()) for text in words]
    return [row if len(row) > 1 else list(text) for row, text in zip(rows, words, strict=True)]


def _clean_cell(word: str) -> str:
    """Return `word` as a cell: None and null become 0, and NumPy's "4." becomes "4"."""
    return "0" if word in ("None", "null") else word.strip().removesuffix(".")
