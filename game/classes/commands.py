"""The command `oopy classes`. The games' classes are imported only when the command runs."""

from argparse import Namespace
from typing import TYPE_CHECKING

from game.engine.command_line import CommandLine, Opening

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene


def add_commands(command_line: CommandLine) -> None:
    about = "see the class tree of the games, and how each call finds its method"
    parser = command_line.add_window("classes", about, _prepare)
    parser.add_argument("name", metavar="NAME", nargs="?", help="a class, such as Diver")


def _prepare(options: Namespace) -> Opening:
    """Check the class name, if one was given. Return a function that opens the Classes screen."""
    from game.classes.model.class_tree import ClassTree

    kind = None if options.name is None else ClassTree().find(options.name)

    def make_scenes(app: "App") -> "list[Scene]":
        from game.classes.ui.scene import ClassesScene

        return [ClassesScene(app, first=kind)]

    return make_scenes
