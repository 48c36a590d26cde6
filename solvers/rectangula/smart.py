"""The smart search: forced moves first, and a lesson from every dead end.

alive    the fits that overlap nothing placed so far, and the placed ones
chosen   the placed fits
need     a set of fits of which every solution uses at least one: a clue's fits, or the fits
         over a cell that must be covered
lesson   a need that the search works out for itself, from a dead end

The search takes a need with few fits alive and tries each. A failed call returns a lesson with
no fit alive. If the latest rectangle killed none of that lesson's fits, it is not to blame, and
the search jumps back without trying the alternatives to it.
"""

from collections.abc import Sequence
from typing import TypeAlias

from solvers.rectangula.board import Board, Rect, cells_of
from solvers.rectangula.chooser import Chooser
from solvers.rectangula.floor import Floor
from solvers.rectangula.matching import share_out_cells
from solvers.rectangula.reasons import (
    Forced,
    ForcedFailed,
    Guess,
    NoneWorked,
    NoRoom,
    NotToBlame,
    Restart,
)
from solvers.rectangula.table import FitTable, members
from solvers.search import Place, Reason, Search, Task, Undo, luby

DEAD_ENDS_PER_TRY = 30

Outcome: TypeAlias = tuple[int, Reason]  # the lesson, and the reason to give for the undo

SOLVED: Outcome = (0, Reason())
RESTART: Outcome = (0, Restart())


def smart_search(
    board: Board, drawn: Sequence[Rect] = (), unlike: Sequence[Rect] = ()
) -> Search[list[Rect] | None]:
    """Find a solution that has the `drawn` rectangles, and is not the solution `unlike`."""
    if board.clue_total + board.unknowns > board.area:
        return None
    table = yield from FitTable.build(board, drawn)
    start = table.after_drawing(drawn)
    if start is None:
        return None
    search = SmartSearch(table, drawn)
    if unlike and (known := table.after_drawing(unlike)):
        search.chooser.demands.append(table.everything & ~known[1])
    solved = yield search.solve(*start)
    return search.placed if solved else None


class SmartSearch:
    def __init__(self, table: FitTable, drawn: Sequence[Rect]) -> None:
        self.table = table
        self.placed = list(drawn)
        self.floor = Floor(table.board)
        for rect in drawn:
            self.floor.toggle(rect)
        self.chooser = Chooser(table, self.floor)
        self.dead_ends_left = 0

    def solve(self, alive: int, chosen: int) -> Search[bool]:
        """Search under a budget, and start again with what was learned when it runs out."""
        # A large board meets many dead ends on a good descent, and has much to lay again.
        budget = DEAD_ENDS_PER_TRY + len(self.table.board.clues) ** 2 // 5000
        attempt = 1
        while True:
            self.dead_ends_left = budget * luby(attempt)
            outcome = yield self.extend(alive, chosen)
            if outcome is not RESTART:
                return outcome is SOLVED
            if attempt == 1 and not (yield from self.enough_room(alive)):
                return False
            attempt += 1

    def extend(self, alive: int, chosen: int) -> Search[Outcome]:
        """Place the remaining rectangles, or leave none placed and say why."""
        table, chooser = self.table, self.chooser
        picked = chooser.next_need(alive, chosen)
        if picked is None:
            return SOLVED
        need, spot = picked
        fits = need & alive
        if not fits:
            self.dead_ends_left -= 1
            return need, NoRoom(spot)

        guessing = fits.bit_count() > 1
        numbers = chooser.best_first(fits, alive) if guessing else [fits.bit_length() - 1]
        reason = Guess(spot, len(numbers)) if guessing else Forced(spot)
        lesson = need ^ fits
        for number in numbers:
            if guessing and self.dead_ends_left < 0:
                return RESTART
            rect, fit = table.rect(number), 1 << number
            rivals = table.overlapping(rect)
            self.placed.append(rect)
            self.floor.toggle(rect)
            yield Place(rect, reason)

            outcome: Outcome = yield self.extend(alive ^ (alive & rivals) | fit, chosen | fit)
            if outcome is SOLVED:
                return SOLVED

            cause, why = outcome
            self.placed.pop()
            self.floor.toggle(rect)
            chooser.took_back(number)
            yield Undo(rect, why)
            if outcome is RESTART:
                return RESTART
            if not cause & alive:
                return cause, NotToBlame()
            chooser.blame(number, cause if guessing else None)
            lesson |= cause & ~rivals
        return lesson, NoneWorked(spot) if guessing else ForcedFailed()

    def enough_room(self, alive: int) -> Task[bool]:
        """Count cells. Where a clue's share happens to be one of its fits, try that fit first."""
        holder = yield from share_out_cells(self.table, alive)
        if holder is None:
            return False
        for number in members(alive):
            clue = self.table.owner[number]
            if all(holder.get(cell) == clue for cell in cells_of(self.table.rects[number])):
                self.chooser.favourite[clue] = number
            yield None
        return True
