"""The two simple rules by which fits are ruled out. Hints teach them, and the search uses them.

Each looks at one zone, and only where the `changed` fits have died.
"""

from typing import NamedTuple

from solvers.rectangula.board import Spot
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitSet
from solvers.rectangula.fits.zone import Zone, highest


class Deduction(NamedTuple):
    """One use of a rule: a need has so few fits left that others are in their way."""

    clue: int
    spot: Spot  # the clue or the cell whose need it is
    need: FitSet
    left: FitSet  # of the need. If there are none, this is a dead end
    kills: FitSet


def shared_cells(options: Options, zone: Zone, changed: int) -> list[Deduction]:
    """Cells that lie in all of a clue's fits are closed to other clues."""
    table, index, found = options.table, zone.index, []
    alive = options.alive[index]
    for clue in zone.clues_with(changed, options.placed[index]):
        own, spot = table.of_clue[clue], table.board.clues[clue]
        left = own & alive
        if not left:
            return [Deduction(clue, spot, {index: own}, {}, {})]
        core = _, _, width, height = zone.core_round(spot.row, spot.col, left)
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


def only_reach(options: Options, zone: Zone, changed: int) -> list[Deduction]:
    """On a board that must be covered, a cell that only one clue can reach is that clue's."""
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
