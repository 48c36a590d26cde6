"""The command-line flags that all puzzles share, and the code that saves a GIF for `--film`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.command_line import add_force_flag
from game.engine.progress import run_with_progress
from game.engine.storage.files import check_output, write_output
from solvers.pauses import allow_pause
from solvers.search import Strategy

if TYPE_CHECKING:
    from game.playback.ui.stage import Stage


def add_window_flags(parser: ArgumentParser, strategies: Iterable[Strategy]) -> None:
    parser.add_argument("--strategy", choices=list(map(str, strategies)), help="the search to play")
    parser.add_argument("--solve", action="store_true", help="start with the search playing")


def add_solver_flags(parser: ArgumentParser, strategies: Iterable[Strategy]) -> None:
    parser.add_argument("--strategy", choices=list(map(str, strategies)), help="default: smart")
    parser.add_argument("--trace", action="store_true", help="show every step")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_film_flag(parser)


def add_film_flag(parser: ArgumentParser) -> None:
    about = "save the film as OUT.gif, or the finished tree as OUT.png"
    parser.add_argument("--film", metavar="OUT", type=Path, help=about)
    parser.add_argument("--tree", action="store_true", help="with --film: film the tree alone")
    parser.add_argument("--light", action="store_true", help="with --film: use the light theme")
    add_force_flag(parser)


def check_film(options: Namespace) -> None:
    """Raise an error if `--film`, `--tree` or `--light` is misused. Call this before searching."""
    if options.film:
        if options.film.suffix.lower() not in (".gif", ".png"):
            raise ValueError(
                f"a film is a GIF or a PNG, so {options.film} must end in .gif or .png"
            )
        check_output(options.film, force=options.force)
    elif options.tree or options.light:
        raise ValueError(f"{'--tree' if options.tree else '--light'} needs --film OUT")


def write_film(stage: "Stage", options: Namespace) -> None:
    """Record every step, and save a GIF or a PNG in the file that `--film` names."""
    from game.engine.ui.theme import DARK, LIGHT
    from game.playback.ui.export import describe_frames, make_gif, make_tree_png

    recording, theme = stage.playback.timeline, LIGHT if options.light else DARK

    def record_and_draw() -> tuple[bytes, str]:
        while not recording.finished:
            recording.record(recording.length + 1000, lambda: True)
            allow_pause()
        if options.film.suffix.lower() == ".png":
            return make_tree_png(stage, theme), "the finished tree"
        steps = stage.tree_steps() if options.tree else range(recording.first, recording.length + 1)
        return make_gif(stage, steps, theme, is_tree_alone=options.tree), describe_frames(steps)

    data, about = run_with_progress(record_and_draw, lambda: "filming")
    write_output(options.film, data, force=options.force)
    print(f"Saved {options.film}: {about}.", file=sys.stderr)
