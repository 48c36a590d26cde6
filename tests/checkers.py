"""Judges and brute force, written from the rules and sharing no code with the product."""

from functools import cache
from itertools import pairwise, product

from hypothesis import strategies as st

from solvers.rectangula.questions import find_solution, has_another


def cells(rect):
    top, left, width, height = rect
    return set(product(range(top, top + height), range(left, left + width)))


def solves(grid, rects):
    values = {(r, c): value for r, line in enumerate(grid) for c, value in enumerate(line)}
    covered = [cell for rect in rects for cell in cells(rect)]
    clues = [value for value in values.values() if value]
    return (
        len(covered) == len(set(covered))
        and set(covered) <= set(values)
        and len(rects) == len(clues)
        and all([values[c] for c in cells(r) if values[c]] in ([r[2] * r[3]], ["?"]) for r in rects)
        and ("?" not in clues or len(covered) == len(values))
    )


def all_solutions(grid):
    rows, cols = len(grid), len(grid[0])
    clues = {(r, c): grid[r][c] for r, c in product(range(rows), range(cols)) if grid[r][c]}
    rects = [
        (top, left, width, height)
        for top, left in product(range(rows), range(cols))
        for width, height in product(range(1, cols - left + 1), range(1, rows - top + 1))
    ]
    partial = [((), set())]
    for cell, area in clues.items():
        fits = [r for r in rects if cells(r) & set(clues) == {cell} and area in ("?", r[2] * r[3])]
        partial = [
            ((*some, r), used | cells(r))
            for some, used in partial
            for r in fits
            if not used & cells(r)
        ]
    return [set(some) for some, _ in partial if solves(grid, some)]


def rectangles_left(grid, standing):
    """For each free cell that must be covered, how many legal rectangles could cover it."""
    rows, cols = len(grid), len(grid[0])
    free = set(product(range(rows), range(cols))).difference(*map(cells, standing))
    clues = [value for line in grid for value in line if value]
    has_spare = "?" not in clues and sum(clues) < rows * cols
    counts = {(r, c): 0 for r, c in free if grid[r][c] or not has_spare}
    largest = rows * cols if "?" in clues else max(clues)
    for top, left in free:
        for width, height in product(range(1, cols - left + 1), range(1, rows - top + 1)):
            inside = cells((top, left, width, height)) if width * height <= largest else set()
            held = [grid[r][c] for r, c in inside if grid[r][c]]
            if inside <= free and held in ([width * height], ["?"]):
                counts.update({cell: counts[cell] + 1 for cell in inside & counts.keys()})
    return counts


def tiled(rng, rows, cols, largest):
    """A solvable board, from a random tiling."""
    grid, free = [[0] * cols for _ in range(rows)], set(product(range(rows), range(cols)))
    for top, left in sorted(free):
        sizes = [(w, h) for w in range(1, largest + 1) for h in range(1, largest // w + 1)]
        fits = [rect for size in sizes if cells(rect := (top, left, *size)) <= free]
        if fits:
            rect = rng.choice(fits[1:] or fits)
            row, col = rng.choice(sorted(cells(rect)))
            grid[row][col] = rect[2] * rect[3]
            free -= cells(rect)
    return grid


@st.composite
def small_boards(draw):
    """Tilings with a few clues dropped, moved or hidden: solvable or not, covered or not."""
    rng = draw(st.randoms(use_true_random=True))
    rows, cols = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    grid = tiled(rng, rows, cols, 6)
    for _ in range(draw(st.integers(0, 3))):
        (r, c), (y, x) = ((rng.randrange(rows), rng.randrange(cols)) for _ in range(2))
        grid[r][c], grid[y][x] = rng.choice(
            [(grid[y][x], grid[r][c]), (0, grid[y][x]), ("?", grid[y][x])]
        )
    return grid


def is_tour(grid, start=None, closed=False):
    square = {number: (r, c) for r, line in enumerate(grid) for c, number in enumerate(line)}
    if sorted(square) != list(range(1, len(grid) * len(grid[0]) + 1)):
        return False
    path = [square[number] for number in sorted(square)] + [square[1]] * closed
    hops = (sorted((abs(a[0] - b[0]), abs(a[1] - b[1]))) for a, b in pairwise(path))
    return start in (None, square[1]) and all(hop == [1, 2] for hop in hops)


def can_finish(rows, cols, path, closed=False):
    """Brute force: can this path be carried on to a tour?"""

    def jump(a, b):
        return abs((a[0] - b[0]) * (a[1] - b[1])) == 2

    @cache
    def finishes(head, free):
        if not free:
            return not closed or jump(head, path[0])
        return any(finishes(square, free - {square}) for square in free if jump(head, square))

    return finishes(path[-1], frozenset(product(range(rows), range(cols))) - set(path))


@cache
def mover_wins(piles, most, misere):
    if not any(piles):
        return misere
    return any(
        not mover_wins((*piles[:i], pile - take, *piles[i + 1 :]), most, misere)
        for i, pile in enumerate(piles)
        for take in range(1, min(pile, most or pile) + 1)
    )


def replay(search, problem=None):
    """Run a search, and hold each undo to the latest placement. Return answer, stack and steps."""
    stack, steps = [], []

    def listen(step):
        steps.append(step)
        if step.placing:
            stack.append(step.move)
        else:
            assert stack.pop() == step.move
        if problem:
            assert problem.explain_reason(step.reason), "each step has its words"
            assert problem.log_line(step)

    return search(listener=listen), stack, steps


def luminance(colour):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(a, b):
    darker, lighter = sorted((luminance(a), luminance(b)))
    return (lighter + 0.05) / (darker + 0.05)


def count_solutions(board):
    """Up to two, by the project's own solver."""
    first = find_solution(board)
    return 0 if first is None else 1 + has_another(board, first)
