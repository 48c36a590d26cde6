"""Small random changes to a puzzle's clues and rectangles (*tiles*), which keep its symmetry."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from solvers.cells import Cell
from solvers.rectangula.board import Rect, cells_of, holds, overlap, spanning
from solvers.rectangula.generate.pairing import Pairing, Plan

MAX_RECUT_TILES = 4  # the maximum number of rectangles that `recut` replaces at a time
MAX_TILINGS = 12  # `recut` chooses from at most this many ways to cut new rectangles
MAX_TILE_AREA = 24  # the maximum area of a new rectangle, in cells


def move_clue(pairing: Pairing, plan: Plan, clue: Cell, rivals: Sequence[Rect] = ()) -> Plan | None:
    """Return `plan` with `clue` and the opposite clue moved inside their rectangles, or None.

    `rivals` are the rectangles of a second solution. To break that solution, the new cells must not
    be in the same `rivals` as the old cells.
    """
    partner = pairing.opposite(clue)

    def find_rivals(cell: Cell) -> list[Rect]:
        return [rect for rect in rivals if holds(rect, cell) or holds(rect, pairing.opposite(cell))]

    places = [
        place
        for place in pairing.find_places(plan[clue], plan[partner])
        if place != clue and (not rivals or find_rivals(place) != find_rivals(clue))
    ]
    if not places:
        return None
    place = pairing.rng.choice(places)
    others = {cell: tile for cell, tile in plan.items() if cell not in (clue, partner)}
    return others | {place: plan[clue], pairing.opposite(place): plan[partner]}


def recut(plan: Plan, clue: Cell, rng: Random) -> Plan | None:
    """Return `plan` with a few rectangles around `clue` cut in a different way, or None.

    No clue moves, but at least one clue gets a different number.
    """
    group = [clue]
    while len(group) < MAX_RECUT_TILES:
        beside = [
            c for c in plan if c not in group and any(_is_beside(plan[c], plan[g]) for g in group)
        ]
        if not beside:
            break
        group.append(rng.choice(beside))
    region = frozenset(cell for each in group for cell in cells_of(plan[each]))
    ways = [
        way
        for way in islice(_find_tilings(region, group), MAX_TILINGS)
        if any(tile.area != plan[cell].area for cell, tile in way.items())
    ]
    return plan | rng.choice(ways) if ways else None


def _is_beside(a: Rect, b: Rect) -> bool:
    """Return whether two tiles share part of a side."""
    row, col, width, height = a
    wider, taller = Rect(row, col - 1, width + 2, height), Rect(row - 1, col, width, height + 2)
    return overlap(wider, b) or overlap(taller, b)


def _find_tilings(region: frozenset[Cell], clues: list[Cell]) -> Iterator[Plan]:
    """Yield each way to cut `region` into rectangles that contain one clue each."""
    if len(clues) == 1:
        tile = spanning(*region)
        if 1 < tile.area == len(region) <= MAX_TILE_AREA:
            yield {clues[0]: tile}
        return
    for clue, tile in _find_tiles(min(region), region, clues):
        others = [other for other in clues if other != clue]
        for rest in _find_tilings(region.difference(cells_of(tile)), others):
            yield rest | {clue: tile}


def _find_tiles(
    corner: Cell, region: frozenset[Cell], clues: list[Cell]
) -> Iterator[tuple[Cell, Rect]]:
    """Yield (clue, tile) for each tile in `region` that has top left cell `corner` and one clue."""
    top, left = corner
    widest, bottom = MAX_TILE_AREA, top
    while (bottom, left) in region:
        widest = next((n for n in range(widest) if (bottom, left + n) not in region), widest)
        bottom += 1
        in_rows = sorted((col, row) for row, col in clues if row < bottom and col >= left)
        if in_rows:
            (col, row), *further = in_rows
            end = min(left + widest, further[0][0]) if further else left + widest
            for width in range(col + 1 - left, end + 1 - left):
                if 1 < width * (bottom - top) <= MAX_TILE_AREA:
                    yield (row, col), Rect(top, left, width, bottom - top)
