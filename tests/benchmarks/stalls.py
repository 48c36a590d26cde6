"""Fresh boards, for stalls and wrong verdicts: python -m tests.benchmarks.stalls [--boards N]

Every solution is checked by the rules, and every board that is said to have none by CP-SAT.
"""

import argparse
import time
from collections import Counter
from random import Random

from ortools.sat.python import cp_model

from solvers.pauses import run_while
from solvers.rectangula.board import Board
from solvers.rectangula.questions import find_solution
from tests.benchmarks import cp_sat
from tests.benchmarks.families import FAMILIES
from tests.benchmarks.tools import row
from tests.checkers import solves

STALL_SECONDS = 5


def answer_in_time(grid):
    deadline, board = time.process_time() + STALL_SECONDS, Board.from_grid(grid)
    return run_while(
        lambda: time.process_time() < deadline, lambda: find_solution(board), "stalled"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("families", nargs="*", default=list(FAMILIES))
    options = parser.parse_args()
    for name in options.families:
        times, verdicts = [], Counter()
        for index in range(options.boards):
            grid = FAMILIES[name](Random(f"{options.seed} {index}"))
            began = time.process_time()
            answer = answer_in_time(grid)
            times.append((time.process_time() - began, index))
            if answer == "stalled":
                print(f"{name}: board {index} stalls", flush=True)
                verdicts[answer] += 1
            elif answer is not None:
                verdicts["solved" if solves(grid, answer) else f"WRONG {index}"] += 1
            else:
                says = {cp_model.INFEASIBLE: "none", cp_model.UNKNOWN: "none, unconfirmed"}
                verdicts[says.get(cp_sat.rectangula(grid, seconds=0.3), f"WRONG {index}")] += 1
        times.sort()
        (median, _), (worst, which) = times[len(times) // 2], times[-1]
        row(
            name,
            f"median {median * 1000:.1f} ms, worst {worst:.2f} s (board {which}), {dict(verdicts)}",
        )


if __name__ == "__main__":
    main()
