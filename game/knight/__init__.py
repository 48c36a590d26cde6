"""The knight's tour: a puzzle in which a chess knight must visit every square once."""

from typing import TYPE_CHECKING

from game.engine.record import Game

if TYPE_CHECKING:
    from game.engine.command_line import CommandLine
    from game.engine.ui.screens import Screens


def _load_screens() -> "Screens":
    from game.knight.ui.screens import SCREENS

    return SCREENS


def add_commands(command_line: "CommandLine") -> None:
    from game.knight.commands import add_commands

    add_commands(command_line)


GAME = Game(
    name="knight",
    title="Knight’s Tour",
    tagline="Visit every square, once.",
    screens=_load_screens,
    add_commands=add_commands,
)
