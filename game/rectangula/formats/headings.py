"""What stands above a grid: titles, a size, and the names of its columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from game.rectangula.formats.clue_lists import Size
from game.rectangula.formats.rows import Row
from game.rectangula.formats.text import cell_value

STATED_SIZE = re.compile(r"(?:size:? ?)?([0-9]{1,9}) ?(?:x|by) ?([0-9]{1,9}):?")
WORDY = re.compile(r"[^\W\d_]{3}|[^\W\d_\x00-\x7f]|\d{4}-\d\d-\d\d")


class Heading(NamedTuple):
    lines: int  # how many rows it takes
    size: Size | None
    last: list[str]  # the words of its last title, which may name the columns


def heading_of(rows: Sequence[Row]) -> Heading:
    heading = Heading(0, None, [])
    for index, row in enumerate(rows):
        if size := stated_size(row):
            heading = heading._replace(lines=index + 1, size=size)
        elif not row.filled:
            continue
        elif is_title(row, len(rows[-1].words)):
            heading = heading._replace(lines=index + 1, last=row.words)
        else:
            break
    return heading


def stated_size(row: Row) -> Size | None:
    stated = STATED_SIZE.fullmatch(" ".join(row.filled).lower())
    return (int(stated[1]), int(stated[2])) if stated else None


def is_title(row: Row, width: int) -> bool:
    """A line of words. One that holds a row's cells is none, whatever else it has."""
    words = row.filled
    is_cell = [cell_value(word) is not None for word in words]
    if not any(is_cell) and 1 < len(set(words)) == len(words) and abs(len(words) - width) <= 1:
        return True  # it names the columns
    if not any(WORDY.search(word) for word in words):
        return False
    if width == 1 and _is_mostly_cells(words[0]):  # one character a cell
        return False
    if len(row.words) == width and (not row.words[0] or 2 * is_cell.count(True) >= len(words)):
        return False
    runs = [len(list(run)) if cells else 0 for cells, run in groupby(is_cell)]
    begins_as_a_row = runs[0] >= max(2, width / 2) or (
        len(row.words) > width > 1 and not row.words[0]
    )
    return not begins_as_a_row and max(runs) < max(2, width - 1)


def _is_mostly_cells(word: str) -> bool:
    return len(re.findall(r"[0-9._*?-]", word)) > len(word) / 2


def bare_sizes(rows: list[Row]) -> Iterator[tuple[Size, list[Row]]]:
    """Each way in which the first lines could be a size, with the rows that would be left.

    A size is two numbers, or one for a square. A list's count of clues may follow it.
    """
    numbers: list[int] = []
    for lines, row in enumerate(rows[: min(3, len(rows) - 1)], 1):
        words, body = row.filled, rows[lines:]
        if not words or row.words[: len(words)] != words:
            return
        if not all(re.fullmatch("[1-9][0-9]{0,4}", word) for word in words):
            return
        numbers += map(int, words)
        if len(numbers) <= 2:
            yield (numbers[0], numbers[-1]), body
        counted = len(numbers) in (2, 3) and numbers[-1] == len(body)
        if counted and len(body[0].words) == 3:
            yield (numbers[0], numbers[-2]), body
