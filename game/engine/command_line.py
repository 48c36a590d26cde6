"""The grammar of the command line, to which each game adds its own commands."""

from __future__ import annotations

import argparse
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene

Opening: TypeAlias = "Callable[[App], list[Scene]]"  # the scenes to open above the home screen
WHOLE = re.compile(r"[-+]?[0-9]{1,30}")
FLAG = re.compile(r"\A--[A-Za-z-]+")
DASHED_TEXT = re.compile(r"-(?!-?[A-Za-z]|-?\Z|[0-9]+\Z)")


class Parser(ArgumentParser):
    """Bad input is one line that names the cause, as everywhere else."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings, allow_abbrev=False)

    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        if "choices" in settings:
            settings.setdefault("type", str.lower)
        return super().add_argument(*names, **settings)

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def whole_argument(text: str) -> int:
    if not WHOLE.fullmatch(text.strip()):
        raise argparse.ArgumentTypeError(f"{text[:30]!r} is not a whole number")
    return int(text)


def whole_arguments(words: Sequence[str], what: str) -> list[int]:
    """Numbers, however they are parted: 3 4 5, "3,4,5", 8x8 or (0, 2)."""
    text = " ".join(words)
    numbers = re.split(r"\s*(?:[,x×*]|by)\s*|\s+", text.lower().strip("()[], "))
    if not all(WHOLE.fullmatch(number) for number in numbers):
        raise ValueError(f"{what} must be whole numbers, not {text[:30]!r}")
    return list(map(int, numbers))


def add_size(parser: ArgumentParser, *, optional: bool = False) -> None:
    about = "rows and columns, as 5 6 or 5x6; one number is a square"
    parser.add_argument("size", metavar="SIZE", nargs="*" if optional else "+", help=about)


def size_from(words: Sequence[str]) -> tuple[int, int]:
    sides = whole_arguments(words, "the rows and columns")
    if len(sides) > 2:
        raise ValueError(f"a size is rows and columns, such as 5x6, not {len(sides)} numbers")
    return sides[0], sides[-1]


def add_force_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that exists")


class CommandLine:
    """The options that it parses have a `run` for the terminal, or a `prepare` for the window."""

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
        """`prepare` checks the options before any window opens."""
        parser = self._commands.add_parser(name, help=about, aliases=aliases)
        parser.set_defaults(prepare=prepare)
        return parser

    def add_tool(self, name: str, about: str, run: Callable[[Namespace], int]) -> Parser:
        parser = self._commands.add_parser(name, help=about)
        parser.set_defaults(run=run)
        return parser

    def add_solver(
        self, name: str, about: str, run: Callable[[Namespace], int], *aliases: str
    ) -> Parser:
        parser = self._solvers.add_parser(name, help=about, aliases=aliases)
        parser.set_defaults(run=run)
        return parser

    def parse(self, arguments: Sequence[str]) -> Namespace:
        # A grid may begin with a dash for a blank. A space before it keeps it from being a flag.
        words = [f" {word}" if DASHED_TEXT.match(word) else word for word in arguments]
        names = 2 if words[0].lower() == "solve" else 1  # of a command, and of its puzzle
        words[:names] = map(str.lower, words[:names])
        return self._parser.parse_args(
            [FLAG.sub(lambda flag: flag[0].lower(), word) for word in words]
        )
