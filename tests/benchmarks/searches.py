"""The smart searches beside CP-SAT and the plain ones."""

import statistics
from itertools import islice
from random import Random

from solvers.knight.solve import knightsTour
from solvers.nim import solve as nim
from solvers.nim.rules import Rules
from solvers.rectangula.board import Board
from solvers.rectangula.solve import plain_search, solveRectangula
from solvers.search import Strategy, drive, finish
from tests.benchmarks import cp_sat
from tests.benchmarks.tools import boards, cpu_seconds, row

PLAIN_WORK = 30_000  # steps


def summary(times):
    median, worst = statistics.median(times) * 1000, max(times) * 1000
    return f"total {sum(times):.3f} s, median {median:.2f} ms, worst {worst:.1f} ms"


def plain_finishes(grid):
    return (
        next(islice(drive(plain_search(Board.from_grid(grid))), PLAIN_WORK, None), "end") == "end"
    )


def run(options):
    grids = boards(options)
    # Turn about, so that a change in the machine's speed hits both alike.
    pairs = [
        [cpu_seconds(solve, grid, repeats=3) for solve in (solveRectangula, cp_sat.rectangula)]
        for grid in grids
    ]
    ours, theirs = zip(*pairs, strict=True)
    row(f"Rectangula, smart, {len(grids)} boards", summary(ours))
    row("Rectangula, CP-SAT", f"{summary(theirs)}: {sum(theirs) / sum(ours):.1f} times ours")
    finished = []
    plain = [
        cpu_seconds(lambda grid: finished.append(plain_finishes(grid)), grid) for grid in grids
    ]
    row("Rectangula, plain", f"{summary(plain)}; stopped unfinished on {finished.count(False)}")

    sides = (12, 20, 30)
    smart = sum(cpu_seconds(knightsTour, side, side, closed=True, repeats=3) for side in sides)
    circuit = sum(cpu_seconds(cp_sat.closed_tour, side, repeats=3) for side in sides)
    row(
        "Closed tours 12, 20, 30",
        f"{smart * 1000:.1f} ms; CP-SAT {circuit:.2f} s: {circuit / smart:.0f} times ours",
    )
    rng, times = Random(1), []
    for _ in range(1000):
        rows, cols = rng.choice((3, 4, 5, 6, rng.randint(7, 100))), rng.randint(3, 100)
        start = rng.randrange(rows), rng.randrange(cols)
        times.append(cpu_seconds(knightsTour, rows, cols, start=start, closed=rng.random() < 0.4))
    row("1,000 random tours up to 100 x 100", summary(times))
    for side in (100, 300, 1000):
        seconds = cpu_seconds(knightsTour, side, side)
        row(f"Tour {side} x {side}", f"{seconds:.2f} s, {seconds / side**2 * 1e6:.1f} µs a square")

    for piles in ((18, 12, 8, 6, 4, 2), (9, 9, 8, 8, 8, 8), (15, 11, 9, 7, 5, 3)):
        variants = [
            Rules(most, misere) for most in (*range(1, 10), None) for misere in (False, True)
        ]
        worst = max(
            cpu_seconds(finish, drive(nim.search(piles, rules, Strategy.SMART)))
            for rules in variants
        )
        row(f"Nim {piles}, worst rules", f"{worst:.2f} s")
