"""The `oopy invaders` command, which opens the game."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.engine.command_line import CommandLine, Opening, parse_integer
from game.invaders.model.data import BOSS_EVERY

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene
    from game.invaders.ui.title import TitleScene

SECTORS = range(1, 6)


def add_commands(command_line: CommandLine, make_title: "Callable[[App], TitleScene]") -> None:
    parser = command_line.add_window("invaders", "open OopyInvaders", partial(_prepare, make_title))
    parser.add_argument(
        "--seed", metavar="N", type=parse_integer, help="the same N gives the same game"
    )
    parser.add_argument(
        "--players", type=parse_integer, choices=(1, 2), default=1, help="how many ships"
    )
    parser.add_argument(
        "--sector", type=parse_integer, choices=SECTORS, help="practise in this sector"
    )


def _prepare(make_title: "Callable[[App], TitleScene]", options: Namespace) -> Opening:
    """Return a function that makes the first scenes for these command-line options."""

    def make_scenes(app: "App") -> "list[Scene]":
        title = make_title(app)
        title.players = options.players
        if options.sector is None:
            return [title]
        return [title, title.make_practice(BOSS_EVERY * (options.sector - 1) + 1)]

    return make_scenes
