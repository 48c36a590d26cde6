"""Nim: a game in which two players take turns to take sticks from piles."""

from typing import TYPE_CHECKING

from game.engine.record import Game

if TYPE_CHECKING:
    from game.engine.command_line import CommandLine
    from game.engine.ui.screens import Screens


def _load_screens() -> "Screens":
    from game.nim.ui.screens import SCREENS

    return SCREENS


def add_commands(command_line: "CommandLine") -> None:
    from game.nim.commands import add_commands

    add_commands(command_line)


GAME = Game(
    name="nim",
    title="Nim",
    tagline="Take the last stick.",
    screens=_load_screens,
    add_commands=add_commands,
)
