"""The code that cuts a table into sections, each with its own titles, size and rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import mode

from game.rectangula.formats import sizes
from game.rectangula.formats.clue_lists import find_field_indexes
from game.rectangula.formats.lines import COMMENT_LINE
from game.rectangula.formats.sizes import DIGIT, NO_SIZE, Size, join_sizes
from game.rectangula.formats.text import ANSWER_NAME, Line, parse_cell_value

STATED_SIZE = re.compile(r"([0-9]{1,9}) ?(?:x|by) ?([0-9]{1,9}):?")
LETTER = re.compile("[A-Za-z]")
WORDY = re.compile(r"[^\W\d_]{3}|[^\W\d_\x00-\x7f]|\d{4}-\d\d-\d\d")
# Values that spreadsheets and programs write in a cell that has an error or no number.
FAILED_CELL = re.compile(r"(?i)#.*|-?inf|nan|null|none|true|false")


@dataclass
class TextSection:
    """A part of a table: its title lines, its stated size, and the lines below them."""

    titles: list[Line] = field(default_factory=list)
    size: Size = NO_SIZE
    body: list[Line] = field(default_factory=list)

    @property
    def filled(self) -> list[Line]:
        """The lines of the body that are not empty."""
        return [line for line in self.body if line.filled]


def split_sections(lines: list[Line]) -> list[TextSection]:
    """Split the lines into sections, without any solutions and without extra text at the end."""
    sections = [TextSection()]
    width = mode([len(line.words) for line in lines if line.words] or [0])
    for (line, size), (following, _) in pairwise(
        [*_pair_with_sizes(lines), (COMMENT_LINE, NO_SIZE)]
    ):
        section = sections[-1]
        is_title = not size.is_stated and _is_title(line, width)
        if not size.is_stated and not is_title:
            if _is_a_later_size(line, following, section):
                section.body.append(COMMENT_LINE)
            if line.words or section.body:
                section.body.append(line)
            continue
        if is_title:
            size = sizes.find_size_in_title(line.filled)
        numbers = parse_bare_size(section.filled[0]) if len(section.filled) == 1 else []
        is_under_a_heading = (section.titles or section.size.is_stated) and following.words
        is_heading = size.is_stated or ANSWER_NAME.match(line.filled[0]) or is_under_a_heading
        if not size.is_stated and not section.size.is_stated and len(numbers) in (1, 2):
            section.size = Size(numbers[0], numbers[-1])  # the only line so far was a size
        elif section.body and section.body[-1].filled and not is_heading:
            section.body.append(line)  # a bad row, which the grid reader will report
            continue
        elif section.filled:
            sections.append(section := TextSection())
        section.body, section.size = [], join_sizes(section.size, size)
        if is_title:
            section.titles.append(line)
    kept = sections[:1] + [each for each in sections[1:] if each.filled and not _is_an_answer(each)]
    # If the last section has no rows, any size in it belongs to the board above it.
    if not sections[-1].filled and not _is_an_answer(sections[-1]):
        kept[-1].size = join_sizes(kept[-1].size, sections[-1].size)
    return kept


def parse_bare_size(line: Line) -> list[int]:
    """Return the line's numbers if it holds only numbers that could be a size, or else []."""
    words = line.filled
    are_sides = all(re.fullmatch("[1-9][0-9]{0,4}", word) for word in words)
    return list(map(int, words)) if are_sides and line.words[: len(words)] == words else []


def _pair_with_sizes(lines: list[Line]) -> Iterator[tuple[Line, Size]]:
    """Yield each line with the size that it states. A line that is not just a size gets NO_SIZE.

    A line of names above a line of values, such as "rows,cols" above "3,4", is yielded as one line.
    """
    pairs = pairwise([*lines, COMMENT_LINE])
    for line, following in pairs:
        text = " ".join(line.filled).lower()
        if not LETTER.search(text):
            yield line, NO_SIZE
        elif stated := STATED_SIZE.fullmatch(text):
            yield line, Size(int(stated[1]), int(stated[2]))
        elif (size := _read_size_under(line, following)).is_stated:
            next(pairs)
            yield line, size
        else:
            yield line, sizes.read_size_line(line.filled)


def _read_size_under(names: Line, values: Line) -> Size:
    """Return the size in a line of names above a line of values, or NO_SIZE.

    The column names of a list of clues do not count as a size.
    """
    if len(names.filled) != len(values.filled) or not DIGIT.search("".join(values.words)):
        return NO_SIZE
    size = sizes.read_size_columns(names.filled, values.filled)
    return NO_SIZE if size.is_stated and "row" in find_field_indexes(names.words) else size


def _is_title(line: Line, width: int) -> bool:
    """Return whether the line is a title. A line that is mostly cells is a bad row instead."""
    words = [word for word in line.filled if parse_cell_value(word) is None]
    cells = len(line.filled) - len(words)
    if all(map(FAILED_CELL.fullmatch, words)):
        return False
    if not cells and len(set(words)) == len(words) > 1:
        return True  # the line holds the names of the columns
    if cells > len(words) or (cells == len(words) and len(line.words) == width):
        return False
    is_compact_row = width == 1 and len(re.findall(r"[0-9._*?-]", words[0])) > len(words[0]) / 2
    return any(map(WORDY.search, words)) and not is_compact_row


def _is_a_later_size(line: Line, following: Line, section: TextSection) -> bool:
    """Return whether `line` is the size of another grid in the section.

    This is so if the first grid had a line of plain numbers as its size, and `line` looks the same.
    """
    if len(section.body) < 2 or not parse_bare_size(line) or not parse_bare_size(section.body[0]):
        return False
    return (
        len(line.words)
        == len(section.body[0].words)
        < min(len(section.body[-1].words), len(following.words))
    )


def _is_an_answer(section: TextSection) -> bool:
    return any(ANSWER_NAME.match(title.filled[0]) for title in section.titles)
