"""One grid, or one list of clues, as people type them and spreadsheets save them.

It may come with a title, a size, labels and padding. What the text itself marks as such is peeled
off. Whatever only might be gives one more reading, and the readings are weighed.
"""

from collections.abc import Iterator

from game.rectangula.formats.clue_lists import (
    Size,
    as_clues,
    board_from_clues,
    clues_in_a_grid,
    field_places,
    plain_name,
    readings_of_clues,
)
from game.rectangula.formats.headings import Heading, bare_sizes, heading_of
from game.rectangula.formats.readings import Ground, Reading, weigh
from game.rectangula.formats.rows import Row
from game.rectangula.formats.text import board_of, cell_value, not_a_cell
from solvers.cells import cell_name, cells_text, column_name
from solvers.rectangula.board import Board, Clue, check_size, shapes

STRONG_FROM = 4  # so many numbers that count up are hardly cells
ROW_HEADINGS = ("", "row", "rows", "index", "line", "rowcol")


def read(rows: list[Row]) -> Board:
    heading = heading_of(rows)
    rows = _without_padding(rows[heading.lines :])
    if not rows:
        raise ValueError("there is no puzzle here: expected a grid, a list, a Tatham ID or a link")
    place = f"the text from line {rows[0].line}"
    if listed := _under_field_names(rows, heading, place):
        return listed
    rows = _without_named_index(rows, heading.last)
    readings: list[Reading] = []
    faults: list[ValueError] = []

    def gather(body: list[Row], size: Size | None, ground: Ground, how: str) -> None:
        try:
            readings.extend(_readings(body, size, ground, how))
        except ValueError as fault:
            faults.append(fault)

    gather(rows, heading.size, Ground.AS_WRITTEN, "as it stands")
    if not heading.size:
        for size, body in bare_sizes(rows):
            # A size that leaves the rows even explains a text that was ragged without it.
            ground = Ground.WEAK if readings else Ground.STRONG
            gather(body, size, ground, "under a line with its size")
    if heading.lines and readings and not heading.size and not rows[0].filled:
        return weigh(_without_spacer(rows, readings[0].board), place)
    if not readings:
        even_below = len({len(row.words) for row in rows[1:]}) == 1 < len(rows) - 1
        raise faults[1] if len(faults) > 1 and even_below else faults[0]
    return weigh(readings, place)


def _readings(rows: list[Row], size: Size | None, ground: Ground, how: str) -> list[Reading]:
    """These rows as a grid, with or without labels, and as clues. If none works, say why."""
    rows = _one_cell_per_character(rows, size)
    clues = as_clues(row.words for row in rows)
    readings: list[Reading] = []
    fault = None
    for body, label_ground, label_how in _ways_to_label(rows):
        try:
            board = _board(body, size)
        except ValueError as error:
            fault = fault or error
            continue
        if body is not rows:
            readings.append(Reading(board, label_ground if readings else Ground.STRONG, label_how))
        elif size is None:
            readings += [Reading(board, ground, how), *clues_in_a_grid(clues, board)]
            readings += _without_empty_edges(rows, board)
        else:
            readings.append(Reading(board, ground, how))
    if clues and size and all(each.board.clue_total > each.board.area for each in readings):
        listed = readings_of_clues(clues, size, Ground.STRONG)
        readings += listed or readings_of_clues(clues, (size[1], size[0]), Ground.FILLING)
    if fault and not readings:
        raise fault
    return readings


def _board(rows: list[Row], size: Size | None) -> Board:
    cells = []
    cols = len(rows[0].words)
    check_size(len(rows), cols)
    for index, row in enumerate(rows, 1):
        for col, word in enumerate(row.words):
            if (value := cell_value(word)) is None:
                raise not_a_cell(word, f"line {row.line}, column {column_name(col)}")
            cells.append(value)
        if len(row.words) != cols:
            here = f"row {index} (line {row.line}) has {cells_text(len(row.words))}"
            raise ValueError(f"{here}, but row 1 has {cols}")
    if size and not _has_size(rows, size):
        raise ValueError(
            f"the size line says {size[0]} x {size[1]}, but the grid is {len(rows)} x {cols}"
        )
    return board_of(len(rows), cols, cells)


def _has_size(rows: list[Row], size: Size) -> bool:
    return sorted(size) == sorted((len(rows), len(rows[0].words)))


def _one_cell_per_character(rows: list[Row], size: Size | None) -> list[Row]:
    if any(len(row.words) != 1 for row in rows) or (size and _has_size(rows, size)):
        return rows
    return [row._replace(words=list(row.words[0])) for row in rows]


