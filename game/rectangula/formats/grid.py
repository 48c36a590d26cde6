"""The boards that some lines of cells could be, with or without labels, margins and gaps."""

from collections.abc import Iterator
from itertools import product

from game.rectangula.formats.readings import Evidence, Fit, Reading, fit_of
from game.rectangula.formats.sizes import Size, wrong_size
from game.rectangula.formats.text import (
    Line,
    board_of_lines,
    cell_value,
)
from solvers.cells import cell_name
from solvers.rectangula.board import MAX_SIDE, Board, Clue, Rect, shapes, spanning

HOLE_MARKS = {"-", "*"}  # other programs use these for a cell that is not part of the board
LABEL_EVIDENCE = {2: Evidence.NONE, 3: Evidence.WEAK}  # by how many count up; more are strong


def has_spelled_blanks(lines: list[Line]) -> bool:
    """Whether blanks are written as marks, so that an empty cell is no part of the grid."""
    inner = [word for line in lines for word in "\t".join(line.words).strip("\t").split("\t")]
    empty_lines = sum(1 for line in lines if not line.filled)
    return inner.count("") == empty_lines and any(word and cell_value(word) == 0 for word in inner)


def readings_as_grid(lines: list[Line], size: Size, *, cut_short: bool) -> list[Reading]:
    """If it is `cut_short`, as a workbook is, blank rows and columns at its end are missing."""
    if all(len(line.words) == 1 for line in lines) and (len(lines), 1) != (size.rows, size.cols):
        lines = [
            Line(number, list(word) or [""]) for number, (word,) in lines
        ]  # a cell a character
    readings, faults = [], []
    for rows, evidence, how in _ways_to_label(lines):
        try:
            found = _readings_with_margins(rows, size, cut_short)
            readings += [each.with_at_most(evidence, how) for each in found]
        except ValueError as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    return readings


def _ways_to_label(lines: list[Line]) -> Iterator[tuple[list[Line], Evidence, str]]:
    """The lines as they are, and without whatever could number their rows and columns."""
    top, body = lines[0].filled, lines[1:]
    across = count_of_labels(top[1 - len(body[0].words) :]) if body else 0
    if across and (down := count_of_labels([line.words[0] for line in body])):
        evidence = LABEL_EVIDENCE.get(across + down - 1, Evidence.STRONG)
        yield without_labels(body), evidence, "between row and column numbers"
        if len(top) == across > 2:  # no row of cells lacks its first
            return
    yield lines, Evidence.STRONG, ""
    if count := count_of_labels([line.words[0] for line in lines]):
        evidence = LABEL_EVIDENCE.get(count, Evidence.STRONG)
        yield without_labels(lines), evidence, "beside row numbers"
    if body and (count := count_of_labels(top)):
        yield body, LABEL_EVIDENCE.get(count, Evidence.STRONG), "under column numbers"


def count_of_labels(words: list[str]) -> int:
    """How many they are, if they count up from 0 or from 1; else 0."""
    counting = ([str(first + n) for n in range(len(words))] for first in (0, 1))
    return len(words) if len(words) > 1 and words in counting else 0


def without_labels(lines: list[Line]) -> list[Line]:
    return [Line(number, words[1:]) for number, words in lines]


def _readings_with_margins(lines: list[Line], size: Size, cut_short: bool) -> list[Reading]:
    """Empty cells round the edge may be blanks or a margin. The size or the clues' sum tells."""
    sheet = board_of_lines(lines)
    cells = [(r, c) for r, line in enumerate(lines) for c, word in enumerate(line.words) if word]
    used = spanning(*cells) if cells else Rect(0, 0, 1, 1)
    is_spelled = has_spelled_blanks(lines)
    may_grow = cut_short and not (is_spelled and size.is_stated)
    room = Rect(0, 0, MAX_SIDE, MAX_SIDE) if may_grow else sheet.whole
    as_written = used if is_spelled else sheet.whole
    readings = []
    if size.shapes:
        sizes, evidence = [shape[::-1] for shape in size.shapes], Evidence.STRONG
    else:
        sizes, evidence = shapes(sheet.clue_total, room.height, room.width), Evidence.NONE
        sizes = [each for each in sizes if min(each) > 1]  # any few cells fill some strip
        readings.append(Reading(_part(sheet, as_written), Evidence.STRONG, "as it stands"))
    for width, height in sizes:
        tops = range(
            max(0, used.row + used.height - height), min(used.row, room.height - height) + 1
        )
        lefts = range(max(0, used.col + used.width - width), min(used.col, room.width - width) + 1)
        for corner in product(tops, lefts):
            part = _part(sheet, Rect(*corner, width, height))
            readings.append(Reading(part, evidence, f"that starts at {cell_name(corner)}"))
        if size.shapes and readings:
            break  # a size is taken as COLS x ROWS only if it must be
    readings = [each for each in readings if size.allows(each.board.rows, each.board.cols)]
    if not readings:
        raise wrong_size(size, as_written.height, as_written.width)
    return readings


def _part(sheet: Board, part: Rect) -> Board:
    clues = tuple(Clue(row - part.row, col - part.col, area) for row, col, area in sheet.clues)
    return Board(part.height, part.width, clues)


def check_for_holes(lines: list[Line], board: Board) -> None:
    """A second mark for a blank may mean a hole, unless the clues need its cells."""
    blanks = [word for line in lines for word in line.filled if cell_value(word) == 0]
    for mark in sorted(HOLE_MARKS.intersection(blanks)):
        holes = blanks.count(mark)
        has_other_blanks = holes < board.area - len(board.clues)
        if (
            has_other_blanks
            and fit_of(board) is Fit.PARTLY
            and board.clue_total <= board.area - holes
        ):
            raise ValueError(
                f"{mark!r} can be read as a blank, or as a hole, which Rectangula does not have: "
                "if it is a blank, write all the blanks alike"
            )
