"""OopyInvaders."""

from typing import TYPE_CHECKING

from game.engine.record import Game

if TYPE_CHECKING:
    from game.engine.command_line import CommandLine
    from game.engine.ui.screens import Screens


def screens() -> "Screens":
    from game.invaders.ui.screens import SCREENS

    return SCREENS


def add_commands(command_line: "CommandLine") -> None:
    from game.invaders.commands import add_commands

    add_commands(command_line)


GAME = Game(
    name="invaders",
    title="OopyInvaders",
    tagline="Five sectors, five giants, one ship or two.",
    screens=screens,
    add_commands=add_commands,
)
