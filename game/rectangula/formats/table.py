"""The reader for tables that people type or spreadsheets save: grids, and lists of clues.

`cut_short` is true for a spreadsheet file, which does not store its last empty rows and columns.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, zip_longest

from game.rectangula.formats import clue_lists, flat, gaps, grid
from game.rectangula.formats.lines import COMMENT_LINE
from game.rectangula.formats.readings import (
    Coverage,
    Evidence,
    choose,
    is_full_and_solvable,
    measure_coverage,
)
from game.rectangula.formats.sections import TextSection, parse_bare_size, split_sections
from game.rectangula.formats.sizes import NO_SIZE, Size, join_sizes, read_size_fields
from game.rectangula.formats.text import (
    Line,
    collect_boards,
    make_cell_error,
    parse_cell_value,
    simplify_name,
)
from solvers.cells import column_name
from solvers.rectangula.board import MAX_SIDE, Board, check_size

MAX_SPACERS = 5  # the maximum number of empty rows between a title and its grid
ROW_HEADINGS = ("", "row", "rows", "index", "line", "rowcol")


def read(lines: list[Line], *, cut_short: bool = False, size: Size = NO_SIZE) -> list[Board]:
    """Return all the boards in a table. `size` is the default for boards that state no size."""
    sections = (
        each if each.size.is_stated else replace(each, size=size) for each in split_sections(lines)
    )
    return collect_boards(board for each in sections for board in _read_boards(each, cut_short))


def has_cells(lines: list[Line]) -> bool:
    """Return whether the first section of `lines` has any clue, and not only titles and text."""
    cells = (word for line in split_sections(lines)[0].filled for word in line.filled)
    return any(parse_cell_value(word) for word in cells)


def _read_boards(section: TextSection, cut_short: bool) -> list[Board]:
    """Return the boards in a section, deciding whether its empty lines separate boards."""
    has_marks = grid.has_marked_blanks(section.body)
    blocks = groupby(section.body, lambda line: bool(line.filled if has_marks else line.words))
    parts = [list(lines) for is_part, lines in blocks if is_part]
    is_double_spaced = len(parts) > 2 and max(map(len, parts)) == 1
    if _find_clue_columns(section):
        return [_read_board(section, cut_short)]
    if len(parts) < 2 or is_double_spaced:
        board = _read_board(section, cut_short)
        # If the text gives a size or column numbers, the board needs no more checks.
        if section.size.is_stated or len(section.filled) > board.rows:
            return [board]
        gaps.check_for_two_boards(section.body, board, cut_short=cut_short)
        return flat.split_into_squares(board, _describe_place(section))
    sections = [TextSection(section.titles, section.size, parts[0])]
    sections += [TextSection(body=part) for part in parts[1:]]
    try:
        several = collect_boards(_read_board(each, cut_short) for each in sections)
    except ValueError:
        return [_read_board(section, cut_short)]
    are_grids = min(map(len, parts)) > 1  # a single row can look like a full board by accident
    if are_grids and (len(section.filled) > MAX_SIDE or all(map(is_full_and_solvable, several))):
        return several
    solvable = list(map(is_full_and_solvable, several))
    try:
        whole = _read_board(section, cut_short)
    except ValueError:
        if are_grids or all(solvable):
            return several
        raise
    has_gap = any(
        0 < line.number < parts[-1][0].number and not line.filled for line in section.body
    )
    if section.size.is_stated or not has_gap or (is_full_and_solvable(whole) and not all(solvable)):
        return [whole]
    if are_grids and any(solvable) and {board.cols for board in several} == {whole.cols}:
        return several
    raise ValueError(
        f"the text can be read as one board with an empty line above line {parts[1][0].number}, "
        f"or as {len(several)} boards: take the empty line out, or write its size above each board"
    )


def _read_board(section: TextSection, cut_short: bool) -> Board:
    """Return the single board in a section: try every way to read it, and choose the best."""
    if not section.filled and (section.titles or section.size.is_stated or not section.body):
        raise ValueError("there is no puzzle here: no row of cells, clue, Tatham ID or link")
    if len(section.body) > 2 * MAX_SIDE**2:  # more lines than any list of clues can have
        check_size(len(section.body), len(section.body[0].words))
    place = _describe_place(section)
    if indexes := _find_clue_columns(section):
        return _read_clue_list(section, indexes, place)
    as_clues, as_grid, faults = [], [], []
    for size, body, evidence in _try_size_lines(section):
        listed = clue_lists.list_readings([line for line in body if line.filled], size)
        as_clues += [each.limit_evidence(evidence) for each in listed]
        for rows, gap_evidence, how in _try_empty_lines(section, body):
            weakest = min(evidence, gap_evidence)
            try:
                found = flat.list_readings(rows, size) or grid.list_readings(
                    rows, size, cut_short=cut_short and body is section.body
                )
            except ValueError as fault:
                faults.append(fault)
                continue
            how = how if size == section.size else "under a line with its size"
            as_grid += [each.limit_evidence(weakest, how) for each in found]
    if not as_clues and not as_grid:
        is_under_a_size = len(section.body[0].words) < len(section.body[-1].words)
        raise faults[-1] if is_under_a_size else faults[0]
    board = choose(as_clues + as_grid, place)
    if all(board != each.board for each in as_clues):
        _check_is_complete(section, board, cut_short)
    return board


def _describe_place(section: TextSection) -> str:
    """Return the words that tell the user where the section is, for an error message."""
    return f"the text from line {section.body[0].number}"


def _find_clue_columns(section: TextSection) -> dict[str, int]:
    """Return which columns have the headings "row", "column" and "area". For a grid, return {}."""
    for title in section.titles:
        indexes = clue_lists.find_field_indexes(title.words)
        if {"row", "column"} <= indexes.keys() and not _are_letters(title.filled):
            return indexes
    return {}


def _are_letters(names: list[str]) -> bool:
    """Return whether `names` are the column letters A, B, C and so on."""
    return [name.upper() for name in names] == [column_name(col) for col in range(len(names))]


def _read_clue_list(section: TextSection, indexes: dict[str, int], place: str) -> Board:
    """Return the board from a list of clues. `indexes` gives the column of each field."""
    if "area" not in indexes:
        raise ValueError(f"{place} lists rows and columns, but has no column called area")
    listed = [
        Line(number, [words[at] for at in indexes.values() if at < len(words)])
        for number, words in section.body
        if re.search("[0-9]", "".join(words))  # skip lines with no digit, such as a line of units
    ]
    size = join_sizes(section.size, _find_size_in_columns(section, indexes))
    return clue_lists.build_board(clue_lists.parse_clues(listed), size, place)


def _find_size_in_columns(section: TextSection, indexes: dict[str, int]) -> Size:
    """Return the size from extra columns in a list of clues, such as a "width" column.

    Such a column must have the same value on every line.
    """
    columns = zip_longest(*(line.words for line in section.body), fillvalue="")
    named = enumerate(zip(section.titles[-1].words, columns, strict=False))
    return read_size_fields(
        (name, "|".join(set(column) - {""}))
        for at, (name, column) in named
        if len(name) > 1 and at not in indexes.values()
    )


def _try_size_lines(section: TextSection) -> Iterator[tuple[Size, list[Line], Evidence]]:
    """Yield each possible (size, body, evidence) for a section.

    The first is the section as written. The others read its first lines as a size or a clue count.
    """
    yield section.size, section.body, Evidence.STRONG
    numbers = [side for shape in section.size.shapes[:1] for side in shape]
    for taken, line in enumerate(section.body[:3], 1):
        rest = section.body[taken:]
        filled = [each for each in rest if each.filled]
        if not parse_bare_size(line) or not filled:
            return
        numbers += parse_bare_size(line)
        if len(numbers) <= 2:
            yield from _try_bare_size(Size(numbers[0], numbers[-1]), section.size, rest)
        if len(numbers) in (2, 3) and numbers[-1] == len(filled) and len(filled[0].filled) == 3:
            yield from _try_bare_size(Size(numbers[0], numbers[-2]), section.size, rest)


def _try_bare_size(
    bare: Size, stated: Size, rest: list[Line]
) -> Iterator[tuple[Size, list[Line], Evidence]]:
    """Yield a result for `_try_size_lines` with the size `bare`, unless `stated` disagrees."""
    with suppress(ValueError):
        yield join_sizes(stated, bare), rest, Evidence.WEAK


def _try_empty_lines(
    section: TextSection, body: list[Line]
) -> Iterator[tuple[list[Line], Evidence, str]]:
    """Yield each possible list of rows, with empty lines skipped or read as rows of blanks.

    Each result is (the rows, how likely they are, words that describe them in an error message).
    """
    has_marks = grid.has_marked_blanks(body)
    body = _drop_named_labels(section, [line for line in body if line is not COMMENT_LINE])
    rows = [line for line in body if (line.filled if has_marks else line.words)]
    yield rows, Evidence.STRONG, ""
    below, is_titled = rows, any(title.words[0] for title in section.titles)
    while is_titled and not below[0].filled and 2 < len(below) > len(rows) - MAX_SPACERS:
        below = below[1:]
        yield below, Evidence.STRONG, "below a gap under the title"
    with_gaps = [
        Line(n, words or [""] * len(rows[0].words))
        for n, words in body
        if words or n < rows[-1].number
    ]
    if len(with_gaps) > len(rows):
        yield with_gaps, Evidence.NONE, "with a row of blanks for each empty line"


def _drop_named_labels(section: TextSection, body: list[Line]) -> list[Line]:
    """Return `body` without its first column, if the headings show that it holds row numbers."""
    names = section.titles[-1].words if section.titles else []
    rows = [line for line in body if line.filled]
    if not names or not grid.count_labels([line.words[0] for line in rows]):
        return body
    width = len(rows[0].words)
    has_corner = len(names) == width > 2 and simplify_name(names[0]) in ROW_HEADINGS
    if (has_corner and all(names[1:])) or (len(names) == width - 1 and _are_letters(names)):
        return grid.drop_labels(body)
    return body


def _check_is_complete(section: TextSection, board: Board, cut_short: bool) -> None:
    """Raise ValueError if the board is probably not the whole board that the writer meant."""
    rows, cols = len(section.body), len(section.body[0].words)
    is_too_large = board.rows > rows or board.cols > cols or board.clue_total > board.area
    if cut_short and is_too_large and not section.size.is_stated:
        raise ValueError(
            f"the clues add up to {board.clue_total}, more than the cells that were read. A "
            "workbook does not store blank cells at its end, so write . in the board's last cell"
        )
    if measure_coverage(board) is Coverage.EXACTLY:
        return
    grid.check_for_holes(section.body, board)
    for title in section.titles:
        # The "title" is really a row with a bad cell.
        if len(title.filled) == 1 and not title.words[0]:
            col = column_name(title.words.index(title.filled[0]))
            raise make_cell_error(title.filled[0], f"line {title.number}, column {col}")
