"""Cutting a table into *sections*: each is a heading, of titles and a size, and then a body."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import mode

from game.rectangula.formats.lines import COMMENT_LINE
from game.rectangula.formats.text import ANSWER_NAME, Line, Size, cell_value

STATED_SIZE = re.compile(r"(?:size:? ?)?([0-9]{1,9}) ?(?:x|by) ?([0-9]{1,9}):?")
WORDY = re.compile(r"[^\W\d_]{3}|[^\W\d_\x00-\x7f]|\d{4}-\d\d-\d\d")
FAILED_CELL = re.compile(r"(?i)#.*|-?inf|nan|null|none|true|false")  # as spreadsheets write one


@dataclass
class TextSection:
    titles: list[Line] = field(default_factory=list)
    size: Size | None = None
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
    for line, following in pairwise([*lines, COMMENT_LINE]):
        section = sections[-1]
        size = _stated_size(line)
        if not size and not _is_title(line, width):
            if _is_a_later_size(line, following, section):
                section.body.append(COMMENT_LINE)
            if line.words or section.body:
                section.body.append(line)
            continue
        numbers = numbers_in(section.filled[0]) if len(section.filled) == 1 else []
        has_heading = section.titles or section.size
        is_heading = size or ANSWER_NAME.match(line.filled[0]) or (has_heading and following.words)
        if not size and not section.size and len(numbers) in (1, 2):  # a size between two titles
            section.size = numbers[0], numbers[-1]
        elif section.body and section.body[-1].filled and not is_heading:
            section.body.append(line)  # a mistake in the grid, which its reader will name
            continue
        elif section.filled:
            sections.append(section := TextSection())
        section.body, section.size = [], size or section.size
        if not size:
            section.titles.append(line)
    return sections[:1] + [each for each in sections[1:] if each.filled and not _is_an_answer(each)]


def numbers_in(line: Line) -> list[int]:
    """Its numbers, if it begins with some that could be a size, and has nothing else."""
    words = line.filled
    are_sides = all(re.fullmatch("[1-9][0-9]{0,4}", word) for word in words)
    return list(map(int, words)) if are_sides and line.words[: len(words)] == words else []


def _stated_size(line: Line) -> Size | None:
    stated = STATED_SIZE.fullmatch(" ".join(line.filled).lower())
    return (int(stated[1]), int(stated[2])) if stated else None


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
