"""Cutting a table into *sections*: each is a heading, of titles and a size, and then a body."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import mode

from game.rectangula.formats import sizes
from game.rectangula.formats.clue_lists import field_places
from game.rectangula.formats.lines import COMMENT_LINE
from game.rectangula.formats.sizes import DIGIT, NO_SIZE, Size, join_sizes
from game.rectangula.formats.text import ANSWER_NAME, Line, cell_value

STATED_SIZE = re.compile(r"([0-9]{1,9}) ?(?:x|by) ?([0-9]{1,9}):?")
LETTER = re.compile("[A-Za-z]")
WORDY = re.compile(r"[^\W\d_]{3}|[^\W\d_\x00-\x7f]|\d{4}-\d\d-\d\d")
FAILED_CELL = re.compile(r"(?i)#.*|-?inf|nan|null|none|true|false")  # as spreadsheets write one


@dataclass
class TextSection:
    titles: list[Line] = field(default_factory=list)
    size: Size = NO_SIZE
    body: list[Line] = field(default_factory=list)

    @property
    def filled(self) -> list[Line]:
        return [line for line in self.body if line.filled]


def sections_of(lines: list[Line]) -> list[TextSection]:
    """Answers, and notes at the end, are left out."""
    sections, width = (
        [TextSection()],
        mode([len(line.words) for line in lines if line.words] or [0]),
    )
    for (line, size), (following, _) in pairwise([*_with_sizes(lines), (COMMENT_LINE, NO_SIZE)]):
        section = sections[-1]
        is_title = not size.is_stated and _is_title(line, width)
        if not size.is_stated and not is_title:
            if _is_a_later_size(line, following, section):
                section.body.append(COMMENT_LINE)
            if line.words or section.body:
                section.body.append(line)
            continue
        if is_title:
            size = sizes.size_in_title(line.filled)
        numbers = numbers_in(section.filled[0]) if len(section.filled) == 1 else []
        is_under_a_heading = (section.titles or section.size.is_stated) and following.words
        is_heading = size.is_stated or ANSWER_NAME.match(line.filled[0]) or is_under_a_heading
        if not size.is_stated and not section.size.is_stated and len(numbers) in (1, 2):
            section.size = Size(numbers[0], numbers[-1])  # a size between two titles
        elif section.body and section.body[-1].filled and not is_heading:
            section.body.append(line)  # a mistake in the grid, which its reader will name
            continue
        elif section.filled:
            sections.append(section := TextSection())
        section.body, section.size = [], join_sizes(section.size, size)
        if is_title:
            section.titles.append(line)
    kept = sections[:1] + [each for each in sections[1:] if each.filled and not _is_an_answer(each)]
    if not sections[-1].filled and not _is_an_answer(sections[-1]):  # a size below the last board
        kept[-1].size = join_sizes(kept[-1].size, sections[-1].size)
    return kept


def numbers_in(line: Line) -> list[int]:
    """Its numbers, if it begins with some that could be a size, and has nothing else."""
    words = line.filled
    are_sides = all(re.fullmatch("[1-9][0-9]{0,4}", word) for word in words)
    return list(map(int, words)) if are_sides and line.words[: len(words)] == words else []


def _with_sizes(lines: list[Line]) -> Iterator[tuple[Line, Size]]:
    """Each line, with its size if it states just that. Names above their values are one line."""
    pairs = pairwise([*lines, COMMENT_LINE])
    for line, following in pairs:
        text = " ".join(line.filled).lower()
        if not LETTER.search(text):
            yield line, NO_SIZE
        elif stated := STATED_SIZE.fullmatch(text):
            yield line, Size(int(stated[1]), int(stated[2]))
        elif (size := _size_under(line, following)).is_stated:
            next(pairs)
            yield line, size
        else:
            yield line, sizes.size_alone(line.filled)


def _size_under(names: Line, values: Line) -> Size:
    """The names above a list of clues are left to its reader."""
    if len(names.filled) != len(values.filled) or not DIGIT.search("".join(values.words)):
        return NO_SIZE
    size = sizes.size_under_names(names.filled, values.filled)
    return NO_SIZE if size.is_stated and "row" in field_places(names.words) else size


def _is_title(line: Line, width: int) -> bool:
    """A line of words. One that is mostly cells is a row with a mistake in it."""
    words = [word for word in line.filled if cell_value(word) is None]
    cells = len(line.filled) - len(words)
    if all(map(FAILED_CELL.fullmatch, words)):
        return False
    if not cells and len(set(words)) == len(words) > 1:
        return True  # it names the columns
    if cells > len(words) or (cells == len(words) and len(line.words) == width):
        return False
    is_compact_row = width == 1 and len(re.findall(r"[0-9._*?-]", words[0])) > len(words[0]) / 2
    return any(map(WORDY.search, words)) and not is_compact_row


def _is_a_later_size(line: Line, following: Line, section: TextSection) -> bool:
    """If the first grid is under a bare size, later lines that are as short are sizes too."""
    if len(section.body) < 2 or not numbers_in(line) or not numbers_in(section.body[0]):
        return False
    return (
        len(line.words)
        == len(section.body[0].words)
        < min(len(section.body[-1].words), len(following.words))
    )


def _is_an_answer(section: TextSection) -> bool:
    return any(ANSWER_NAME.match(title.filled[0]) for title in section.titles)
