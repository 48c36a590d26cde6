"""Puzzles in a table, as people type them and spreadsheets save them: grids, or lists of clues.

A workbook's table is *cut short*: it does not store the blank rows and columns at its end.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, zip_longest

from game.rectangula.formats import clue_lists, flat, gaps, grid
from game.rectangula.formats.lines import COMMENT_LINE
from game.rectangula.formats.readings import Evidence, Fit, choose, fit_of, is_sound
from game.rectangula.formats.sections import TextSection, numbers_in, sections_of
from game.rectangula.formats.sizes import NO_SIZE, Size, join_sizes, size_of_fields
from game.rectangula.formats.text import (
    Line,
    cell_value,
    not_a_cell,
    plain_name,
    within_limit,
)
from solvers.cells import column_name
from solvers.rectangula.board import MAX_SIDE, Board, check_size

MOST_SPACERS = 5  # empty rows under a title
ROW_HEADINGS = ("", "row", "rows", "index", "line", "rowcol")


def read(lines: list[Line], *, cut_short: bool = False, size: Size = NO_SIZE) -> list[Board]:
    """`size` is for the boards that state none of their own."""
    sections = (
        each if each.size.is_stated else replace(each, size=size) for each in sections_of(lines)
    )
    return within_limit(board for each in sections for board in _boards(each, cut_short))


def has_cells(lines: list[Line]) -> bool:
    """Whether they are more than titles and notes."""
    cells = (word for line in sections_of(lines)[0].filled for word in line.filled)
    return any(cell_value(word) for word in cells)


def _boards(section: TextSection, cut_short: bool) -> list[Board]:
    """An empty line may part two boards, or be a gap in one."""
    is_spelled = grid.has_spelled_blanks(section.body)
    runs = groupby(section.body, lambda line: bool(line.filled if is_spelled else line.words))
    parts = [list(lines) for is_part, lines in runs if is_part]
    is_double_spaced = len(parts) > 2 and max(map(len, parts)) == 1
    if _field_places(section):
        return [_board(section, cut_short)]
    if len(parts) < 2 or is_double_spaced:
        board = _board(section, cut_short)
        if section.size.is_stated or len(section.filled) > board.rows:  # under a size or labels
            return [board]
        gaps.check_for_two_boards(section.body, board, cut_short=cut_short)
        return flat.settle_runs(board, _place(section))
    sections = [TextSection(section.titles, section.size, parts[0])]
    sections += [TextSection(body=part) for part in parts[1:]]
    try:
        several = within_limit(_board(each, cut_short) for each in sections)
    except ValueError:
        return [_board(section, cut_short)]
    are_grids = min(map(len, parts)) > 1  # one row of a board often fills itself
    if are_grids and (len(section.filled) > MAX_SIDE or all(map(is_sound, several))):
        return several
    sound = list(map(is_sound, several))
    try:
        whole = _board(section, cut_short)
    except ValueError:
        if are_grids or all(sound):
            return several
        raise
    has_gap = any(
        0 < line.number < parts[-1][0].number and not line.filled for line in section.body
    )
    if section.size.is_stated or not has_gap or (is_sound(whole) and not all(sound)):
        return [whole]
    if are_grids and any(sound) and {board.cols for board in several} == {whole.cols}:
        return several
    raise ValueError(
        f"the text can be read as one board with an empty line above line {parts[1][0].number}, "
        f"or as {len(several)} boards: take the empty line out, or write its size above each board"
    )


def _board(section: TextSection, cut_short: bool) -> Board:
    if not section.filled and (section.titles or section.size.is_stated or not section.body):
        raise ValueError("there is no puzzle here: no row of cells, clue, Tatham ID or link")
    if len(section.body) > 2 * MAX_SIDE**2:  # more than the longest list of clues
        check_size(len(section.body), len(section.body[0].words))
    place = _place(section)
    if places := _field_places(section):
        return _listed_board(section, places, place)
    as_clues, as_grid, faults = [], [], []
    for size, body, evidence in _ways_to_size(section):
        listed = clue_lists.readings_as_clues([line for line in body if line.filled], size)
        as_clues += [each.with_at_most(evidence) for each in listed]
        for rows, gap_evidence, how in _ways_to_read_gaps(section, body):
            least = min(evidence, gap_evidence)
            try:
                found = flat.readings_as_run(rows, size) or grid.readings_as_grid(
                    rows, size, cut_short=cut_short and body is section.body
                )
            except ValueError as fault:
                faults.append(fault)
                continue
            how = how if size == section.size else "under a line with its size"
            as_grid += [each.with_at_most(least, how) for each in found]
    if not as_clues and not as_grid:
        is_under_a_size = len(section.body[0].words) < len(section.body[-1].words)
        raise faults[-1] if is_under_a_size else faults[0]
    board = choose(as_clues + as_grid, place)
    if all(board != each.board for each in as_clues):
        _check(section, board, cut_short)
    return board


def _place(section: TextSection) -> str:
    return f"the text from line {section.body[0].number}"


def _field_places(section: TextSection) -> dict[str, int]:
    """Where the titles say that a clue's fields are, if they stand above a list of clues."""
    for title in section.titles:
        places = clue_lists.field_places(title.words)
        if {"row", "column"} <= places.keys() and not _are_letters(title.filled):
            return places
    return {}


