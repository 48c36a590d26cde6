"""The grammar of the command line."""

import argparse
import re
from collections.abc import Sequence
from typing import Any, NoReturn

FORMATS = ("grid", "json", "tatham", "puzzlink")
DASHED_GRID = re.compile(r"-(?!-?[A-Za-z]|-?\Z|[0-9]+\Z)")
PUZZLE_HELP = "a file, - for standard input, or the puzzle's own text"


class _Parser(argparse.ArgumentParser):
    """Bad input is one line that names the cause, as everywhere else."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def _whole(text: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,30}", text.strip()):
        raise argparse.ArgumentTypeError(f"{text[:30]!r} is not a whole number")
    return int(text)


def _max_take(text: str) -> int | str:
    return "any" if text.lower() == "any" else _whole(text)


def _add_puzzles(commands: Any, *, in_window: bool) -> None:
    """The three puzzles take the same arguments in the window and in the terminal."""
    maybe = {"nargs": "?"} if in_window else {}
    verb = "open" if in_window else "solve"
    rectangula = commands.add_parser("rectangula", help=f"{verb} Rectangula")
    rectangula.add_argument("puzzle", metavar="PUZZLE", help=PUZZLE_HELP, **maybe)

    knight = commands.add_parser("knight", help=f"{verb} the knight's tour")
    knight.add_argument("rows", metavar="ROWS", type=_whole, **maybe)
    knight.add_argument("cols", metavar="COLS", type=_whole, **maybe)
    knight.add_argument("--start", metavar="ROW,COL", help="counted from 0, or a name such as C2")
    knight.add_argument("--closed", action="store_true", help="end a jump away from the start")

    nim = commands.add_parser("nim", help=f"{verb} Nim")
    nim.add_argument("piles", metavar="PILE", type=_whole, nargs="*" if in_window else "+")
    nim.add_argument(
        "--max-take", metavar="K", type=_max_take, help="a number, or any (default: 2)"
    )
    nim.add_argument("--misere", action="store_true", help="whoever takes the last stick loses")

    for puzzle in (rectangula, knight, nim):
        puzzle.add_argument("--strategy", choices=("plain", "smart"))
        if in_window:
            puzzle.add_argument(
                "--solve", action="store_true", help="start with the search playing"
            )
        else:
            puzzle.add_argument("--trace", action="store_true", help="show every step")
            puzzle.add_argument("--json", action="store_true", help="print JSON")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="oopy", description="Oopy Arcade. With no command, it opens the home screen."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("invaders", help="open OopyInvaders").add_argument(
        "--seed", metavar="N", type=_whole
    )
    _add_puzzles(commands, in_window=True)

    solve = commands.add_parser("solve", help="run a search in the terminal")
    _add_puzzles(
        solve.add_subparsers(dest="kind", metavar="{rectangula,knight,nim}", required=True),
        in_window=False,
    )

    explain = commands.add_parser("explain", help="print the hints that solve a Rectangula puzzle")
    explain.add_argument("puzzle", metavar="PUZZLE", help=PUZZLE_HELP)
    explain.add_argument("--json", action="store_true", help="print JSON")

    generate = commands.add_parser("generate", help="make new Rectangula puzzles")
    generate.add_argument("rows", metavar="ROWS", type=_whole)
    generate.add_argument("cols", metavar="COLS", type=_whole)
    generate.add_argument("--difficulty", choices=("easy", "medium", "hard"), default="medium")
    generate.add_argument("--seed", metavar="N", type=_whole)
    generate.add_argument("--count", metavar="N", type=_whole, default=1)
    generate.add_argument("--to", choices=FORMATS, default="grid")

    convert = commands.add_parser("convert", help="write a Rectangula puzzle in another format")
    convert.add_argument("puzzle", metavar="PUZZLE", help=PUZZLE_HELP)
    convert.add_argument("--to", choices=FORMATS, required=True)

    # A grid may begin with a dash for a blank. A space before it keeps it from being a flag.
    return parser.parse_args(
        [f" {word}" if DASHED_GRID.match(word) else word for word in arguments]
    )
