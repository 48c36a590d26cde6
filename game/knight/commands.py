"""The commands of the knight's tour."""

import re
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from game.engine.command_line import CommandLine, Opening, add_size, size_from
from game.knight.model.attempt import FIRST_SPEC, KnightAttempt, check_fits_on_screen
from game.knight.model.problem import KnightProblem
from game.playback.commands import add_solver_flags, add_window_flags
from game.playback.report import Report
from solvers.cells import Cell, column_name, parse_cell
from solvers.knight.rules import TourSpec

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene
    from game.playback.ui.view import View

SMALLEST_SQUARE_LOOP = 6


def add_commands(command_line: CommandLine) -> None:
    parser = command_line.add_window("knight", "open the knight's tour", prepare)
    _add_board(parser, optional=True)
    add_window_flags(parser, KnightProblem.methods)

    parser = command_line.add_solver("knight", "solve the knight's tour", solve)
    _add_board(parser)
    add_solver_flags(parser, KnightProblem.methods)


def _add_board(parser: ArgumentParser, *, optional: bool = False) -> None:
    add_size(parser, optional=optional)
    parser.add_argument("--start", metavar="ROW,COL", help="counted from 0, or a name such as C2")
    parser.add_argument("--holes", metavar="A1,C3", default="", help="squares to leave out")
    parser.add_argument("--closed", action="store_true", help="end a jump away from the start")


def _spec_and_start(options: Namespace, size: tuple[int, int]) -> tuple[TourSpec, Cell | None]:
    names = options.holes.replace(",", " ").split()
    for name in names:
        if not re.fullmatch("[A-Za-z]+[0-9]+", name):
            raise ValueError(f"--holes takes names of squares, such as A1,C3, not {name!r}")
    spec = TourSpec.checked(*size, options.closed, list(map(parse_cell, names)))
    return spec, None if options.start is None else spec.checked_start(parse_cell(options.start))


def _attempt_asked_for(options: Namespace) -> KnightAttempt | None:
    if not options.size and options.start is None and not options.closed and not options.holes:
        return None
    side = SMALLEST_SQUARE_LOOP if options.closed else FIRST_SPEC.rows
    size = size_from(options.size) if options.size else (side, side)
    return KnightAttempt(*_spec_and_start(options, size))


def prepare(options: Namespace) -> Opening:
    attempt = _attempt_asked_for(options)

    def opening(app: "App") -> "list[Scene]":
        from game.knight.ui.screens import opening

        any_start = options.start is None
        return opening(app, attempt, options.strategy, solve=options.solve, any_start=any_start)

    return opening


def solve(options: Namespace) -> int:
    spec, start = _spec_and_start(options, size_from(options.size))
    report = Report(KnightProblem(spec, start), options)

    def view() -> "View":
        from game.knight.ui.view import KnightView

        return KnightView(check_fits_on_screen(spec))

    report.film(view)
    return report.run(spec.numbered, lambda path: tour_picture(spec.numbered(path)))


def tour_picture(grid: list[list[int]]) -> str:
    width, margin = len(str(len(grid) * len(grid[0]))) + 1, len(str(len(grid)))
    lines = [
        " " * (margin + 2) + "".join(column_name(col).rjust(width) for col in range(len(grid[0])))
    ]
    for row, numbers in enumerate(grid, 1):
        lines.append(
            f"{row:>{margin}} |" + "".join(str(number or ".").rjust(width) for number in numbers)
        )
    return "\n".join(lines)
