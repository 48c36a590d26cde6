"""`oopy watch`."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.command_line import CommandLine, Opening, whole_argument
from game.engine.model.words import printable
from game.engine.progress import with_progress
from game.playback.commands import add_film_flag, check_film, write_film
from game.watcher.request import USUAL_STEPS, Request
from solvers.arguments import whole_number

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene
    from game.watcher.model.film import Film

ABOUT = "play your own backtracker as a film. This RUNS the file, so give only code that you trust"
MOST_STEPS = 200_000


def add_commands(command_line: CommandLine) -> None:
    parser = command_line.add_window("watch", ABOUT, prepare)
    parser.description = ABOUT
    parser.add_argument("file", metavar="FILE", help="a Python file, which is run")
    parser.add_argument(
        "call", metavar="CALL", nargs="?", default="", help='as "knightsTour(4, 5)"'
    )
    parser.add_argument("--steps", metavar="N", type=whole_argument, default=USUAL_STEPS)
    parser.add_argument("--json", action="store_true", help="print JSON, and open no window")
    add_film_flag(parser)
    parser.set_defaults(run=report, wants_no_window=lambda options: options.json or options.film)


def _request(options: Namespace) -> Request:
    if not Path(options.file).is_file():
        raise ValueError(f"there is no file called {options.file}")
    if whole_number(options.steps, "--steps", least=1) > MOST_STEPS:
        raise ValueError(f"--steps is past the limit of {MOST_STEPS:,}")
    return Request(str(Path(options.file).resolve()), options.call, steps=options.steps)


def prepare(options: Namespace) -> Opening:
    request = _request(options)

    def opening(app: "App") -> "list[Scene]":
        from game.watcher.ui.scene import WatchScene

        return [WatchScene(app, request)]

    return opening


def _save(film: "Film", options: Namespace) -> None:
    if not film.entries:
        raise ValueError(f"there is nothing to film. {film.caveat}")
    from game.playback.model.direction import SearchPlayback
    from game.playback.model.playback import Pace
    from game.playback.ui.search_stage import SearchStage
    from game.watcher.model.script import Script
    from game.watcher.ui.view import view_of
    from solvers.search import Strategy

    script = Script(film)
    playback = SearchPlayback(script, script.recording(Strategy.PLAIN), Pace())
    write_film(SearchStage(film.title, playback, lambda: view_of(script)), options)


def report(options: Namespace) -> int:
    from game.watcher.runner import filmed

    check_film(options)
    film = with_progress(lambda: filmed(_request(options)), lambda: "running")
    if film.failure:
        raise ValueError(film.failure)
    print(printable(" ".join([*film.verdict, film.caveat])), file=sys.stderr)
    if options.film:
        _save(film, options)
    if options.json:
        steps = [
            {"action": "place" if step.placing else "undo", "cells": step.move.cells, "line": line}
            for step, line, _ in film.entries
        ]
        findings = [{"kind": f.kind, "line": f.line, "text": f.text} for f in film.findings]
        verdict = {True: "right", False: "wrong", None: "unjudged"}[film.is_right]
        outcome = {"ended": film.ending, "verdict": verdict, "result": film.result}
        print(json.dumps({**outcome, "steps": steps, "findings": findings}))
    return 1 if film.is_right is False or film.findings else 0
