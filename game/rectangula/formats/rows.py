"""The lines of a typed or saved grid, split into words."""

import csv
import re
from enum import IntEnum
from typing import NamedTuple

from game.rectangula.formats.text import cell_value
from solvers.rectangula.board import MAX_SIDE

SEPARATORS = "\t;|,"
RULED_LINE = re.compile(r"[-=+|:─-╿ ]*+")
NO_COMMENT = r"(?!N/A|[A-Z/0]++[!?]|#*+[,;\t])"  # #DIV/0! is a cell gone wrong
ASIDE = re.compile(rf"#{NO_COMMENT}|//|```|(?i:sep=)")
COMMENT = re.compile(rf"(?:#{NO_COMMENT}|//)[^\w#/]*+[\d\W]{{0,40}}+[^\W\d_]")
ROW_LABEL = re.compile(r"(?i:row|r) ?([0-9]{1,3})[:.)]?|([0-9]{1,3})[:)]")
LONGEST_LINE = 40 * MAX_SIDE


class Gap(IntEnum):
    """What stands between a row and the one before."""

    NONE = 0
    COMMENT = 1
    EMPTY_LINE = 2


class Row(NamedTuple):
    line: int
    words: list[str]
    gap: Gap = Gap.NONE

    @property
    def filled(self) -> list[str]:
        return [word for word in self.words if word]

    def cut(self, start: int, stop: int | None = None) -> "Row":
        return self._replace(words=self.words[start:stop])


def split_rows(text: str) -> list[Row]:
    lines = text.split("\n")
    if max(map(len, lines)) > LONGEST_LINE:
        raise ValueError(f"the grid is past the limit of {MAX_SIDE} x {MAX_SIDE}")
    kept: list[tuple[int, str, Gap]] = []
    gap = Gap.NONE
    for number, line in enumerate(lines, 1):
        bare = line.strip(" ")
        if not bare or ASIDE.match(bare):
            gap = max(gap, Gap.COMMENT if bare else Gap.EMPTY_LINE)
        elif not _is_ruled(bare):
            comment = COMMENT.search(line)
            kept.append((number, line[: comment.start()].rstrip(" ") if comment else line, gap))
            gap = Gap.NONE
        elif "+" not in bare and kept and kept[-1][0] == number - 1 and _is_empty_header(kept):
            gap = kept.pop()[2]
    if len(kept) == 1:
        kept = [(kept[0][0], line, Gap.NONE) for line in _rows_on_one_line(kept[0][1])]
    separator = _separator([line for _, line, _ in kept])
    if separator == "|" and _bars_are_walls([line for _, line, _ in kept]):
        kept = [(number, line.replace("|", " "), gap) for number, line, gap in kept]
        separator = None
    return _without_named_labels(
        [
            Row(number, _words(line, separator), gap)
            for number, line, gap in kept
            if separator == "\t" or line.strip()
        ]
    )


def _rows_on_one_line(line: str) -> list[str]:
    """A whole grid may be typed on a line, with a bar, a slash or a semicolon between its rows."""
    parts = re.split("[|;/]", line)
    widths = {len(part.replace(",", " ").split()) for part in parts}
    return parts if len(widths) == 1 and min(widths) > 1 else [line]


def _is_ruled(line: str) -> bool:
    """Whether this is a line between the rows of a drawn table."""
    drawn = re.search(r"--[+]|==|[─-╿]", line) or ("---" in line and re.search("[+|]", line))
    return bool(drawn and RULED_LINE.fullmatch(line))


def _is_empty_header(kept: list[tuple[int, str, Gap]]) -> bool:
    """Markdown makes a table begin with a header, even if there is nothing to put in it."""
    _, line, gap = kept[-1]
    is_first = len(kept) == 1 or gap is not Gap.NONE or "|" not in kept[-2][1]
    return is_first and "|" in line and not line.strip("| ")


def _separator(lines: list[str]) -> str | None:
    """The mark that most lines of cells hold; None for white space."""
    of_cells = [line for line in lines if not re.search(r"[^\W\d_]{2}", line)] or lines
    for mark in SEPARATORS:
        holding = [line for line in of_cells if mark in line]
        if holding and 2 * len(holding) >= len(of_cells):
            spaced = any(re.search(r"[^\s,;|] ++[^\s,;|]", line) for line in holding)
            if mark != "\t" or not (
                spaced or any(re.search("[;|]", line) or line.count(",") > 1 for line in holding)
            ):
                return mark
    return None


def _bars_are_walls(lines: list[str]) -> bool:
    """Walls stand round several cells at once. Without marks for blanks, the cells are unknown."""
    parts = [part.split() for line in lines for part in line.split("|")]
    return any(len(words) > 1 and 0 in map(cell_value, words) for words in parts)


def _words(line: str, separator: str | None) -> list[str]:
    bare = line.strip().removesuffix(",")
    if bare[:1] in ("[", "(") and bare[-1:] in ("]", ")"):
        line = bare[1:-1]
    if separator is None:
        return [word.strip('"') for word in line.split()]
    if separator == "|" and len(bare) > 1 and bare[0] == bare[-1] == "|":
        line = bare[1:-1] or " "
    try:
        words = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        words = line.split(separator)
    return [word.strip() for word in words]


def _without_named_labels(rows: list[Row]) -> list[Row]:
    """Drop labels such as `Row 1` or `1:` that count down the side, since no cell looks so."""
    labels = {
        index: int(label[1] or label[2])
        for index, row in enumerate(rows)
        if len(row.words) > 1 and (label := ROW_LABEL.fullmatch(row.words[0]))
    }
    counting = {
        index
        for index, n in labels.items()
        if n + 1 == labels.get(index + 1) or n - 1 == labels.get(index - 1)
    }
    return [row.cut(1) if index in counting else row for index, row in enumerate(rows)]