def _without_padding(rows: list[Row]) -> list[Row]:
    """Where blanks are spelled out, wholly empty rows and edge columns are not part of the grid."""
    full = [row for row in rows if row.filled]
    if not full:
        return rows
    left = min(row.words.index(row.filled[0]) for row in full)
    inner = [row.cut(left, left + len(row.filled)) for row in full]
    spelled = any(word and cell_value(word) == 0 for row in full for word in row.words)
    return inner if spelled and all(all(row.words) for row in inner) else rows


def _under_field_names(rows: list[Row], heading: Heading, place: str) -> Board | None:
    """A list of clues, if the line above it names a clue's fields."""
    size, names = heading.size, heading.last
    for bare, body in bare_sizes(rows):
        if field_places(body[0].words):
            size, names, rows = bare, body[0].words, body[1:]
    places = field_places(names)
    if places is None or len(names) > 6 or not rows:
        return None
    if any(len(row.words) <= max(places) for row in rows):
        return None
    listed = [[row.words[at] for at in places] for row in rows]
    clues = as_clues(words for words in listed if cell_value(words[-1]) != 0)
    if clues is None:
        raise ValueError(
            f"{place}: each clue needs a row, a column and an area, and a cell of its own"
        )
    return board_from_clues(clues, size, place)


def _without_named_index(rows: list[Row], names: list[str]) -> list[Row]:
    """Drop a first column of row numbers, if the names above leave no doubt that it is one."""
    width = len(rows[0].words)
    named = len(names) == width > 2 and all(names[1:]) and plain_name(names[0]) in ROW_HEADINGS
    lettered = [name.upper() for name in names] == [column_name(col) for col in range(width - 1)]
    if width > 1 and (named or lettered) and _counts(_first_column(rows)):
        return [row.cut(1) for row in rows]
    return rows


def _ways_to_label(rows: list[Row]) -> Iterator[tuple[list[Row], Ground, str]]:
    """The rows as they are, and without whatever could number their rows and columns."""
    top, body = rows[0].filled, rows[1:]
    width = len(rows[-1].words)
    if body and len(top) == width - 1 > 2 and _counts(top) and _counts(_first_column(body)):
        yield [row.cut(1) for row in body], Ground.STRONG, "between row and column numbers"
        return
    yield rows, Ground.AS_WRITTEN, ""
    if len(rows) > 1 and width > 1 and _counts(side := _first_column(rows)):
        yield [row.cut(1) for row in rows], _ground_of(side), "beside row numbers"
    if body and len(top) == width > 1 and _counts(top):
        yield body, _ground_of(top), "under column numbers"
    corner_and_top = rows[0].words[-(width - 1) :]
    if (
        len(body) > 1
        and width > 2
        and _counts(corner_and_top)
        and _counts(side := _first_column(body))
    ):
        ground = _ground_of([*corner_and_top, *side][1:])
        yield [row.cut(1) for row in body], ground, "between row and column numbers"


def _first_column(rows: list[Row]) -> list[str]:
    return [row.words[0] if row.words else "" for row in rows]


def _counts(words: list[str]) -> bool:
    """Whether they count up from 0 or from 1."""
    return any(words == [str(first + n) for n in range(len(words))] for first in (0, 1))


def _ground_of(counting: list[str]) -> Ground:
    if len(counting) >= STRONG_FROM:
        return Ground.STRONG
    return Ground.WEAK if counting == ["1", "2", "3"] else Ground.FILLING


def _without_empty_edges(rows: list[Row], board: Board) -> list[Reading]:
    """Empty rows and columns at an edge may be a sheet's margin, if the clues fill the rest."""
    used = [
        (row, col) for row, line in enumerate(rows) for col, word in enumerate(line.words) if word
    ]
    if not used or board.clue_total >= board.area or board.unknowns:
        return []
    used_rows, used_cols = zip(*used, strict=True)
    readings = []
    for cols, high in shapes(board.clue_total, board.rows, board.cols):
        if max(used_rows) < high and max(used_cols) < cols:
            edge = f"line {rows[high].line}" if high < board.rows else f"column {column_name(cols)}"
            how = f"that ends where {edge} is empty"
            readings.append(Reading(Board(high, cols, board.clues), Ground.FILLING, how))
        top, left = board.rows - high, board.cols - cols
        if min(used_rows) >= top and min(used_cols) >= left:
            clues = tuple(Clue(row - top, col - left, area) for row, col, area in board.clues)
            how = f"that starts at {cell_name((top, left))}"
            readings.append(Reading(Board(high, cols, clues), Ground.FILLING, how))
    return readings


def _without_spacer(rows: list[Row], board: Board) -> Iterator[Reading]:
    """An empty spreadsheet row under a title may be a spacer, or the grid's first row."""
    for spacers, row in enumerate(rows):
        clues = tuple(clue._replace(row=clue.row - spacers) for clue in board.clues)
        how = "below a gap under the title" if spacers else "that begins with a row of blanks"
        yield Reading(Board(board.rows - spacers, board.cols, clues), Ground.STRONG, how)
        if row.filled:
            return
