"""Rectangula's terminal commands, which play, solve, explain, make, convert and print puzzles."""

import json
import sys
from argparse import BooleanOptionalAction, Namespace
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from game.engine.command_line import (
    CommandLine,
    Opening,
    add_force_flag,
    add_size,
    parse_integer,
    parse_size,
)
from game.engine.model.marks import spell_out_marks
from game.engine.model.words import count
from game.engine.progress import run_with_progress
from game.engine.storage.files import check_output, write_output
from game.playback.commands import add_solver_flags, add_window_flags
from game.playback.report import Report
from game.rectangula.formats import Format, write_puzzle, write_puzzles
from game.rectangula.formats.drawing import draw_as_text
from game.rectangula.if_quick import has_another_if_quick
from game.rectangula.inputs import add_puzzle_argument, read_board, read_boards
from game.rectangula.model.attempt import check_fits_on_screen
from game.rectangula.model.mistakes import NO_SOLUTION
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.model.wording import describe_answer, describe_link
from solvers.arguments import check_integer
from solvers.rectangula.board import Board, Rect
from solvers.rectangula.generate import generator
from solvers.rectangula.hints.hinter import Argument, list_all_hints
from solvers.rectangula.hints.reasoning import Grade, Rule, grade_of

if TYPE_CHECKING:
    from game.engine.ui.app import App
    from game.engine.ui.scene import Scene
    from game.playback.ui.view import View

FORMATS = tuple(form.value for form in Format)


