"""Hints and new puzzles."""

import statistics
from random import Random

from game.rectangula.model.advice import advise
from game.rectangula.model.attempt import RectangulaAttempt
from solvers.rectangula.board import Board
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade, grade_of
from tests.benchmarks.rectangula import explain
from tests.benchmarks.tools import boards, cpu_seconds, row


def hint_times(board):
    attempt = RectangulaAttempt(board)
    while not attempt.finished:
        yield cpu_seconds(lambda: attempt.replay(advise(board, attempt.position).change))


def page_counts(board):
    attempt = RectangulaAttempt(board)
    while not attempt.finished:
        hint = advise(board, attempt.position)
        attempt.replay(hint.change)
        yield len(hint.reasons)


def on_these(grids):
    every = [Board.from_grid(grid) for grid in grids]
    worst = max(cpu_seconds(explain, grid) for grid in grids)
    row("The slowest explain", f"{worst:.2f} s")
    row("The slowest hint", f"{max(max(hint_times(board)) for board in every) * 1000:.0f} ms")
    hard = [board for board in every if grade_of(board) is Grade.HARD]
    pages = sorted(count for board in hard for count in page_counts(board))
    row(
        f"Pages of a reason, over the {len(pages):,} hints of {len(hard)} hard boards",
        f"median {statistics.median(pages)}, 95% within {pages[len(pages) * 95 // 100]}, "
        f"most {pages[-1]}",
    )


def run(options):
    if options.boards:
        on_these(boards(options.boards))
        return
    rng = Random(1)
    times = [time for _ in range(20) for time in hint_times(generate(20, 20, Grade.HARD, rng))]
    row(
        "A hint on 20 hard boards of 20 x 20",
        f"median {statistics.median(times) * 1000:.1f} ms, worst {max(times) * 1000:.0f} ms",
    )
    for side in (10, 20, 30):
        for grade in Grade:
            times = [cpu_seconds(generate, side, side, grade, rng) for _ in range(21)]
            row(
                f"A new {side} x {side}, {grade}",
                f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s",
            )
