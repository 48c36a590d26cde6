"""The searches of the knight's tour and of Nim."""

import statistics
from itertools import count, islice, product
from random import Random

from solvers.knight.existence import explain_no_tour
from solvers.knight.rules import TourSpec
from solvers.knight.solve import knightsTour, search
from solvers.nim import solve as nim
from solvers.nim.rules import Rules
from solvers.search import Strategy
from tests.benchmarks import cp_sat
from tests.benchmarks.tools import cpu_seconds, row


def summary(times):
    median, worst = statistics.median(times) * 1000, max(times) * 1000
    return f"total {sum(times):.3f} s, median {median:.2f} ms, worst {worst:.1f} ms"


def board_with_holes(rng):
    """Narrow more often than not, and sometimes nearly split by walls."""
    rows, cols = rng.choice((3, 4, 4, 4, 5, 5, 6, 7, 8, 12, 30)), rng.randint(10, 30)
    cells = list(product(range(rows), range(cols)))
    holes = set(
        rng.sample(cells, rng.randint(1, max(2, len(cells) // rng.choice((5, 8, 15, 30, 99)))))
    )
    for _ in range(rng.choice((0, 0, 1, 1, 2, 3))):
        axis, solid = rng.choice((1, 1, 0)), rng.choice((0.6, 0.8, 0.9))
        wall = rng.randrange((rows, cols)[axis])
        holes |= {cell for cell in cells if cell[axis] - wall in (0, 1) and rng.random() < solid}
    spec = TourSpec(rows, cols, rng.random() < 0.4, frozenset(holes))
    return spec, rng.choice((None, rng.choice(list(spec.all_squares()) or [None])))


def with_holes():
    rng = Random(3)
    boards = (board_with_holes(rng) for _ in count())
    unproved = islice(((spec, at) for spec, at in boards if not explain_no_tour(spec, at)), 2000)
    times = [cpu_seconds(search, spec, Strategy.SMART, start) for spec, start in unproved]
    row("2,000 boards with holes", summary(times))


def million(rows, cols, start=None, closed=False):
    spec = TourSpec(rows, cols, closed)
    writing = cpu_seconds(spec.number_squares, search(spec, Strategy.SMART, start), repeats=5)
    touring = cpu_seconds(knightsTour, rows, cols, start=start, closed=closed, repeats=5)
    name = f"{'Closed tour' if closed else 'Tour'} {rows} x {cols} from {start or 'a corner'}"
    row(name, f"{touring:.2f} s: {touring / writing:.1f} times writing its numbers")


def run(_):
    with_holes()
    million(1000, 1000)
    for width in range(3, 12):
        length = 10**6 // width
        million(width, length)
        million(length, width)
        million(width, length, start=(0, length // 4 * 2))
        if width != 4:
            million(width, length // 2 * 2, closed=True)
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

    for piles in ((18, 12, 8, 6, 4, 2), (9, 9, 8, 8, 8, 8), (15, 11, 9, 7, 5, 3)):
        variants = [
            Rules(most, misere) for most in (*range(1, 10), None) for misere in (False, True)
        ]
        worst = max(cpu_seconds(nim.search, piles, rules, Strategy.SMART) for rules in variants)
        row(f"Nim {piles}, worst rules", f"{worst:.2f} s")
