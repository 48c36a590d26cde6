"""`oopy watch` and `oopy check`. What they need is imported only when one of them runs."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.command_line import CommandLine, Opening, add_force_flag, whole_argument
from game.playback.commands import add_film_flag, check_film
from game.watcher.process.request import USUAL_STEPS, Request
from solvers.arguments import whole_number

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene

WARNING = "This RUNS the code, with your own rights, so give it only code that you trust"
WATCH = f"play your own recursive program as a film, and find its bug. {WARNING}"
CHECK = f"test hand-ins of the course's two assignments. {WARNING}"
MOST_STEPS = 200_000


def add_commands(command_line: CommandLine) -> None:
    parser = command_line.add_window("watch", WATCH, _prepare)
    parser.description = WATCH
    parser.add_argument("file", metavar="FILE", help="a Python file or a notebook")
    parser.add_argument("call", metavar="CALL", nargs="?", default="", help='such as "fib(5)"')
    about = "record so many recursive calls of a function; it then runs on unrecorded"
    parser.add_argument(
        "--steps", metavar="N", type=whole_argument, default=USUAL_STEPS, help=about
    )
    parser.add_argument("--json", action="store_true", help="print JSON, and open no window")
    add_film_flag(parser)
    parser.set_defaults(run=_watch, wants_no_window=lambda options: options.json or options.film)

    parser = command_line.add_tool("check", CHECK, _check)
    parser.description = CHECK
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", type=Path, help="a file, a folder or a zip"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    parser.add_argument("--csv", metavar="OUT", type=Path, help="write a table of all the marks")
    add_force_flag(parser)


def _request(options: Namespace) -> Request:
    if not Path(options.file).is_file():
        raise ValueError(f"there is no file called {options.file}")
    if whole_number(options.steps, "--steps", least=1) > MOST_STEPS:
        raise ValueError(f"--steps is past the limit of {MOST_STEPS:,}")
    return Request.of_file(Path(options.file), options.call)._replace(steps=options.steps)


def _prepare(options: Namespace) -> Opening:
    check_film(options)
    request = _request(options)

    def opening(app: "App") -> "list[Scene]":
        from game.watcher.ui.scene import WatchScene

        return [WatchScene(app, request, reads_stdin=True)]

    return opening


def _watch(options: Namespace) -> int:
    from game.watcher.watch_report import report_watch

    return report_watch(_request(options), options)


def _check(options: Namespace) -> int:
    from game.watcher.marks_report import report_marks

    return report_marks(options)
