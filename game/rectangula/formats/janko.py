"""The text files of janko.at: settings, then `problem` and its rows, then what we pass over."""

import re

from game.rectangula.formats.text import Line, board_of_lines, check_kind, read_size
from solvers.rectangula.board import MAX_SIDE, Board


def read(text: str) -> list[Board] | None:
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
            boards.append(board_of_lines(lines[number : number + MAX_SIDE], size))
            settings = {}
    return boards or None
