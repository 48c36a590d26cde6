"""From a command's PUZZLE argument to a board."""

import os
import re
import sys
from pathlib import Path

from game.rectangula.content import read_puzzle_file
from solvers.rectangula.board import Board
from solvers.rectangula.formats import read_puzzle
from solvers.rectangula.formats.text import MAX_BYTES

FILE_NAME = re.compile(
    r"[^\n?\[]*[^\W\d][^\n?\[]*\.[A-Za-z]\w{1,5}|[^\n?]*[/\\][^\n?]*|[^\W\d][\w-]*"
)


def board_from(argument: str) -> Board:
    if argument == "-":
        if sys.stdin is None:
            raise ValueError("standard input is closed")
        return read_puzzle(sys.stdin.buffer.read(MAX_BYTES + 1))
    if os.path.exists(argument):  # noqa: PTH110  # Path.exists raises on text too long for a name
        return read_puzzle_file(Path(argument))
    try:
        return read_puzzle(argument)
    except ValueError as error:
        if (
            len(argument) < 300
            and FILE_NAME.fullmatch(argument)
            and not re.search(r"pzprv3|\dx\d+\S*[:#]", argument)
        ):
            raise ValueError(
                f"there is no file called {argument}, and the name is not a puzzle"
            ) from error
        raise
