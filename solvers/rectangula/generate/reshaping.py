"""Small changes to a plan, after which its clues' places are still symmetric."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from solvers.cells import Cell
from solvers.rectangula.board import Rect, cells_of, holds, overlap, spanning
from solvers.rectangula.generate.pairing import Pairing, Plan

MOST_RECUT = 4  # tiles at a time
MOST_WAYS = 12
LARGEST_TILE = 24


def moved(pairing: Pairing, plan: Plan, clue: Cell, rivals: Sequence[Rect] = ()) -> Plan | None:
    """With a clue and its partner elsewhere in their tiles, and not in the same `rivals`."""
    partner = pairing.opposite(clue)

    def rivals_at(cell: Cell) -> list[Rect]:
        return [rect for rect in rivals if holds(rect, cell) or holds(rect, pairing.opposite(cell))]

    places = [
        place
        for place in pairing.places(plan[clue], plan[partner])
        if place != clue and (not rivals or rivals_at(place) != rivals_at(clue))
    ]
    if not places:
        return None
    place = pairing.rng.choice(places)
    others = {cell: tile for cell, tile in plan.items() if cell not in (clue, partner)}
    return others | {place: plan[clue], pairing.opposite(place): plan[partner]}


def recut(plan: Plan, clue: Cell, rng: Random) -> Plan | None:
    """With other tiles, and so other numbers, round a clue. No clue moves."""
    group = [clue]
    while len(group) < MOST_RECUT:
        beside = [
            c for c in plan if c not in group and any(_touch(plan[c], plan[g]) for g in group)
        ]
        if not beside:
            break
        group.append(rng.choice(beside))
    floor = frozenset(cell for each in group for cell in cells_of(plan[each]))
    ways = [
        way
        for way in islice(_cuttings(floor, group), MOST_WAYS)
        if any(tile.area != plan[cell].area for cell, tile in way.items())
    ]
    return plan | rng.choice(ways) if ways else None


def _touch(a: Rect, b: Rect) -> bool:
    row, col, width, height = a
    wider, taller = Rect(row, col - 1, width + 2, height), Rect(row - 1, col, width, height + 2)
    return overlap(wider, b) or overlap(taller, b)


def _cuttings(floor: frozenset[Cell], clues: list[Cell]) -> Iterator[Plan]:
    """Each way to cut the floor into tiles with one clue each."""
    if len(clues) == 1:
        tile = spanning(*floor)
        if 1 < tile.area == len(floor) <= LARGEST_TILE:
            yield {clues[0]: tile}
        return
    for clue, tile in _tiles_from(min(floor), floor, clues):
        others = [other for other in clues if other != clue]
        for rest in _cuttings(floor.difference(cells_of(tile)), others):
            yield rest | {clue: tile}


def _tiles_from(
    corner: Cell, floor: frozenset[Cell], clues: list[Cell]
) -> Iterator[tuple[Cell, Rect]]:
    """Those on the floor that have this top left cell, and one clue."""
    top, left = corner
    widest, bottom = LARGEST_TILE, top
    while (bottom, left) in floor:
        widest = next((n for n in range(widest) if (bottom, left + n) not in floor), widest)
        bottom += 1
        in_rows = sorted((col, row) for row, col in clues if row < bottom and col >= left)
        if in_rows:
            (col, row), *further = in_rows
            end = min(left + widest, further[0][0]) if further else left + widest
            for width in range(col + 1 - left, end + 1 - left):
                if 1 < width * (bottom - top) <= LARGEST_TILE:
                    yield (row, col), Rect(top, left, width, bottom - top)
