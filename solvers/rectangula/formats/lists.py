"""JSON and Python lists of lists. The text is scanned, and never evaluated."""

import re
from collections.abc import Iterator

from solvers.cells import cells_text
from solvers.rectangula.board import MAX_SIDE, Board
from solvers.rectangula.formats.text import board_of, cell_value, line_of, not_a_cell

OPENING = re.compile(r"[\[(]\s*[\[(](?!\s*[\[(])")
TOKEN = re.compile(r"""[\[\]()]|"[^"\n]*"|'[^'\n]*'|[^\s,\[\]()]+|,(?=\s*,)""")
HARMLESS_END = re.compile(r"[\s);`]*|\s*[,}][^\[]*|\s*\)?\s*\n[^\[]*")


def read(text: str) -> Board | None:
    text = re.sub(r"(#|//).*", "", text)
    opening = OPENING.search(text)
    if opening is None:
        if re.fullmatch(r"\[\s*\]", text.strip()):
            return Board(0, 0, ())
        return None
    tokens = TOKEN.finditer(text, opening.start() + 1)
    grid: list[list[int]] = []
    for token in tokens:
        if token[0] in "])":
            break
        if token[0] not in "[(":
            place = f"line {line_of(text, token.start())}"
            raise ValueError(
                f"{place}: {token[0][:20]!r} stands where row {len(grid) + 1} should begin"
            )
        grid.append(_read_row(text, tokens, len(grid) + 1))
        if len(grid[-1]) != len(grid[0]):
            raise ValueError(
                f"row {len(grid)} has {cells_text(len(grid[-1]))}, but row 1 has {len(grid[0])}"
            )
    else:
        raise ValueError(f"the list is not closed: a ] is missing after row {len(grid)}")
    rest = text[token.end() :]
    if second := OPENING.search(rest):
        line = line_of(text, token.end() + second.start())
        raise ValueError(f"line {line} has a second puzzle: give one at a time")
    if not HARMLESS_END.fullmatch(rest.strip(" ")):
        line = line_of(text, token.end())
        raise ValueError(
            f"line {line}: {rest.strip()[:20]!r} follows the list, and code is never run"
        )
    return board_of(len(grid), len(grid[0]), [cell for row in grid for cell in row])


def _read_row(text: str, tokens: Iterator[re.Match[str]], number: int) -> list[int]:
    row: list[int] = []
    for token in tokens:
        if token[0] in "])":
            return row
        if max(number, len(row) + 1) > MAX_SIDE:
            raise ValueError(f"row {number} is past the limit of {MAX_SIDE} x {MAX_SIDE}")
        word = token[0].strip("\"'").strip()
        value = 0 if word in ("None", "null") else cell_value(word.removesuffix("."))
        if value is None:
            raise not_a_cell(word, f"row {number} (line {line_of(text, token.start())})")
        row.append(value)
    raise ValueError(f"row {number} is not closed: a ] is missing")
