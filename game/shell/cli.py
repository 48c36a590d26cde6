"""The `oopy` command."""

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.engine.command_line import CommandLine, Opening
from game.engine.model.words import printable
from game.engine.record import Game
from game.shell import games
from game.shell.version import VERSION

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # a launcher without a console gives none
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack a character of a message
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except ValueError as error:
        print("oopy:", " ".join(printable(str(error)).split()), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL:  # as Windows has it
            return PIPE_CLOSED
        print(f"oopy: {error.strerror}", file=sys.stderr)
        return BAD_INPUT
    return status


def _run(arguments: Sequence[str]) -> int:
    if not arguments:  # no game need be loaded to show the home screen
        return _open_window(lambda app: [], seed=None)
    command_line = CommandLine(VERSION)
    # Only the game that is named need be loaded, unless the commands of all are to be searched.
    for game in [game for game in games.GAMES if game.name == arguments[0].lower()] or games.GAMES:
        if game.add_commands:
            game.add_commands(command_line)
        else:
            command_line.add_window(game.name, f"open {game.title}", partial(_first_scene, game))
    if arguments[0].lower() not in (game.name for game in games.GAMES):
        from game.classes import commands as classes
        from game.watcher import commands as watcher

        classes.add_commands(command_line)
        watcher.add_commands(command_line)
    options = command_line.parse(arguments)
    if options.run and (options.prepare is None or options.wants_no_window(options)):
        status: int = options.run(options)
        return status
    if options.prepare is None:
        return _run([])
    return _open_window(options.prepare(options), options.seed)


def _first_scene(game: Game, options: Namespace) -> Opening:
    return lambda app: [game.screens().first_scene(app)]


def _open_window(opening: Opening, seed: int | None) -> int:
    from game.engine.ui.launch import launch
    from game.shell.ui.home import HomeScene

    return launch(lambda app: [HomeScene(app), *opening(app)], seed)
