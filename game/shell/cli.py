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
from game.engine.model.words import make_printable
from game.engine.record import Game
from game.shell import games
from game.shell.version import VERSION

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141  # exit statuses


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the `oopy` command, and return its exit status. An error is printed as one line."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # the stream is None if the app has no console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # print "?" for a character the console lacks
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except ValueError as error:
        print("oopy:", " ".join(make_printable(str(error)).split()), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Discard any later output. Otherwise Python would write it at exit, and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # If the program that reads our output has ended, Windows gives the error EINVAL.
        if isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL:
            return PIPE_CLOSED
        print(f"oopy: {error.strerror}", file=sys.stderr)
        return BAD_INPUT
    return status


def _run(arguments: Sequence[str]) -> int:
    """Parse the arguments, run the command that they name, and return its exit status."""
    if not arguments:  # the home screen can open before any game is imported
        return _open_window(lambda app: [], seed=None)
    command_line = CommandLine(VERSION)
    # If the first argument names a game, import only that game's commands, which is faster.
    named_games = [game for game in games.GAMES if game.name == arguments[0].lower()]
    for game in named_games or games.GAMES:
        if game.add_commands:
            game.add_commands(command_line)
        else:
            command_line.add_window(game.name, f"open {game.title}", partial(_prepare_game, game))
    if not named_games:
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


def _prepare_game(game: Game, options: Namespace) -> Opening:
    """Return a function that opens a game's first scene, for a game with no commands of its own."""
    return lambda app: [game.screens().first_scene(app)]


def _open_window(opening: Opening, seed: int | None) -> int:
    from game.engine.ui.launch import launch
    from game.shell.ui.home import HomeScene

    return launch(lambda app: [HomeScene(app), *opening(app)], seed)
