"""The commands `oopy watch` and `oopy check`.

The slow modules are imported only when one of these commands runs.
"""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.command_line import CommandLine, Opening, add_force_flag, parse_integer
from game.playback.commands import add_film_flag, check_film
from game.watcher.process.request import DEFAULT_RECURSIVE_CALLS, Request
from solvers.arguments import check_integer

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene

WARNING = "This RUNS the code, with your permissions, so give it only code that you trust"
WATCH_HELP = f"play your own recursive program as a film, and find its bug. {WARNING}"
CHECK_HELP = f"test hand-ins of the course's two assignments. {WARNING}"
MAX_RECURSIVE_CALLS = 200_000


def add_commands(command_line: CommandLine) -> None:
    parser = command_line.add_window("watch", WATCH_HELP, _prepare)
    parser.description = WATCH_HELP
    parser.add_argument("file", metavar="FILE", help="a Python file or a notebook")
    parser.add_argument("call", metavar="CALL", nargs="?", default="", help='such as "fib(5)"')
    steps_help = "record at most N recursive calls of a function; the rest runs unrecorded"
    parser.add_argument(
        "--steps",
        metavar="N",
        type=parse_integer,
        default=DEFAULT_RECURSIVE_CALLS,
        help=steps_help,
    )
    parser.add_argument("--json", action="store_true", help="print JSON, and open no window")
    add_film_flag(parser)
    parser.set_defaults(run=_watch, wants_no_window=lambda options: options.json or options.film)

    parser = command_line.add_tool("check", CHECK_HELP, _check)
    parser.description = CHECK_HELP
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", type=Path, help="a file, a folder or a zip"
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    parser.add_argument("--csv", metavar="OUT", type=Path, help="write a table of all the marks")
    add_force_flag(parser)


def _make_request(options: Namespace) -> Request:
    """Return a `Request` made from the options. Raise ValueError if an option is invalid."""
    if not Path(options.file).is_file():
        raise ValueError(f"there is no file called {options.file}")
    if check_integer(options.steps, "--steps", least=1) > MAX_RECURSIVE_CALLS:
        raise ValueError(f"--steps is over the limit of {MAX_RECURSIVE_CALLS:,}")
    return Request.for_file(Path(options.file), options.call)._replace(steps=options.steps)


def _prepare(options: Namespace) -> Opening:
    """Check the options, and return a function that makes the watcher's screen."""
    check_film(options)
    request = _make_request(options)

    def make_scenes(app: "App") -> "list[Scene]":
        from game.watcher.ui.scene import WatchScene

        return [WatchScene(app, request, reads_stdin=True)]

    return make_scenes


def _watch(options: Namespace) -> int:
    from game.watcher.watch_report import report_watch

    return report_watch(_make_request(options), options)


def _check(options: Namespace) -> int:
    from game.watcher.marks_report import report_marks

    return report_marks(options)