def add_commands(command_line: CommandLine) -> None:
    parser = command_line.add_window("rectangula", "open Rectangula", prepare, "shikaku")
    add_puzzle_argument(parser, optional=True)
    add_window_flags(parser, RectangulaProblem.methods)

    parser = command_line.add_solver("rectangula", "solve Rectangula", solve, "shikaku")
    add_puzzle_argument(parser)
    add_solver_flags(parser, RectangulaProblem.methods)

    parser = command_line.add_tool(
        "explain", "print the hints that solve a Rectangula puzzle", explain
    )
    add_puzzle_argument(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")

    parser = command_line.add_tool("generate", "make new Rectangula puzzles", generate)
    add_size(parser)
    parser.add_argument(
        "--difficulty", choices=("easy", "medium", "hard"), default="medium", help="default: medium"
    )
    parser.add_argument(
        "--seed", metavar="N", type=parse_integer, help="the same N gives the same puzzles"
    )
    parser.add_argument(
        "--count", metavar="N", type=parse_integer, default=1, help="how many to make"
    )
    parser.add_argument("--to", choices=FORMATS, default="grid", help="the format (default: grid)")
    parser.add_argument(
        "--symmetric",
        action=BooleanOptionalAction,
        default=True,
        help="place the clues with 180-degree symmetry (the default), or anywhere",
    )

    parser = command_line.add_tool(
        "convert", "write a Rectangula puzzle in another format", convert
    )
    add_puzzle_argument(parser)
    parser.add_argument("--to", choices=FORMATS, required=True, help="the format to write")

    parser = command_line.add_tool("print", "put Rectangula puzzles in a PDF", print_sheet)
    add_puzzle_argument(parser)
    parser.add_argument(
        "-o", dest="output", metavar="OUT.pdf", type=Path, required=True, help="the file to write"
    )
    add_force_flag(parser)
    parser.add_argument("--answers", action="store_true", help="add the answers at the end")
    parser.add_argument(
        "--per-page", metavar="N", type=parse_integer, help="puzzles on a page, 1 to 12"
    )
    parser.add_argument("--paper", choices=("a4", "letter"), default="a4", help="default: a4")


def prepare(options: Namespace) -> Opening:
    """Read the puzzles in the arguments, and return a function that makes the first scenes."""
    boards = read_boards(options)
    if len(boards) == 1:
        check_fits_on_screen(boards[0])

    def opening(app: "App") -> "list[Scene]":
        from game.rectangula.ui.screens import make_first_scenes

        return make_first_scenes(app, boards, options.strategy, solve=options.solve)

    return opening


def solve(options: Namespace) -> int:
    board = read_board(options)
    report = Report(RectangulaProblem(board), options)

    def make_view() -> "View":
        from game.rectangula.ui.view import RectangulaView

        return RectangulaView(check_fits_on_screen(board))

    report.film(make_view)
    return report.run(list, partial(draw_as_text, board), partial(_describe_other_solutions, board))


def _describe_other_solutions(board: Board, known: list[Rect]) -> str:
    """Return a sentence on whether `known` is the only solution, or "" if checking is too slow."""
    found = has_another_if_quick(board, known)
    if found is None:
        return ""
    return "The board has other solutions too." if found else "It is the only solution."


def explain(options: Namespace) -> int:
    board = read_board(options)
    hints = run_with_progress(partial(list_all_hints, board), lambda: "reasoning")
    is_reasoned = hints is not None and all(hint.rule is not Rule.REVEAL for hint in hints)
    grade = run_with_progress(partial(grade_of, board), lambda: "grading") if is_reasoned else None
    if options.json:
        records = [record for hint in hints or () for record in _make_records(hint)]
        print(json.dumps({"difficulty": grade, "hints": records}))
    elif hints is None:
        print(*NO_SOLUTION)
    else:
        for number, hint in enumerate(hints, 1):
            print(f"{number}. {hint.rule.capitalize()}")
            for line in chain.from_iterable(_describe_hint(hint)):
                print(f"   {line}")
        print(draw_as_text(board, [hint.rect for hint in hints]))
        print(f"Difficulty: {grade or 'none, since reasoning alone does not solve it'}")
    return 1 if hints is None else 0


def _describe_hint(hint: Argument) -> list[list[str]]:
    """Return a list of sentences for each deduction in the hint. Testing a guess counts as one."""
    by_link = [*map(describe_link, hint.links[:-1]), [describe_answer(hint.links)]]
    return [list(map(spell_out_marks, sentences)) for sentences in by_link]


def _make_records(hint: Argument) -> list[dict[str, object]]:
    """Return a JSON record for each deduction in the hint. Only the last has a rectangle."""
    records: list[dict[str, object]] = [
        {"rule": link.rule, "text": " ".join(sentences), "rectangle": None}
        for link, sentences in zip(hint.links, _describe_hint(hint), strict=True)
    ]
    records[-1]["rectangle"] = hint.rect
    return records


def generate(options: Namespace) -> int:
    rng, form = Random(options.seed), Format(options.to)
    request = *parse_size(options.size), Grade(options.difficulty), rng
    make = partial(generator.generate, *request, symmetric=options.symmetric)
    for index in range(check_integer(options.count, "--count", least=1)):
        board = run_with_progress(make, lambda: "making a puzzle")
        if form is Format.GRID and index > 0:
            print()
        print(write_puzzle(board, form), flush=True)
    return 0


def print_sheet(options: Namespace) -> int:
    from game.rectangula.worksheet import make_worksheet  # the PDF library is slow to import

    boards, path = read_boards(options), options.output
    if path.suffix.lower() != ".pdf":
        raise ValueError(f"the sheet is a PDF, so its name must end in .pdf, not {path.name}")
    check_output(path, force=options.force)
    task = partial(
        make_worksheet,
        boards,
        answers=options.answers,
        per_page=options.per_page,
        paper=options.paper,
    )
    sheet = run_with_progress(task, lambda: "grading")
    write_output(path, sheet.pdf, force=options.force)
    if sheet.warning:
        print(f"oopy: {sheet.warning}", file=sys.stderr)
    print(f"Wrote {count(len(boards), 'puzzle')} to {path}.")
    return 0


def convert(options: Namespace) -> int:
    print(write_puzzles(read_boards(options), Format(options.to)))
    return 0
