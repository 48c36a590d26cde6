"""From the text of a table to its lines of words, without comments and ruled lines."""

import csv
import re

from game.rectangula.formats.sizes import size_alone
from game.rectangula.formats.text import Line, cell_value
from solvers.rectangula.board import MAX_SIDE

SEPARATORS = "\t;|,"
LONGEST_LINE = 40 * MAX_SIDE
COMMENT_MARK = r"(?:#(?!N/A|[A-Z/0]++[!?]|#*+[,;\t])|//)"  # #DIV/0! is a cell gone wrong
IGNORED_LINE = re.compile(rf' *+(?:"?{COMMENT_MARK}|```|(?i:sep=))')
COMMENT = re.compile(rf"{COMMENT_MARK}[^\w#/]*+[\d\W]{{0,40}}+[^\W\d_].*")
RULED_LINE = re.compile(r"(?=.*(?:--[+]|[+]--|[|]:?--|-- ?[|]|==|[─-╿]))[-=+|:─-╿ ]*+")
ROW_LABEL = re.compile(r"\A *+(?i:(?:row|r) ?[0-9]{1,3}[:.)]?|[0-9]{1,3}[:)])[\s,;|]")
CLUE = re.compile(r"[(\[]?([0-9]++)[ ,;]++([0-9]++)[)\]]? *+(?::|=|->) *+([^\s,;]++)[,;]?")


COMMENT_LINE = Line(0, [])  # it may part two puzzles, but is never a row


def lines_of(text: str) -> list[Line]:
    texts = text.strip("\n").split("\n")
    if max(map(len, texts)) > LONGEST_LINE:
        raise ValueError(f"the grid is past the limit of {MAX_SIDE} x {MAX_SIDE}")
    if len(texts) == 1:
        return [Line(1, _words(row)) for row in _rows_on_one_line(texts[0])]
    lines: list[Line] = []
    for number, line in enumerate(text.split("\n"), 1):
        if RULED_LINE.fullmatch(line.strip()):
            # A Markdown table begins with a header, even if there is nothing to put in it.
            is_header = len(lines) == 1 or (len(lines) > 1 and len(lines[-2].words) < 2)
            if is_header and "+" not in line and not lines[-1].filled:
                lines.pop()
        else:
            lines.append(line_of(number, [line] if IGNORED_LINE.match(line) else _words(line)))
    return lines


def line_of(number: int, words: list[str]) -> Line:
    """A comment that only names the size is kept."""
    is_ignored = words and IGNORED_LINE.match(words[0]) and not size_alone(words).is_stated
    return COMMENT_LINE if is_ignored else Line(number, words)


def _rows_on_one_line(line: str) -> list[str]:
    """A whole grid may be typed on a line, with a bar, a slash or a semicolon between its rows."""
    parts = re.split("[|;/]", line)
    widths = {len(part.replace(",", " ").split()) for part in parts}
    return parts if len(widths) == 1 and min(widths) > 1 else [line]


def _words(line: str) -> list[str]:
    line = COMMENT.sub("", line).strip(" ")
    if clue := CLUE.fullmatch(line.strip()):
        return list(clue.groups())
    line = ROW_LABEL.sub("", line)
    if enclosed := re.fullmatch(r"[\[(](.*)[\])],?|[|](.*)[|]", line.strip()):
        line = enclosed[1] or enclosed[2] or " "
    for separator in SEPARATORS:
        if separator in line:
            words = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if not any(map(_holds_several_cells, words)):
                return [word.strip() for word in words]
            line = line.replace(separator, " ")  # a drawn wall, or a stray tab
    return [word.strip('"') for word in line.split()]


def _holds_several_cells(word: str) -> bool:
    parts = re.split("[ ,;|]", word.strip())
    is_one_cell = cell_value(word.strip()) is not None
    return not is_one_cell and len(parts) > 1 and None not in map(cell_value, parts)
