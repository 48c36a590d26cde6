"""The commands of Nim."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from game.engine.command_line import CommandLine, Opening, whole_argument, whole_arguments
from game.engine.model.words import sentence
from game.nim.model.attempt import NimAttempt, Setup
from game.nim.model.problem import NimProblem
from game.playback.commands import add_solver_flags, add_window_flags
from game.playback.report import Report
from solvers.nim.rules import Rules, checked_piles

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene
    from game.playback.ui.view import View


def add_commands(command_line: CommandLine) -> None:
    parser = command_line.add_window("nim", "open Nim", prepare)
    _add_game(parser, piles="*")
    add_window_flags(parser, NimProblem.methods)

    parser = command_line.add_solver("nim", "solve Nim", solve)
    _add_game(parser, piles="+")
    add_solver_flags(parser, NimProblem.methods)


def _add_game(parser: ArgumentParser, piles: str) -> None:
    parser.add_argument("piles", metavar="PILE", nargs=piles)
    parser.add_argument(
        "--max-take", metavar="K", type=_max_take, help="a number, or any (default: 2)"
    )
    parser.add_argument("--misere", action="store_true", help="whoever takes the last stick loses")


def _max_take(text: str) -> int | str:
    return "any" if text.lower() == "any" else whole_argument(text)


def _piles(options: Namespace) -> tuple[int, ...]:
    return checked_piles(whole_arguments(options.piles, "the piles"))


def _rules(options: Namespace) -> Rules:
    if options.max_take is None:
        return Rules(misere=options.misere)
    return Rules(None if options.max_take == "any" else options.max_take, options.misere)


def prepare(options: Namespace) -> Opening:
    attempt = None
    if options.piles or options.max_take is not None or options.misere:
        attempt = NimAttempt(
            Setup(_piles(options) if options.piles else Setup().piles, _rules(options))
        )

    def opening(app: "App") -> "list[Scene]":
        from game.nim.ui.screens import opening

        return opening(app, attempt, options.strategy, solve=options.solve)

    return opening


def solve(options: Namespace) -> int:
    problem = NimProblem(_piles(options), _rules(options))
    report = Report(problem, options)

    def view() -> "View":
        from game.nim.ui.view import NimView

        return NimView(Setup(_piles(options), _rules(options)), ())

    report.film(view)
    if not options.json:
        print(sentence(problem.summary().replace(" ·", ",")))
    return report.run(list)
