"""`Game`, which tells the home screen and the command line how to open one game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.engine.command_line import CommandLine
    from game.engine.ui.screens import Screens


@dataclass(frozen=True)
class Game:
    """One game of the arcade: its names, its screens and its commands.

    `screens` and `add_commands` are functions, so that the game's code is imported only when it is
    needed. That makes the app start quickly.
    """

    name: str  # the word that opens the game on the command line
    title: str
    tagline: str  # one sentence that describes the game on the home screen
    screens: "Callable[[], Screens]"
    # If this is None, the game gets one command, `oopy NAME`, which opens its first scene.
    add_commands: "Callable[[CommandLine], None] | None" = None
