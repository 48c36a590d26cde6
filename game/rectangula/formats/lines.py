"""The code that splits a table's text into lines of words, without comments or border lines."""

import csv
import re

from game.rectangula.formats.sizes import read_size_line
from game.rectangula.formats.text import Line, parse_cell_value
from solvers.rectangula.board import MAX_SIDE

SEPARATORS = "\t;|,"
LONGEST_LINE = 40 * MAX_SIDE  # the maximum number of characters in a line
# A comment starts with # or //, but a spreadsheet error such as #DIV/0! is not a comment.
COMMENT_MARK = r"(?:#(?!N/A|[A-Z/0]++[!?]|#*+[,;\t])|//)"
IGNORED_LINE = re.compile(rf' *+(?:"?{COMMENT_MARK}|```|(?i:sep=))')
COMMENT = re.compile(rf"{COMMENT_MARK}[^\w#/]*+[\d\W]{{0,40}}+[^\W\d_].*")
BORDER_LINE = re.compile(r"(?=.*(?:--[+]|[+]--|[|]:?--|-- ?[|]|==|[─-╿]))[-=+|:─-╿ ]*+")
ROW_LABEL = re.compile(r"\A *+(?i:(?:row|r) ?[0-9]{1,3}[:.)]?|[0-9]{1,3}[:)])[\s,;|]")
CLUE = re.compile(r"[(\[]?([0-9]++)[ ,;]++([0-9]++)[)\]]? *+(?::|=|->) *+([^\s,;]++)[,;]?")


COMMENT_LINE = Line(0, [])  # replaces a comment: it can separate two puzzles, but is never a row


def split_lines(text: str) -> list[Line]:
    """Split `text` into numbered lines of words, and drop the lines that only draw borders."""
    texts = text.strip("\n").split("\n")
    if max(map(len, texts)) > LONGEST_LINE:
        raise ValueError(f"the grid is over the limit of {MAX_SIDE} x {MAX_SIDE}")
    if len(texts) == 1:
        return [Line(1, _split_words(row)) for row in _split_rows(texts[0])]
    lines: list[Line] = []
    for number, line in enumerate(text.split("\n"), 1):
        if BORDER_LINE.fullmatch(line.strip()):
            # A Markdown table must have a header row, so an empty header is not a row of blanks.
            is_header = len(lines) == 1 or (len(lines) > 1 and len(lines[-2].words) < 2)
            if is_header and "+" not in line and not lines[-1].filled:
                lines.pop()
        else:
            lines.append(
                make_line(number, [line] if IGNORED_LINE.match(line) else _split_words(line))
            )
    return lines


def make_line(number: int, words: list[str]) -> Line:
    """Return the words as a Line. If they are a comment with no board size, return COMMENT_LINE."""
    is_ignored = words and IGNORED_LINE.match(words[0]) and not read_size_line(words).is_stated
    return COMMENT_LINE if is_ignored else Line(number, words)


def _split_rows(line: str) -> list[str]:
    """Split a grid that is typed on one line, with |, / or ; between its rows.

    Return `[line]` if the parts do not look like rows of equal length.
    """
    parts = re.split("[|;/]", line)
    widths = {len(part.replace(",", " ").split()) for part in parts}
    return parts if len(widths) == 1 and min(widths) > 1 else [line]


def _split_words(line: str) -> list[str]:
    """Split one line into its cells, without any comment, row label or enclosing brackets."""
    line = COMMENT.sub("", line).strip(" ")
    if clue := CLUE.fullmatch(line.strip()):
        return list(clue.groups())
    line = ROW_LABEL.sub("", line)
    if enclosed := re.fullmatch(r"[\[(](.*)[\])],?|[|](.*)[|]", line.strip()):
        line = enclosed[1] or enclosed[2] or " "
    for separator in SEPARATORS:
        if separator in line:
            words = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if not any(map(_has_several_cells, words)):
                return [word.strip() for word in words]
            line = line.replace(separator, " ")  # this character is a drawn wall or an extra tab
    return [word.strip('"') for word in line.split()]


def _has_several_cells(word: str) -> bool:
    parts = re.split("[ ,;|]", word.strip())
    is_one_cell = parse_cell_value(word.strip()) is not None
    return not is_one_cell and len(parts) > 1 and None not in map(parse_cell_value, parts)