def _are_letters(names: list[str]) -> bool:
    return [name.upper() for name in names] == [column_name(col) for col in range(len(names))]


def _listed_board(section: TextSection, places: dict[str, int], place: str) -> Board:
    if "area" not in places:
        raise ValueError(f"{place} lists rows and columns, but has no column called area")
    listed = [
        Line(number, [words[at] for at in places.values() if at < len(words)])
        for number, words in section.body
        if re.search("[0-9]", "".join(words))  # a line of units has no number
    ]
    size = join_sizes(section.size, _size_in_columns(section, places))
    return clue_lists.board_from_clues(clue_lists.clues_of(listed), size, place)


def _size_in_columns(section: TextSection, places: dict[str, int]) -> Size:
    """A list of clues may have columns for the board's sides, each with one value throughout."""
    columns = zip_longest(*(line.words for line in section.body), fillvalue="")
    named = enumerate(zip(section.titles[-1].words, columns, strict=False))
    return size_of_fields(
        (name, "|".join(set(column) - {""}))
        for at, (name, column) in named
        if len(name) > 1 and at not in places.values()
    )


def _ways_to_size(section: TextSection) -> Iterator[tuple[Size, list[Line], Evidence]]:
    """The body as it is, and without first lines that could be its size, or its count of clues."""
    yield section.size, section.body, Evidence.STRONG
    numbers = [side for shape in section.size.shapes[:1] for side in shape]
    for taken, line in enumerate(section.body[:3], 1):
        rest = section.body[taken:]
        filled = [each for each in rest if each.filled]
        if not numbers_in(line) or not filled:
            return
        numbers += numbers_in(line)
        if len(numbers) <= 2:
            yield from _agreeing(Size(numbers[0], numbers[-1]), section.size, rest)
        if len(numbers) in (2, 3) and numbers[-1] == len(filled) and len(filled[0].filled) == 3:
            yield from _agreeing(Size(numbers[0], numbers[-2]), section.size, rest)


def _agreeing(
    bare: Size, stated: Size, rest: list[Line]
) -> Iterator[tuple[Size, list[Line], Evidence]]:
    """Bare numbers can be the size only if the stated size agrees."""
    with suppress(ValueError):
        yield join_sizes(stated, bare), rest, Evidence.WEAK


def _ways_to_read_gaps(
    section: TextSection, body: list[Line]
) -> Iterator[tuple[list[Line], Evidence, str]]:
    """A line with nothing in it may be a row of blanks, or no row."""
    is_spelled = grid.has_spelled_blanks(body)
    body = _without_named_labels(section, [line for line in body if line is not COMMENT_LINE])
    rows = [line for line in body if (line.filled if is_spelled else line.words)]
    yield rows, Evidence.STRONG, ""
    below, is_titled = rows, any(title.words[0] for title in section.titles)
    while is_titled and not below[0].filled and 2 < len(below) > len(rows) - MOST_SPACERS:
        below = below[1:]
        yield below, Evidence.STRONG, "below a gap under the title"
    with_gaps = [
        Line(n, words or [""] * len(rows[0].words))
        for n, words in body
        if words or n < rows[-1].number
    ]
    if len(with_gaps) > len(rows):
        yield with_gaps, Evidence.NONE, "with a row of blanks for each empty line"


def _without_named_labels(section: TextSection, body: list[Line]) -> list[Line]:
    """Drop a first column of row numbers, if the names above leave no doubt that it is one."""
    names = section.titles[-1].words if section.titles else []
    rows = [line for line in body if line.filled]
    if not names or not grid.count_of_labels([line.words[0] for line in rows]):
        return body
    width = len(rows[0].words)
    has_corner = len(names) == width > 2 and plain_name(names[0]) in ROW_HEADINGS
    if (has_corner and all(names[1:])) or (len(names) == width - 1 and _are_letters(names)):
        return grid.without_labels(body)
    return body


def _check(section: TextSection, board: Board, cut_short: bool) -> None:
    """Refuse a board that is likely to be only a part of what was meant."""
    rows, cols = len(section.body), len(section.body[0].words)
    is_too_large = board.rows > rows or board.cols > cols or board.clue_total > board.area
    if cut_short and is_too_large and not section.size.is_stated:
        raise ValueError(
            f"the clues add up to {board.clue_total}, more than the cells that were read. A "
            "workbook does not store blank cells at its end, so write . in the board's last cell"
        )
    if fit_of(board) is Fit.EXACTLY:
        return
    grid.check_for_holes(section.body, board)
    for title in section.titles:
        if len(title.filled) == 1 and not title.words[0]:  # a word among a first row's cells
            col = column_name(title.words.index(title.filled[0]))
            raise not_a_cell(title.filled[0], f"line {title.number}, column {col}")
