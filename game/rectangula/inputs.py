"""The PUZZLE argument of the commands, and the reading of its boards."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.engine.command_line import parse_integer
from game.rectangula.content import read_puzzle_file
from game.rectangula.formats import read_puzzles
from game.rectangula.formats.text import MAX_BYTES
from solvers.rectangula.board import Board

# Matches text that looks like a file name: a name with an extension, a path, or one word.
FILE_NAME = re.compile(
    r"[^\n?\[]*[^\W\d][^\n?\[]*\.[A-Za-z]\w{1,5}|[^\n?]*[/\\][^\n?]*|[^\W\d][\w-]*"
)


def add_puzzle_argument(parser: ArgumentParser, *, optional: bool = False) -> None:
    parser.add_argument(
        "puzzle",
        metavar="PUZZLE",
        help="a file, - for standard input, or the puzzle's own text",
        nargs="?" if optional else None,
    )
    parser.add_argument(
        "--pick", metavar="N", type=parse_integer, help="which one of several puzzles, from 1"
    )


def read_boards(options: Namespace) -> list[Board]:
    """Return all the boards in the PUZZLE argument, or only the board that --pick chooses."""
    if options.puzzle is None:
        if options.pick is not None:
            raise ValueError("--pick needs a PUZZLE to pick from")
        return []
    boards = _read(options.puzzle)
    if options.pick is None:
        return boards
    if not 1 <= options.pick <= len(boards):
        there = "is 1 puzzle" if len(boards) == 1 else f"are {len(boards)} puzzles"
        raise ValueError(f"--pick {options.pick} is out of range: there {there}, counted from 1")
    return [boards[options.pick - 1]]


def read_board(options: Namespace) -> Board:
    """Return the one board in the PUZZLE argument. Raise ValueError if there are several."""
    board, *others = read_boards(options)
    if others:
        total = len(others) + 1
        raise ValueError(f"there are {total} puzzles: choose one with --pick N, from 1 to {total}")
    return board


def _read(argument: str) -> list[Board]:
    """Return the boards in `argument`: a file name, "-" for standard input, or a puzzle's text."""
    if argument == "-":
        if sys.stdin is None:
            raise ValueError("standard input is closed")
        return read_puzzles(sys.stdin.buffer.read(MAX_BYTES + 1))
    if os.path.exists(argument):  # noqa: PTH110  # Path.exists raises on text too long for a name
        return read_puzzles(read_puzzle_file(Path(argument)))
    try:
        return read_puzzles(argument)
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
