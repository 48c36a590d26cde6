"""The `oopy nim` and `oopy solve nim` commands."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from game.engine.command_line import CommandLine, Opening, parse_integer, parse_integers
from game.engine.model.words import make_sentence
from game.nim.model.attempt import NimAttempt, Setup
from game.nim.model.problem import NimProblem
from game.playback.commands import add_solver_flags, add_window_flags
from game.playback.report import Report
from solvers.nim.rules import Rules, check_piles

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene
    from game.playback.ui.view import View


def add_commands(command_line: CommandLine) -> None:
    parser = command_line.add_window("nim", "open Nim", prepare)
    _add_setup_arguments(parser, piles="*")
    add_window_flags(parser, NimProblem.methods)

    parser = command_line.add_solver("nim", "solve Nim", solve)
    _add_setup_arguments(parser, piles="+")
    add_solver_flags(parser, NimProblem.methods)


def _add_setup_arguments(parser: ArgumentParser, piles: str) -> None:
    parser.add_argument("piles", metavar="PILE", nargs=piles, help="the number of sticks in a pile")
    parser.add_argument(
        "--max-take", metavar="K", type=_parse_max_take, help="a number, or any (default: 2)"
    )
    parser.add_argument("--misere", action="store_true", help="whoever takes the last stick loses")


def _parse_max_take(text: str) -> int | str:
    return "any" if text.lower() == "any" else parse_integer(text)


def _parse_piles(options: Namespace) -> tuple[int, ...]:
    return check_piles(parse_integers(options.piles, "the piles"))


def _parse_rules(options: Namespace) -> Rules:
    if options.max_take is None:
        return Rules(misere=options.misere)
    return Rules(None if options.max_take == "any" else options.max_take, options.misere)


def prepare(options: Namespace) -> Opening:
    """Check the options of `oopy nim`, and return a function that makes the first scenes."""
    attempt = None
    if options.piles or options.max_take is not None or options.misere:
        piles = _parse_piles(options) if options.piles else Setup().piles
        attempt = NimAttempt(Setup(piles, _parse_rules(options)))

    def open_scenes(app: "App") -> "list[Scene]":
        from game.nim.ui.screens import make_scenes

        return make_scenes(app, attempt, options.strategy, solve=options.solve)

    return open_scenes


def solve(options: Namespace) -> int:
    """Run `oopy solve nim`, and return the exit code."""
    problem = NimProblem(_parse_piles(options), _parse_rules(options))
    report = Report(problem, options)

    def make_view() -> "View":
        from game.nim.ui.view import NimView

        return NimView(Setup(problem.piles, problem.rules))

    report.film(make_view)
    if not options.json:
        print(make_sentence(problem.summary().replace(" ·", ",")))
    return report.run(list)
