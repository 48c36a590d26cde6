"""The text files of janko.at: settings, then `problem` and its rows, then what we pass over."""

import re

from game.rectangula.formats.text import board_of_lines, check_kind, read_size
from solvers.rectangula.board import Board

PROBLEM = re.compile(r"\[?problem\]?")
SETTING = re.compile(r"(puzzle|rows|cols|size) +(\S+)")


def read(text: str) -> list[Board] | None:
    lines = [line.strip() for line in text.split("\n")]
    boards, settings = [], dict[str, str]()
    for index, line in enumerate(lines):
        if setting := SETTING.fullmatch(line.lower()):
            settings[setting[1]] = setting[2]
        elif PROBLEM.fullmatch(line.lower()) and settings.keys() & {"rows", "size"}:
            boards.append(_board(lines, index + 1, settings))
            settings = {}
    return boards or None


def _board(lines: list[str], first: int, settings: dict[str, str]) -> Board:
    check_kind(settings.get("puzzle", "shikaku").rstrip(",").replace("sikaku", "shikaku"))
    sides = [settings.get(side, settings.get("size", "")) for side in ("rows", "cols")]
    if not all(re.fullmatch("[0-9]+", side) for side in sides):
        raise ValueError(f"the problem at line {first} needs its rows and cols, or its size")
    rows, cols = read_size(*sides)
    if len(lines) < first + rows:
        raise ValueError(f"the problem at line {first} ends before its {rows} rows do")
    return board_of_lines(
        enumerate(lines[first : first + rows], first + 1), rows, cols, unknown="?"
    )
