"""OopyInvaders, a game in the style of Space Invaders."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.engine.record import Game

if TYPE_CHECKING:
    from game.engine.command_line import CommandLine
    from game.engine.ui.app import App
    from game.engine.ui.screens import Screens
    from game.invaders.ui.title import TitleScene


def make_game(make_title: "Callable[[App], TitleScene]") -> Game:
    """Return the `Game` record that describes OopyInvaders to the home screen.

    `make_title` makes the game's title screen. The caller supplies it, because the title screen can
    open the Classes screen, and this package may not import that screen.
    """

    def screens() -> "Screens":
        from game.invaders.ui.screens import make_screens

        return make_screens(make_title)

    def add_commands(command_line: "CommandLine") -> None:
        from game.invaders.commands import add_commands

        add_commands(command_line, make_title)

    return Game(
        name="invaders",
        title="OopyInvaders",
        tagline="Five sectors, five giants, one ship or two.",
        screens=screens,
        add_commands=add_commands,
    )
