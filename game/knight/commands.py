"""The `oopy knight` and `oopy solve knight` commands."""

import re
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from game.engine.command_line import CommandLine, Opening, add_size, parse_size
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

DEFAULT_CLOSED_SIDE = 6  # 6 x 6 is the smallest square board on which a tour can be a loop


def add_commands(command_line: CommandLine) -> None:
    parser = command_line.add_window("knight", "open the knight's tour", prepare)
    _add_board_arguments(parser, optional=True)
    add_window_flags(parser, KnightProblem.methods)

    parser = command_line.add_solver("knight", "solve the knight's tour", solve)
    _add_board_arguments(parser)
    add_solver_flags(parser, KnightProblem.methods)


def _add_board_arguments(parser: ArgumentParser, *, optional: bool = False) -> None:
    add_size(parser, optional=optional)
    parser.add_argument("--start", metavar="ROW,COL", help="counted from 0, or a name such as C2")
    parser.add_argument("--holes", metavar="A1,C3", default="", help="squares to leave out")
    parser.add_argument("--closed", action="store_true", help="end a jump away from the start")


def _parse_board(options: Namespace, size: tuple[int, int]) -> tuple[TourSpec, Cell | None]:
    names = options.holes.replace(",", " ").split()
    for name in names:
        if not re.fullmatch("[A-Za-z]+[0-9]+", name):
            raise ValueError(f"--holes takes names of squares, such as A1,C3, not {name!r}")
    spec = TourSpec.from_arguments(*size, options.closed, list(map(parse_cell, names)))
    return spec, None if options.start is None else spec.check_start(parse_cell(options.start))


def _parse_attempt(options: Namespace) -> KnightAttempt | None:
    """Return a new game on the board that the options describe, or None if they describe none."""
    if not options.size and options.start is None and not options.closed and not options.holes:
        return None
    side = DEFAULT_CLOSED_SIDE if options.closed else FIRST_SPEC.rows
    size = parse_size(options.size) if options.size else (side, side)
    return KnightAttempt(*_parse_board(options, size))


def prepare(options: Namespace) -> Opening:
    """Check the options of `oopy knight`, and return a function that makes the first scenes."""
    attempt = _parse_attempt(options)

    def open_scenes(app: "App") -> "list[Scene]":
        from game.knight.ui.screens import make_scenes

        any_start = options.start is None
        return make_scenes(app, attempt, options.strategy, solve=options.solve, any_start=any_start)

    return open_scenes


def solve(options: Namespace) -> int:
    """Run `oopy solve knight`, and return the exit code."""
    spec, start = _parse_board(options, parse_size(options.size))
    report = Report(KnightProblem(spec, start), options)

    def make_view() -> "View":
        from game.knight.ui.view import KnightView

        return KnightView(check_fits_on_screen(spec))

    report.film(make_view)
    return report.run(spec.number_squares, lambda path: _format_tour(spec.number_squares(path)))


def _format_tour(grid: list[list[int]]) -> str:
    """Format a grid of move numbers as text, with column letters and row numbers."""
    rows, cols = len(grid), len(grid[0])
    width, margin = len(str(rows * cols)) + 1, len(str(rows))
    header = "".join(column_name(col).rjust(width) for col in range(cols))
    lines = [" " * (margin + 2) + header]
    for row, numbers in enumerate(grid, 1):
        cells = "".join(str(number or ".").rjust(width) for number in numbers)
        lines.append(f"{row:>{margin}} |{cells}")
    return "\n".join(lines)
