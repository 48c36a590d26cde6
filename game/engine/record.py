"""The record that is all that the shell knows of a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.engine.command_line import CommandLine
    from game.engine.ui.screens import Screens


@dataclass(frozen=True)
class Game:
    """Its two large parts are imported when first wanted, so that the app starts quickly."""

    name: str  # its command
    title: str
    tagline: str
    screens: "Callable[[], Screens]"
    add_commands: "Callable[[CommandLine], None] | None" = None  # None: its name opens it
