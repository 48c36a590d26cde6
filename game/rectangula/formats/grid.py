"""The reader for grids of cells, which may have row and column numbers, margins and gaps."""

from collections.abc import Iterator
from itertools import product

from game.rectangula.formats.readings import Coverage, Evidence, Reading, measure_coverage
from game.rectangula.formats.sizes import Size, make_size_error
from game.rectangula.formats.text import (
    Line,
    build_from_lines,
    parse_cell_value,
)
from solvers.cells import cell_name
from solvers.rectangula.board import MAX_SIDE, Board, Clue, Rect, shapes, spanning

HOLE_MARKS = {"-", "*"}  # other programs use these marks for a cell outside the board
# How likely it is that a list such as 1, 2, 3 numbers the rows or columns, by the list's length.
# For a longer list, the evidence is STRONG.
LABEL_EVIDENCE = {2: Evidence.NONE, 3: Evidence.WEAK}


def has_marked_blanks(lines: list[Line]) -> bool:
    """Return whether cells with no clue always have a symbol such as "." or "0", and never ""."""
    inner = [word for line in lines for word in "\t".join(line.words).strip("\t").split("\t")]
    empty_lines = sum(1 for line in lines if not line.filled)
    return inner.count("") == empty_lines and any(
        word and parse_cell_value(word) == 0 for word in inner
    )


def list_readings(lines: list[Line], size: Size, *, cut_short: bool) -> list[Reading]:
    """Return each board that `lines` could be as a grid. Raise ValueError if there is none.

    `cut_short` means that blank rows and columns at the end may be missing, as in an .xlsx file.
    """
    if all(len(line.words) == 1 for line in lines) and (len(lines), 1) != (size.rows, size.cols):
        # Each line is one word, so each character is a cell.
        lines = [Line(number, list(word) or [""]) for number, (word,) in lines]
    readings, faults = [], []
    for rows, evidence, how in _try_removing_labels(lines):
        try:
            found = _try_margins(rows, size, cut_short)
            readings += [each.limit_evidence(evidence, how) for each in found]
        except ValueError as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    return readings


def _try_removing_labels(lines: list[Line]) -> Iterator[tuple[list[Line], Evidence, str]]:
    """Yield the lines unchanged, and also without any row or column numbers that they may have.

    Each result is (the lines, how likely they are, words that describe them in an error message).
    """
    top, body = lines[0].filled, lines[1:]
    across = count_labels(top[1 - len(body[0].words) :]) if body else 0
    if across and (down := count_labels([line.words[0] for line in body])):
        evidence = LABEL_EVIDENCE.get(across + down - 1, Evidence.STRONG)
        yield drop_labels(body), evidence, "between row and column numbers"
        if len(top) == across > 2:  # the top line is one cell short, so it can only be labels
            return
    yield lines, Evidence.STRONG, ""
    if count := count_labels([line.words[0] for line in lines]):
        evidence = LABEL_EVIDENCE.get(count, Evidence.STRONG)
        yield drop_labels(lines), evidence, "beside row numbers"
    if body and (count := count_labels(top)):
        yield body, LABEL_EVIDENCE.get(count, Evidence.STRONG), "under column numbers"


def count_labels(words: list[str]) -> int:
    """Return the number of words if they are 0, 1, 2... or 1, 2, 3... Otherwise return 0."""
    counting = ([str(first + n) for n in range(len(words))] for first in (0, 1))
    return len(words) if len(words) > 1 and words in counting else 0


def drop_labels(lines: list[Line]) -> list[Line]:
    """Return the lines without their first column."""
    return [Line(number, words[1:]) for number, words in lines]


def _try_margins(lines: list[Line], size: Size, cut_short: bool) -> list[Reading]:
    """Return each board that the lines could be, if empty cells at the edges may be a margin.

    If the text states a size, that size is tried. If not, the sum of the clues decides the sizes.
    """
    sheet = build_from_lines(lines)
    cells = [(r, c) for r, line in enumerate(lines) for c, word in enumerate(line.words) if word]
    used = spanning(*cells) if cells else Rect(0, 0, 1, 1)
    has_marks = has_marked_blanks(lines)
    may_grow = cut_short and not (has_marks and size.is_stated)
    room = Rect(0, 0, MAX_SIDE, MAX_SIDE) if may_grow else sheet.whole
    as_written = used if has_marks else sheet.whole
    readings = []
    if size.shapes:
        sizes, evidence = [shape[::-1] for shape in size.shapes], Evidence.STRONG
    else:
        sizes, evidence = shapes(sheet.clue_total, room.height, room.width), Evidence.NONE
        # Skip single rows and columns, because any sum of clues could fill those.
        sizes = [each for each in sizes if min(each) > 1]
        readings.append(Reading(_crop(sheet, as_written), Evidence.STRONG, "as written"))
    for width, height in sizes:
        tops = range(
            max(0, used.row + used.height - height), min(used.row, room.height - height) + 1
        )
        lefts = range(max(0, used.col + used.width - width), min(used.col, room.width - width) + 1)
        for corner in product(tops, lefts):
            part = _crop(sheet, Rect(*corner, width, height))
            readings.append(Reading(part, evidence, f"that starts at {cell_name(corner)}"))
        if size.shapes and readings:
            break  # try the size as COLS x ROWS only if ROWS x COLS gave no board
    readings = [each for each in readings if size.allows(each.board.rows, each.board.cols)]
    if not readings:
        raise make_size_error(size, as_written.height, as_written.width)
    return readings


def _crop(sheet: Board, part: Rect) -> Board:
    """Return the board that is inside the rectangle `part` of `sheet`."""
    clues = tuple(Clue(row - part.row, col - part.col, area) for row, col, area in sheet.clues)
    return Board(part.height, part.width, clues)


def check_for_holes(lines: list[Line], board: Board) -> None:
    """Raise ValueError if "-" or "*" may mean a hole in the board rather than a blank.

    That is possible when other blanks are written differently, and the clues do not need those
    cells.
    """
    blanks = [word for line in lines for word in line.filled if parse_cell_value(word) == 0]
    for mark in sorted(HOLE_MARKS.intersection(blanks)):
        holes = blanks.count(mark)
        has_other_blanks = holes < board.area - len(board.clues)
        if (
            has_other_blanks
            and measure_coverage(board) is Coverage.PARTLY
            and board.clue_total <= board.area - holes
        ):
            raise ValueError(
                f"{mark!r} can be read as a blank, or as a hole, which Rectangula does not have: "
                "if it is a blank, write all the blanks alike"
            )
