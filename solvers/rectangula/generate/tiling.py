"""Cutting a board into random rectangles, which are called *tiles* until they have their clues."""

from random import Random

from solvers.rectangula.board import Rect, cells_of


def tiling(rows: int, cols: int, rng: Random) -> list[Rect]:
    """Fill the first free cell again and again, never leaving a single cell over."""
    largest = min(24, round((rows * cols) ** 0.5 * 0.7) + 5)
    covered: set[tuple[int, int]] = set()
    tiles: list[Rect] = []
    for row, col in cells_of((0, 0, cols, rows)):
        if (row, col) in covered:
            continue
        gap = next(n for n in range(cols + 1) if col + n == cols or (row, col + n) in covered)
        below = rows - row
        choices = [
            (width, height)
            for width in range(1, gap + 1)
            for height in range(1, min(below, largest // width) + 1)
            if width * height > 1
            and (width, below - height) != (1, 1)
            and (below, gap - width) != (1, 1)
        ]
        weights = [_appeal(width, height, gap, below) for width, height in choices]
        tiles.append(Rect(row, col, *rng.choices(choices, weights)[0]))
        covered.update(cells_of(tiles[-1]))
    if rng.random() < 0.5:  # the last rows get the offcuts, so do not always leave them below
        return [tile._replace(row=rows - tile.row - tile.height) for tile in tiles]
    return tiles


def _appeal(width: int, height: int, gap: int, below: int) -> float:
    """Blocks are likelier than long strips, and so is whatever leaves no sliver."""
    squareness = min(width, height) / max(width, height)
    slivers = [gap - width, below - height].count(1)
    return squareness / (1 + 2 * slivers)
