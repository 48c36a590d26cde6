"""The smart search: it makes forced moves first, and learns from every dead end.

A *fit* is a rectangle that a clue could have. A *conflict* is a set of fits, learned from a dead
end, of which every solution uses one. `fits/options.py` explains the other words.

Each call of `extend` makes the forced moves, and then guesses. At a dead end, all the fits of some
clue or cell are impossible, and they are the first conflict. The search then undoes its moves. If a
forced move had removed fits of the conflict, they are replaced by the fits whose removal forced
that move. In the end, only guesses have removed the conflict's fits. If the latest guess removed
none of them, that guess is not the cause, so the search undoes it and tries no other in its place.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from solvers.pauses import allow_pause
from solvers.rectangula.board import Board, Bounds, Rect, cells_of
from solvers.rectangula.fits.options import Need, Options, all_fits_of
from solvers.rectangula.fits.table import FitSet, FitTable
from solvers.rectangula.smart.chooser import Chooser
from solvers.rectangula.smart.matching import share_out_cells
from solvers.rectangula.smart.propagator import Propagator
from solvers.rectangula.steps import (
    About,
    Forced,
    Guess,
    LedThere,
    NoRoom,
    NotToBlame,
    TooFewCells,
    TooManyDeadEnds,
)
from solvers.search import Listener, Place, Reason, Undo, ignore_step, luby, raise_recursion_limit

PATIENCE = 30  # after this many dead ends with no progress, the search undoes many moves
# The search has made progress when its list of changes grows by more than this; a `Retreat` undoes
# a multiple of this many changes.
STRETCH = 350

# `share_out_cells` is slow on a large board. So for every this many clues, the search waits for one
# more `Retreat` before it calls that function.
CLUES_PER_STALL = 1000


class DeadEnd:
    """A dead end: every solution needs a rectangle in `conflict`, but none is still possible."""

    def __init__(self, conflict: FitSet, why: Reason) -> None:
        self.conflict = conflict
        self.why = why  # the reason for the next undo of a move that caused the dead end


class Retreat(NamedTuple):
    """A decision, after too many dead ends, to undo moves until only `to` changes remain."""

    to: float
    why: Reason = TooManyDeadEnds()


def run_smart_search(
    board: Board,
    drawn: Sequence[Rect] = (),
    avoid: Sequence[Rect] = (),
    *,
    notes: Sequence[Rect] = (),
    listener: Listener = ignore_step,
) -> list[Bounds] | None:
    """Return a solution that has the `drawn` rectangles, or None. Try those in `avoid` last."""
    total, unknowns = board.clue_total, board.unknowns
    if total + unknowns > board.area:
        return None
    if not board.clues:
        return None if drawn else []
    options = Options(FitTable.build(board, drawn, notes))
    if not options.draw(drawn):
        return None
    search = SmartSearch(options, total == board.area or unknowns > 0, avoid, listener)
    with raise_recursion_limit(len(board.clues)):
        return options.rectangles() if search.extend() is None else None


class SmartSearch:
    """The state of one smart search. `extend` is its recursive function."""

    def __init__(
        self, options: Options, must_cover: bool, avoid: Sequence[Rect], listener: Listener
    ) -> None:
        self.options, self.table, self.listener = options, options.table, listener
        self.watched = listener is not ignore_step  # with no listener, no steps are reported
        self.propagator = Propagator(options, must_cover)
        self.chooser = Chooser(options, must_cover, avoid)
        self._patience = PATIENCE
        self._record = self._stalls = 0
        self._cells_counted = False
        if len(self.table.zones) > 1:
            self.propagator.add_only_reach()

    def extend(self, guesses: int = 0) -> DeadEnd | Retreat | None:
        """Place the remaining rectangles and return None. If that fails, undo and return why."""
        options, changes_before = self.options, len(self.options.trail)
        while True:
            allow_pause()
            failure: DeadEnd | Retreat | None = self.make_forced_moves()
            if failure is None:
                choice = self.chooser.choose(self.propagator.last_corners)
                if choice is None:
                    return None
                failure = self.consider_retreat()
            if failure is None and choice:
                options.place(choice.zone, choice.number)
                if self.watched:
                    self.listener(Place(choice.rect, Guess(choice.spot, fits=choice.out_of)))
                failure = self.extend(guesses + 1)
                if failure is None:
                    return None
                self.take_back(failure)
            if isinstance(failure, DeadEnd) and options.living(failure.conflict):
                self.propagator.learn(failure.conflict)
                continue
            if isinstance(failure, Retreat) and (guesses == 0 or changes_before <= failure.to):
                if guesses > 0 or self.start_again():
                    continue
                failure = Retreat(0, TooFewCells())
            assert failure is not None
            while len(options.trail) > changes_before:
                self.take_back(failure)
            return failure

    def make_forced_moves(self) -> DeadEnd | None:
        options = self.options
        while options.changed:
            needs = self.propagator.propagate()
            changes_before = len(options.trail)
            stuck = options.force(needs)
            if self.watched:
                for _, need, zone, number in options.trail[changes_before:]:
                    assert zone and need
                    self.listener(Place(Rect(*zone.rect(number)), self._make_reason(Forced, need)))
            if stuck:
                self._patience -= 1
                self.chooser.record_dead_end()
                return DeadEnd(dict(all_fits_of(stuck)), self._make_reason(NoRoom, stuck))
            if not needs and options.changed:
                allow_pause()
        return None

    def _make_reason(self, kind: type[About], need: Need) -> About:
        zone, fits, spot, _ = need
        # Some rectangles of a "?" clue are never listed, so they count as removed by reasoning.
        return kind(spot, fits & self.options.ruled_out[zone.index] != 0 or self._has_unknowns)

    @cached_property
    def _has_unknowns(self) -> bool:
        return self.table.board.unknowns > 0

    def take_back(self, failure: DeadEnd | Retreat) -> None:
        """Undo the latest change, and update `failure`. Report any rectangle that is undone."""
        kills, need, zone, number = self.options.take_back()
        self.propagator.restore(kills)
        blamed = isinstance(failure, DeadEnd) and self.options.trace_back(
            failure.conflict, kills, need
        )
        if zone is None:
            return
        self.chooser.record_undo(zone, number, blamed)
        if not self.watched:
            return
        why = failure.why
        if isinstance(failure, DeadEnd):
            why, failure.why = (why, LedThere()) if blamed else (NotToBlame(), why)
        self.listener(Undo(Rect(*zone.rect(number)), why))

    def consider_retreat(self) -> Retreat | None:
        """Return a decision to undo many moves, if too many dead ends came with no progress.

        The allowed number of dead ends has no upper limit, so the search still finds any solution.
        """
        changes = len(self.options.trail)
        if changes > self._record + STRETCH:
            self._record, self._stalls, self._patience = changes, 0, PATIENCE
            self.chooser.clear_blame()
        if self._patience > 0:
            return None
        self._stalls += 1
        self._patience = PATIENCE * luby(self._stalls)
        return Retreat(0 if self._counting_is_due else changes - STRETCH * luby(self._stalls))

    @property
    def _counting_is_due(self) -> bool:
        stalls_first = 1 + len(self.table.board.clues) // CLUES_PER_STALL
        return not self._cells_counted and self._stalls > stalls_first

    def start_again(self) -> bool:
        """Prepare to start again with no guesses. Return False if the clues have too few cells."""
        self.propagator.add_only_reach()
        if not self._counting_is_due:
            return True
        self._cells_counted = True
        holder = share_out_cells(self.options)
        if holder is None:
            return False
        for zone, number in self.table.each(dict(enumerate(self.options.alive))):
            clue, rect = zone.owner[number], zone.rect(number)
            if all(holder.get(cell) == clue for cell in cells_of(rect)):
                # The cells given to this clue form this rectangle.
                self.chooser.favourite[clue] = rect
            allow_pause()
        return True
