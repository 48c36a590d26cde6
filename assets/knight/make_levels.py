"""Makes the knight's puzzles: python -m assets.knight.make_levels

Stars are kept by puzzle, so one that has been released should stay on the path.
"""

import re
from itertools import islice, pairwise, product
from pathlib import Path
from random import Random

from solvers.cells import Cell
from solvers.knight.given_moves import tours_from
from solvers.knight.rules import Jump, TourSpec
from solvers.knight.solve import knightsTour

# The board that each is cut from, and its squares.
SIZES = """3x4:12 4x4:12 4x4:14 3x5:14 4x4:15 4x5:16 4x5:16 4x5:18 4x5:18 5x5:19
4x6:20 5x5:21 5x5:21 4x6:22 5x5:23 5x6:24 5x6:24 5x6:26 5x6:26 6x6:28
6x6:28 6x6:30 5x7:31 6x6:32 6x6:32 6x7:34 6x7:36 7x7:37 6x7:38 7x7:41"""
LONGEST_GAP = 9  # moves between givens


def toured_shape(rows: int, cols: int, squares: int, rng: Random) -> tuple[TourSpec, list[Cell]]:
    """Its holes are symmetric, where their count allows."""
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


def is_unique(spec: TourSpec) -> bool:
    tours = tours_from(spec, [spec.givens[0].square])
    return len(list(islice(tours, 2))) == 1


def puzzle(rows: int, cols: int, squares: int, rng: Random) -> TourSpec:
    """Every move is given at first. They are taken away for as long as one tour is left."""
    spec, tour = toured_shape(rows, cols, squares, rng)
    spec = spec._replace(givens=tuple(Jump(*at, n) for n, at in enumerate(tour, 1)))
    for given in rng.sample(spec.givens[1:], squares - 1):
        fewer = spec._replace(givens=tuple(each for each in spec.givens if each != given))
        numbers = [each.number for each in fewer.givens] + [squares + 1]
        if max(b - a for a, b in pairwise(numbers)) <= LONGEST_GAP and is_unique(fewer):
            spec = fewer
    return spec


def main() -> None:
    rng, lines = (
        Random(1),
        ["# Made by make_levels.py. # is a hole, and / ends a row.", "puzzles = ["],
    )
    for size in SIZES.split():
        rows, cols, squares = map(int, re.split("[x:]", size))
        spec = min(
            (puzzle(rows, cols, squares, rng) for _ in range(4)), key=lambda q: len(q.givens)
        )
        signs = {given.square: str(given.number) for given in spec.givens} | dict.fromkeys(
            spec.holes, "#"
        )
        text = " / ".join(
            " ".join(signs.get((r, c), ".") for c in range(cols)) for r in range(rows)
        )
        lines.append(f'    "{text}",')
    Path(__file__).with_name("levels.toml").write_text("\n".join([*lines, "]\n"]), "utf-8")


if __name__ == "__main__":
    main()
