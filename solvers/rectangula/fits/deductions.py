"""Two simple rules that remove impossible rectangles. The hints and the smart search use them.

A *fit* is a rectangle that a clue could have. Each rule looks at one part of the board (a `Zone`),
and only near the `changed` fits, which have just been found to be impossible.
"""

from typing import NamedTuple

from solvers.rectangula.board import Spot
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitSet
from solvers.rectangula.fits.zone import Zone, highest


class Deduction(NamedTuple):
    """One use of a rule: `spot` needs a rectangle in `left`, so those in `kills` are impossible."""

    clue: int
    spot: Spot  # the clue or the cell that needs a rectangle
    need: FitSet  # all the rectangles that could cover `spot` at the start
    left: FitSet  # the rectangles in `need` that are still possible; empty at a dead end
    kills: FitSet


def apply_shared_cells(options: Options, zone: Zone, changed: int) -> list[Deduction]:
    """Apply this rule: if all of a clue's rectangles cover a cell, no other clue may cover it."""
    table, index, found = options.table, zone.index, []
    alive = options.alive[index]
    for clue in zone.clues_with(changed, options.placed[index]):
        own, spot = table.of_clue[clue], table.board.clues[clue]
        left = own & alive
        if not left:
            return [Deduction(clue, spot, {index: own}, {}, {})]
        core = _, _, width, height = zone.core_around(spot.row, spot.col, left)
        if width == height == 1:
            continue
        kills = {}
        for near in table.zones_under(core):
            own_there = own if near is zone else near.covering(spot.cell)
            if rivals := near.overlapping(core) & options.alive[near.index] & ~own_there:
                kills[near.index] = rivals
        if kills:
            found.append(Deduction(clue, spot, {index: own}, {index: left}, kills))
    return found


def apply_only_reach(options: Options, zone: Zone, changed: int) -> list[Deduction]:
    """Apply this rule: if only one clue can reach a cell, its rectangle must cover that cell.

    The rule is true only on a board that must be fully covered.
    """
    table, index, found = options.table, zone.index, []
    alive, placed = options.alive[index], options.placed[index]
    for cell, covering in zone.cells_under(changed):
        if covering & placed:
            continue
        left = covering & alive
        if not left:
            return [Deduction(-1, cell, {index: covering}, {}, {})]
        clue = zone.owner[highest(left)]
        home, own = table.home[clue], table.of_clue[clue]
        own_here = own if home is zone else zone.covering(table.board.clues[clue].cell)
        if left & own_here != left:
            continue
        if elsewhere := own & options.alive[home.index] & ~home.covering(cell):
            kills = {home.index: elsewhere}
            found.append(Deduction(clue, cell, {index: covering}, {index: left}, kills))
    return found
