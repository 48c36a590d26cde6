"""The script that makes the knight's levels. Run it with: python -m assets.knight.make_levels

A player's stars are saved under each level's board, so do not change or remove a released level.
"""

import re
from itertools import islice, pairwise, product
from pathlib import Path
from random import Random

from solvers.cells import Cell
from solvers.knight.given_moves import tours_from
from solvers.knight.rules import Jump, TourSpec
from solvers.knight.solve import knightsTour

# One entry for each level: ROWSxCOLS:SQUARES, where SQUARES does not count the holes.
SIZES = """3x4:12 4x4:12 4x4:14 3x5:14 4x4:15 4x5:16 4x5:16 4x5:18 4x5:18 5x5:19
4x6:20 5x5:21 5x5:21 4x6:22 5x5:23 5x6:24 5x6:24 5x6:26 5x6:26 6x6:28
6x6:28 6x6:30 5x7:31 6x6:32 6x6:32 6x7:34 6x7:36 7x7:37 6x7:38 7x7:41"""
LONGEST_GAP = 9  # the maximum number of moves from one given number to the next


def make_shape(rows: int, cols: int, squares: int, rng: Random) -> tuple[TourSpec, list[Cell]]:
    """Return a random board with holes, and a tour of that board. Try symmetric holes first."""
    cells = list(product(range(rows), range(cols)))
    for tries in range(5000):
        holes: set[Cell] = set()
        while len(holes) < len(cells) - squares:
            row, col = rng.choice(cells)
            twin = (row, cols - 1 - col) if tries % 2 else (rows - 1 - row, cols - 1 - col)
            holes |= {(row, col), twin} if tries < 500 else {(row, col)}
        spec = TourSpec(rows, cols, holes=frozenset(holes))
        if spec.squares == squares:
            start = rng.choice(list(spec.all_squares()))
            if grid := knightsTour(rows, cols, start=start, holes=holes):
                return spec, sorted(spec.all_squares(), key=lambda at: grid[at[0]][at[1]])
    raise ValueError(f"no shape of {squares} squares was found")


def has_one_tour(spec: TourSpec) -> bool:
    tours = tours_from(spec, [spec.givens[0].square])
    return len(list(islice(tours, 2))) == 1


def make_puzzle(rows: int, cols: int, squares: int, rng: Random) -> TourSpec:
    """Return a board with a few given moves, which exactly one tour fits.

    Every move is given at first. Each is then removed, in random order, if the tour stays unique.
    """
    spec, tour = make_shape(rows, cols, squares, rng)
    spec = spec._replace(givens=tuple(Jump(*at, n) for n, at in enumerate(tour, 1)))
    for given in rng.sample(spec.givens[1:], squares - 1):
        fewer = spec._replace(givens=tuple(each for each in spec.givens if each != given))
        numbers = [each.number for each in fewer.givens] + [squares + 1]
        if max(b - a for a, b in pairwise(numbers)) <= LONGEST_GAP and has_one_tour(fewer):
            spec = fewer
    return spec


def main() -> None:
    rng = Random(1)
    lines = ["# Made by make_levels.py. # is a hole, and / ends a row.", "puzzles = ["]
    for size in SIZES.split():
        rows, cols, squares = map(int, re.split("[x:]", size))
        candidates = [make_puzzle(rows, cols, squares, rng) for _ in range(4)]
        spec = min(candidates, key=lambda candidate: len(candidate.givens))
        symbols = {given.square: str(given.number) for given in spec.givens}
        symbols |= dict.fromkeys(spec.holes, "#")
        text = " / ".join(
            " ".join(symbols.get((r, c), ".") for c in range(cols)) for r in range(rows)
        )
        lines.append(f'    "{text}",')
    Path(__file__).with_name("levels.toml").write_text("\n".join([*lines, "]\n"]), "utf-8")


if __name__ == "__main__":
    main()
