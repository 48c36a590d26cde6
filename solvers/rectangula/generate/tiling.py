"""The function that cuts a board into random rectangles, which are called *tiles*."""

from random import Random

from solvers.rectangula.board import Rect, cells_of


def cut_into_tiles(rows: int, cols: int, rng: Random) -> list[Rect]:
    """Return random tiles that cover the whole board. Every tile has at least two cells.

    Each new tile begins at the first cell, in reading order, that is not yet covered.
    """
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
        weights = [_weigh_tile(width, height, gap, below) for width, height in choices]
        tiles.append(Rect(row, col, *rng.choices(choices, weights)[0]))
        covered.update(cells_of(tiles[-1]))
    # The last rows get the small leftover tiles, so flip half of the boards upside down.
    if rng.random() < 0.5:
        return [tile._replace(row=rows - tile.row - tile.height) for tile in tiles]
    return tiles


def _weigh_tile(width: int, height: int, gap: int, below: int) -> float:
    """Return the weight of a tile in the random choice. A greater weight makes the tile likelier.

    The weight is greater for a tile that is nearly square, and for a tile that leaves no strip one
    cell wide. `gap` and `below` are the free width and the free height at the tile's corner.
    """
    squareness = min(width, height) / max(width, height)
    thin_strips = [gap - width, below - height].count(1)
    return squareness / (1 + 2 * thin_strips)
