"""The commands that need no display."""

import json
from argparse import Namespace
from random import Random

from game.engine.progress import with_progress
from game.player.report import solve
from game.rectangula.model.advice import NO_SOLUTION, points_of
from game.rectangula.picture import rectangles_picture
from game.shell.inputs import board_from
from solvers.arguments import whole_number
from solvers.rectangula import generator
from solvers.rectangula.formats import Format, write_puzzle
from solvers.rectangula.hints import Hint, all_hints
from solvers.rectangula.reasoning import Grade, grade_of


def run(options: Namespace) -> int:
    commands = {"solve": solve, "explain": explain, "generate": generate, "convert": convert}
    return commands[options.command](options)


def explain(options: Namespace) -> int:
    board = board_from(options.puzzle)
    hints = with_progress(all_hints(board), lambda: "reasoning")
    grade = None if hints is None else with_progress(grade_of(board), lambda: "grading")
    if options.json:
        records = [record for hint in hints or () for record in _records(hint)]
        print(json.dumps({"difficulty": grade, "hints": records}))
    elif hints is None:
        print(*NO_SOLUTION)
    else:
        for number, hint in enumerate(hints, 1):
            print(f"{number}. {hint.rule.capitalize()}")
            for point in points_of(hint):
                print(f"   {point.text}")
        print(rectangles_picture(board, [hint.rect for hint in hints]))
        print(f"Difficulty: {grade or 'none, since reasoning alone does not settle it'}")
    return 1 if hints is None else 0


def _records(hint: Hint) -> list[dict[str, object]]:
    """One record for each link. A what-if is one link, however many sentences it takes."""
    texts = iter([point.text for point in points_of(hint)])
    records: list[dict[str, object]] = []
    for link in hint.links:
        text = " ".join(next(texts) for _ in range(link.length))
        records.append({"rule": link.rule, "text": text, "rectangle": None})
    records[-1]["rectangle"] = hint.rect
    return records


def generate(options: Namespace) -> int:
    rng, form = Random(options.seed), Format(options.to)
    for index in range(whole_number(options.count, "--count", least=1)):
        task = generator.generate(options.rows, options.cols, Grade(options.difficulty), rng)
        board = with_progress(task, lambda: "making a puzzle")
        print("\n" * (form is Format.GRID and index > 0) + write_puzzle(board, form), flush=True)
    return 0


def convert(options: Namespace) -> int:
    print(write_puzzle(board_from(options.puzzle), Format(options.to)))
    return 0
