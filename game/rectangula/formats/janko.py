"""The reader for janko.at files: settings, then the word `problem` and the board's rows."""

import re
from itertools import takewhile

from game.rectangula.formats.sizes import Order, Size, make_size_error
from game.rectangula.formats.text import (
    Line,
    build_from_lines,
    check_kind,
    parse_cell_value,
    read_size,
)
from solvers.rectangula.board import MAX_SIDE, Board


def read(text: str) -> list[Board] | None:
    """Return the boards in a janko.at file, or None if `text` is not such a file."""
    lines = [Line(number, line.split()) for number, line in enumerate(text.lower().split("\n"), 1)]
    boards, settings = [], dict[str, str]()
    for number, words in lines:
        if len(words) == 2:
            settings[words[0]] = words[1]
        elif words in (["problem"], ["[problem]"]) and settings.keys() & {"rows", "size"}:
            check_kind(re.sub("^sh?ikaku,?$", "shikaku", settings.get("puzzle", "shikaku")))
            size = read_size(
                *(settings.get(side, settings.get("size", "")) for side in ("rows", "cols"))
            )
            rows = list(takewhile(_is_a_row, lines[number : number + MAX_SIDE + 1]))
            if len(rows) > size[0]:
                raise make_size_error(Size(*size, Order.ROWS_FIRST), len(rows), len(rows[0].words))
            boards.append(build_from_lines(lines[number : number + size[0]], size))
            settings = {}
    return boards or None


def _is_a_row(line: Line) -> bool:
    return bool(line.words) and parse_cell_value(line.words[0]) is not None
