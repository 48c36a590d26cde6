"""Rectangula."""

from typing import TYPE_CHECKING

from game.engine.record import Game

if TYPE_CHECKING:
    from game.engine.command_line import CommandLine
    from game.engine.ui.screens import Screens


def screens() -> "Screens":
    from game.rectangula.ui.screens import SCREENS

    return SCREENS


def add_commands(command_line: "CommandLine") -> None:
    from game.rectangula.commands import add_commands

    add_commands(command_line)


GAME = Game(
    name="rectangula",
    title="Rectangula",
    tagline="Box every number in its own area.",
    screens=screens,
    add_commands=add_commands,
)
