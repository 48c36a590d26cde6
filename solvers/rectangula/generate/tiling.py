"""New puzzles: cut the board into rectangles, then move clues until the grade is right.

Few random boards have one solution, so a board is repaired where reasoning gets stuck.
"""

from collections.abc import Generator
from random import Random

from solvers.rectangula.board import Board, Clue, Rect, cells_of
from solvers.rectangula.hints.reasoning import Grade, reasoner_for
from solvers.search import Task

MIN_SIDE, MAX_SIDE = 5, 30
MIN_HARD_SIDE = 7
REPAIRS_PER_TILING = 60
WHAT_IF_CLUES = 40  # with more clues unsettled than this, what if is slow and seldom enough


def check_request(rows: int, cols: int, grade: Grade) -> None:
    if min(rows, cols) < MIN_SIDE or max(rows, cols) > MAX_SIDE:
        raise ValueError(
            f"the limit for a new puzzle is {MIN_SIDE} to {MAX_SIDE} a side, not {rows} x {cols}"
        )
    if grade is Grade.HARD and rows * cols < MIN_HARD_SIDE**2:
        raise ValueError(
            f"{rows} x {cols} is too small for a hard puzzle: "
            f"that takes {MIN_HARD_SIDE} x {MIN_HARD_SIDE}, or as many cells"
        )


def generate(
    rows: int, cols: int, grade: Grade, rng: Random
) -> Generator[float | None, None, Board]:
    """Make a puzzle with one solution. As progress, yield the share of clues that is settled."""
    check_request(rows, cols, grade)
    while True:
        tiles = tiling(rows, cols, rng)
        tile_of = {_clue_in(tile, rng): tile for tile in tiles}
        for _ in range(REPAIRS_PER_TILING):
            board = Board(rows, cols, tuple(sorted(tile_of)))
            needed, stuck = yield from reason_through(board, grade)
            if not stuck and needed is grade:
                return board
            yield 1 - max(len(stuck), 1) / len(tiles)
            suspects = stuck or list(board.clues)  # too easy: stir the whole board
            for clue in rng.sample(suspects, 1 + len(suspects) // 4):
                tile = tile_of.pop(clue)
                tile_of[_clue_in(tile, rng)] = tile


def reason_through(board: Board, hardest: Grade) -> Task[tuple[Grade, list[Clue]]]:
    """The grade that reasoning went up to, and the clues that it left unsettled."""
    reasoner = yield from reasoner_for(board)
    for grade in Grade:
        if grade is not Grade.HARD or len(reasoner.unsettled()) <= WHAT_IF_CLUES:
            yield from reasoner.exhaust(grade)
        if grade is hardest or not reasoner.unsettled():
            break
    return grade, [board.clues[clue] for clue in sorted(reasoner.unsettled(), reverse=True)]


def _clue_in(tile: Rect, rng: Random) -> Clue:
    top, left, width, height = tile
    return Clue(top + rng.randrange(height), left + rng.randrange(width), tile.area)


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
