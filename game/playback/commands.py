"""The flags that the puzzles' commands share, and the saving of a film."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.command_line import add_force_flag
from game.engine.progress import with_progress
from game.engine.storage.files import check_output, write_output
from solvers.pauses import allow_pause
from solvers.search import Strategy

if TYPE_CHECKING:
    from game.playback.ui.stage import Stage


def add_window_flags(parser: ArgumentParser, strategies: Iterable[Strategy]) -> None:
    parser.add_argument("--strategy", choices=list(map(str, strategies)))
    parser.add_argument("--solve", action="store_true", help="start with the search playing")


def add_solver_flags(parser: ArgumentParser, strategies: Iterable[Strategy]) -> None:
    parser.add_argument("--strategy", choices=list(map(str, strategies)))
    parser.add_argument("--trace", action="store_true", help="show every step")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_film_flag(parser)


def add_film_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--film", metavar="OUT.gif", type=Path, help="save the film as a GIF")
    add_force_flag(parser)


def check_film(options: Namespace) -> None:
    """Before the search, which may be long."""
    if options.film:
        if options.film.suffix.lower() != ".gif":
            raise ValueError(f"a film is a GIF, so {options.film} must end in .gif")
        check_output(options.film, force=options.force)


def write_film(stage: "Stage", options: Namespace) -> None:
    """Record a film to its end, and save it."""
    from game.playback.ui.gif import gif_of, sampling

    recording = stage.playback.timeline

    def record_and_draw() -> bytes:
        while not recording.finished:
            recording.record(recording.length + 1000, lambda: True)
            allow_pause()
        return gif_of(stage, recording.first, recording.length)

    film = with_progress(record_and_draw, lambda: "filming")
    write_output(options.film, film, force=options.force)
    print(f"Saved {options.film}: {sampling(recording.first, recording.length)}.", file=sys.stderr)
