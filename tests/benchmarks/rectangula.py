"""The smart Rectangula search beside CP-SAT, family by family, and how its cost grows."""

import statistics
import tracemalloc
from functools import partial
from itertools import product
from random import Random

from game.playback.model.step_count import StepCount
from game.rectangula.content import load_levels
from solvers.rectangula.board import Board
from solvers.rectangula.hints.hinter import list_all_hints
from solvers.rectangula.hints.reasoning import grade_of
from solvers.rectangula.solve import search, solveRectangula
from solvers.search import Strategy
from tests.benchmarks import cp_sat
from tests.benchmarks.families import FAMILIES, dense
from tests.benchmarks.tools import boards, cpu_seconds, row


def compare(name, grids):
    # They take turns, so that a change in the machine's speed hits both alike. Each board is solved
    # only once, because a second try would find its rectangles in our cache.
    cp_sat.rectangula([[1]])  # the first call loads the library
    pairs = [
        [cpu_seconds(solve, grid) for solve in (solveRectangula, cp_sat.rectangula)]
        for grid in grids
    ]
    ours, theirs = zip(*pairs, strict=True)
    lost = len([mine for mine, other in pairs if mine > other])
    row(
        f"{name}, {len(grids)} boards",
        f"{sum(ours):.3f} s, worst {max(ours):.3f} s; CP-SAT {sum(theirs):.2f} s: "
        f"{sum(theirs) / sum(ours):.1f} times ours, and quicker on {lost}",
    )


def peak_bytes(call, grid):
    tracemalloc.start()
    call(grid)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def explain(grid):
    board = Board.from_grid(grid)
    return list_all_hints(board), grade_of(board)


def growth(name, call, sides, largest):
    rng = Random(1)
    small, large = [dense(rng, sides[0], largest) for _ in range(4)], dense(rng, sides[1], largest)
    short, long = (
        statistics.mean(cpu_seconds(call, grid) for grid in small),
        cpu_seconds(call, large),
    )
    memory = peak_bytes(call, large) / peak_bytes(call, small[0])
    row(
        f"{name}, areas up to {largest}: {sides[0]}, then {sides[1]}",
        f"{short:.2f} s, {long:.2f} s: {long / short:.0f} times, and {memory:.0f} times the memory",
    )


def fewest_first(name, grids):
    undos, times = [], []
    for grid in grids:
        count = StepCount(partial(search, Board.from_grid(grid), Strategy.FEWEST, ()))
        times.append(cpu_seconds(count.run_up_to, 10**6))
        assert count.answer
        undos.append(count.steps - count.placements)
    clean = f"{undos.count(0)} of {len(undos)} with no undo"
    row(f"Fewest first, {name}", f"{clean}, most {max(undos)}; worst {max(times):.2f} s")


def run(options):
    if options.boards:
        compare(options.boards.name, boards(options.boards))
        fewest_first(options.boards.name, boards(options.boards))
        return
    levels = (level.make().board for level in load_levels().levels if level.number)
    fewest_first("the levels", [board.to_grid() for board in levels])
    rng = Random(1)
    for name, make in FAMILIES.items():
        compare(name, [make(rng) for _ in range(40)])
    for side, largest in product((100, 200), (4, 8, 30)):
        compare(
            f"dense {side}, areas up to {largest}", [dense(rng, side, largest) for _ in range(2)]
        )
    for largest in (4, 8, 30):
        growth("Solve", solveRectangula, (63, 200), largest)
        growth("Explain", explain, (32, 100), largest)
