"""The lines of a typed or saved grid, split into words."""

import csv
import re
from typing import NamedTuple

from solvers.rectangula.board import MAX_SIDE

SEPARATORS = "\t;|,"
RULED_LINE = re.compile(r"[-=+|:─-╿ ]*")
ASIDE = re.compile(
    r"#(?!N/A|[A-Z/0]+[!?]|#*[,;\t])|//|```|(?i:sep=)"
)  # but #DIV/0! is a cell gone wrong
MOST_LINES = 10 * MAX_SIDE


class Row(NamedTuple):
    line: int
    words: list[str]
    after_gap: bool  # an empty line stands before it


def split_rows(text: str) -> list[Row]:
    lines = text.split("\n")
    numbered = [(number, line) for number, line in enumerate(lines, 1) if _has_content(line)]
    if len(numbered) > MOST_LINES or any(len(line) > 40 * MAX_SIDE for _, line in numbered):
        raise ValueError(f"the grid is past the limit of {MAX_SIDE} x {MAX_SIDE}")
    separator = _separator([line for _, line in numbered])
    return [
        Row(number, _words(line, separator), number > 1 and not lines[number - 2].strip(" "))
        for number, line in numbered
        if separator == "\t" or line.strip()
    ]


def _has_content(line: str) -> bool:
    """False for empty lines, comments, code fences and the ruled lines of a drawn table."""
    bare = line.strip(" ")
    ruled = RULED_LINE.fullmatch(bare) and (
        re.search(r"--[+]|==|[─-╿]", bare) or ("---" in bare and re.search("[+|]", bare))
    )
    return bool(bare) and not ruled and not ASIDE.match(bare)


def _separator(lines: list[str]) -> str | None:
    """The mark that most lines of cells hold; None for white space."""
    of_cells = [line for line in lines if not re.search(r"[^\W\d_]{2}", line)] or lines
    for mark in SEPARATORS:
        holding = [line for line in of_cells if mark in line]
        if holding and 2 * len(holding) >= len(of_cells):
            spaced = any(re.search(r"[^\s,;|] +[^\s,;|]", line) for line in holding)
            if mark != "\t" or not (
                spaced or any(re.search("[;|]|,.*,", line) for line in holding)
            ):
                return mark
    return None


def _words(line: str, separator: str | None) -> list[str]:
    line = re.sub(r"^\s*[\[(](.*)[\])],?\s*$", r"\1", line)
    if separator is None:
        return [word.strip('"') for word in line.split()]
    if separator == "|" and (framed := re.fullmatch(r"\s*\|(.*)\|\s*", line)):
        line = framed[1] or " "
    try:
        words = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        words = line.split(separator)
    return [word.strip() for word in words]
