"""Rectangula (Shikaku): cut a grid into rectangles, each with one number that is its area."""

from typing import TYPE_CHECKING

from game.engine.record import Game

if TYPE_CHECKING:
    from game.engine.command_line import CommandLine
    from game.engine.ui.screens import Screens


def load_screens() -> "Screens":
    from game.rectangula.ui.screens import SCREENS

    return SCREENS


def add_commands(command_line: "CommandLine") -> None:
    from game.rectangula.commands import add_commands

    add_commands(command_line)


GAME = Game(
    name="rectangula",
    title="Rectangula",
    tagline="Draw a box around every number.",
    screens=load_screens,
    add_commands=add_commands,
)
