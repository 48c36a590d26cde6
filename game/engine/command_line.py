"""The command-line parser. Each game adds its own commands to it."""

from __future__ import annotations

import argparse
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene

# A function that returns the scenes to open on top of the home screen.
Opening: TypeAlias = "Callable[[App], list[Scene]]"
INTEGER = re.compile(r"[-+]?[0-9]{1,30}")
FLAG = re.compile(r"\A--[A-Za-z-]+")
# Matches an argument that starts with "-" but is not a flag, such as the grid "-,2,-".
TEXT_WITH_LEADING_DASH = re.compile(r"-(?!-?[A-Za-z]|-?\Z|[0-9]+\Z)")


class Parser(ArgumentParser):
    """An argument parser that raises ValueError for bad input, and does not print or exit."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings, allow_abbrev=False)

    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        """Add an argument. If it has `choices`, the user may type them in any letter case."""
        if "choices" in settings:
            settings.setdefault("type", str.lower)
        return super().add_argument(*names, **settings)

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def parse_integer(text: str) -> int:
    """Return the integer in a command-line argument, or raise ArgumentTypeError."""
    if not INTEGER.fullmatch(text.strip()):
        raise argparse.ArgumentTypeError(f"{text[:30]!r} is not a whole number")
    return int(text)


def parse_integers(words: Sequence[str], what: str) -> list[int]:
    """Return the integers in arguments such as `3 4 5`, `3,4,5`, `8x8` or `(0, 2)`.

    `what` names the numbers in the error message.
    """
    text = " ".join(words)
    numbers = re.split(r"\s*(?:[,x×*]|by)\s*|\s+", text.lower().strip("()[], "))
    if not all(INTEGER.fullmatch(number) for number in numbers):
        raise ValueError(f"{what} must be whole numbers, not {text[:30]!r}")
    return list(map(int, numbers))


def add_size(parser: ArgumentParser, *, optional: bool = False) -> None:
    about = "rows and columns, as 5 6 or 5x6; one number is a square"
    parser.add_argument("size", metavar="SIZE", nargs="*" if optional else "+", help=about)


def parse_size(words: Sequence[str]) -> tuple[int, int]:
    """Parse a board size into (rows, columns). A single number means a square board."""
    sides = parse_integers(words, "the rows and columns")
    if len(sides) > 2:
        raise ValueError(f"a size is rows and columns, such as 5x6, not {len(sides)} numbers")
    return sides[0], sides[-1]


def add_force_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that exists")


class CommandLine:
    """All the commands of `oopy`.

    The parsed options have a `run` function if the command works in the terminal, and a `prepare`
    function if it opens the window.
    """

    def __init__(self, version: str) -> None:
        self._parser = Parser(
            prog="oopy", description="Oopy Arcade. With no command, it opens the home screen."
        )
        self._parser.add_argument("--version", action="version", version=f"Oopy Arcade {version}")
        self._parser.set_defaults(run=None, prepare=None, seed=None)
        self._commands = self._parser.add_subparsers(metavar="COMMAND")
        solve = self._commands.add_parser("solve", help="run a search in the terminal")
        self._solvers = solve.add_subparsers(required=True)

    def add_window(
        self, name: str, about: str, prepare: Callable[[Namespace], Opening], *aliases: str
    ) -> Parser:
        """Add a command that opens the window. `prepare` first checks the command's options."""
        parser = self._commands.add_parser(name, help=about, aliases=aliases)
        parser.set_defaults(prepare=prepare)
        return parser

    def add_tool(self, name: str, about: str, run: Callable[[Namespace], int]) -> Parser:
        """Add a command that works in the terminal. `run` returns the exit status."""
        parser = self._commands.add_parser(name, help=about)
        parser.set_defaults(run=run)
        return parser

    def add_solver(
        self, name: str, about: str, run: Callable[[Namespace], int], *aliases: str
    ) -> Parser:
        """Add the command `oopy solve NAME`. `run` returns the exit status."""
        parser = self._solvers.add_parser(name, help=about, aliases=aliases)
        parser.set_defaults(run=run)
        return parser

    def parse(self, arguments: Sequence[str]) -> Namespace:
        """Parse the arguments. Command names and long flags may be in any letter case."""
        # A grid such as "-,2,-" starts with "-". A space in front stops argparse from reading it as
        # a flag.
        words = [f" {word}" if TEXT_WITH_LEADING_DASH.match(word) else word for word in arguments]
        # In `oopy solve PUZZLE`, the first two words are names. Other commands have one name.
        name_count = 2 if words[0].lower() == "solve" else 1
        words[:name_count] = map(str.lower, words[:name_count])
        return self._parser.parse_args(
            [FLAG.sub(lambda flag: flag[0].lower(), word) for word in words]
        )
