"""Families of random Rectangula boards. Each function takes a random source, and gives a board."""

from itertools import product, takewhile

from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade


def dense(rng, side, largest):
    """A board cut at random. It has a solution, and usually many."""
    grid, heights = [[0] * side for _ in range(side)], [0] * side  # of what is filled, by column
    for row, col in product(range(side), repeat=2):
        if heights[col] > row:
            continue
        gap = len(
            list(takewhile(lambda filled, row=row: filled <= row, heights[col : col + largest]))
        )
        sizes = [
            (w, h) for w in range(1, gap + 1) for h in range(1, min(side - row, largest // w) + 1)
        ]
        width, height = rng.choice(sizes[1:] or sizes)
        heights[col : col + width] = [row + height] * width
        grid[row + rng.randrange(height)][col + rng.randrange(width)] = width * height
    return grid


def some_clues_as(rng, grid, instead, share):
    return [[instead if cell and rng.random() < share else cell for cell in line] for line in grid]


def with_a_clue_moved(rng, grid):
    """Often it then has no solution, though its clues add up as before."""
    while True:
        row, col = rng.randrange(len(grid)), rng.randrange(len(grid) - 1)
        if bool(grid[row][col]) != bool(grid[row][col + 1]):
            grid[row][col], grid[row][col + 1] = grid[row][col + 1], grid[row][col]
            return grid


def generated(rng):
    side = rng.choice((10, 15, 20, 30))
    return generate(side, side, rng.choice(list(Grade)), rng).to_grid()


def hard(rng):
    """A tiling with a clue moved; or dominoes on one colour, with a few cells blocked."""
    side = rng.choice((12, 20, 30, 40))
    if rng.random() < 0.75:
        return with_a_clue_moved(rng, dense(rng, side, rng.choice((4, 6, 12))))
    grid = [[2 * ((row + col) % 2) for col in range(side)] for row in range(side)]
    for _ in range(rng.randint(0, 6)):
        grid[rng.randrange(side)][rng.randrange(side)] = 1
    return grid


def partly_covered(rng):
    grid = dense(rng, rng.choice((12, 20, 30)), rng.choice((4, 6, 12, 30)))
    grid = some_clues_as(rng, grid, 0, rng.choice((0.02, 0.05, 0.1, 0.3)))
    return with_a_clue_moved(rng, grid) if rng.random() < 0.5 else grid


def with_unknowns(rng):
    """A tiling with clues hidden, or a few clues strewn over an empty board."""
    side = rng.choice((12, 15, 20, 25))
    if rng.random() < 0.3:
        return some_clues_as(rng, dense(rng, side, rng.choice((8, 20))), "?", rng.uniform(0.1, 0.9))
    grid = [[0] * side for _ in range(side)]
    for _ in range(rng.randint(side**2 // 45, side**2 // 12)):
        grid[rng.randrange(side)][rng.randrange(side)] = rng.randint(2, 12)
    return some_clues_as(rng, grid, "?", rng.uniform(0.4, 0.9))


FAMILIES = {
    "generated": generated,
    "hard": hard,
    "partly covered": partly_covered,
    "with ?": with_unknowns,
    "dense, 30 to 60": lambda rng: dense(rng, rng.randint(30, 60), rng.choice((3, 4, 8, 30))),
}
