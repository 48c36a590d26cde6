"""Hints: the shortest chain of deductions that we can find from a position to a rectangle.

The reasoner runs forward until some clue is settled. Then each settled clue is traced back to
just the deductions that it rests on, and the shortest chain is the hint.
"""

from collections.abc import Sequence
from typing import NamedTuple

from solvers.rectangula.board import Board, Clue, Rect, Spot, holds
from solvers.rectangula.reasoning import Deduction, Grade, Reasoner, Rule
from solvers.rectangula.solve import solution
from solvers.rectangula.table import FitTable, members
from solvers.search import Task

EXTRA_ROUNDS = 2  # a clue that is settled a little later may have the shorter chain


class Link(NamedTuple):
    """One deduction, as a person is shown it."""

    rule: Rule
    clue: Clue
    cells: Rect  # the shared cells, the one reached, the fit supposed, or the one to draw
    rules_out: tuple[tuple[Clue, Rect], ...] = ()
    then: tuple["Link", ...] = ()  # for what if: what would follow
    dead_end: Spot | None = None  # for what if: the clue or cell that is left with no fit

    @property
    def length(self) -> int:
        """In sentences. A what-if supposes, follows its own links, and concludes."""
        return len(self.then) + 2 if self.rule is Rule.WHAT_IF else 1


class Hint(NamedTuple):
    links: tuple[Link, ...]  # the last one is the rectangle to draw

    @property
    def rect(self) -> Rect:
        return self.links[-1].cells

    @property
    def rule(self) -> Rule:
        return max((link.rule for link in self.links), key=list(Rule).index)

    @property
    def length(self) -> int:
        return sum(link.length for link in self.links)


def next_hint(table: FitTable, drawn: Sequence[Rect]) -> Task[Hint]:
    """A hint for a position that is unfinished and can be finished."""
    start = table.after_drawing(drawn)
    if start is None:
        raise ValueError("a drawn rectangle breaks a rule")
    reasoner = Reasoner(table, start[0])
    waiting = table.flags ^ table.clues_with(start[1])
    grade = Grade.EASY
    while not waiting & ~reasoner.unsettled:
        rule = yield from reasoner.advance(Grade.HARD)
        if rule is None:
            return (yield from _reveal(reasoner, drawn))
        if rule is not Rule.SHARED_CELLS:
            grade = Grade.MEDIUM
    for _ in range(EXTRA_ROUNDS if reasoner.rounds else 0):
        yield from reasoner.advance(grade)

    hints = []
    for flag in members(waiting & ~reasoner.unsettled):
        clue = table.owner[flag]
        rect = table.rect((table.of_clue[clue] & reasoner.alive).bit_length() - 1)
        links, _ = _trace(reasoner, table.of_clue[clue] & ~reasoner.alive)
        hints.append(Hint((*links, Link(Rule.ONE_FIT, table.board.clues[clue], rect))))
        yield None
    row, col = drawn[-1].corner if drawn else (0, 0)  # where the player's eye is
    return min(
        hints, key=lambda hint: (hint.length, abs(hint.rect.row - row) + abs(hint.rect.col - col))
    )


def all_hints(board: Board) -> Task[list[Hint] | None]:
    """The hints from the empty board to a solution, or None if there is none."""
    if (yield from solution(board)) is None:
        return None
    table = yield from FitTable.build(board)
    hints: list[Hint] = []
    while len(hints) < len(board.clues):
        hints.append((yield from next_hint(table, [hint.rect for hint in hints])))
    return hints


def dead_end_after(table: FitTable, drawn: Sequence[Rect]) -> Task[Spot | None]:
    """The clue or cell that these rectangles leave with no fit, if simple rules show one."""
    start = table.after_drawing(drawn)
    if start is None:
        return None
    reasoner = Reasoner(table, start[0])
    yield from reasoner.exhaust(Grade.MEDIUM)
    return reasoner.contradiction.spot if reasoner.contradiction else None


def _reveal(reasoner: Reasoner, drawn: Sequence[Rect]) -> Task[Hint]:
    table = reasoner.table
    rects = yield from solution(table.board, drawn)
    if rects is None:
        raise ValueError("the position cannot be finished")
    clue = table.board.clues[table.owner[min(members(reasoner.unsettled))]]
    return Hint((Link(Rule.REVEAL, clue, next(rect for rect in rects if holds(rect, clue.cell))),))


def _trace(reasoner: Reasoner, dead: int) -> tuple[list[Link], int]:
    """The links that rule out these fits, and the dead fits that they take for granted."""
    links = []
    for deductions in reversed(reasoner.rounds):
        useful = [deduction for deduction in deductions if deduction.kills & dead]
        while useful:
            best = max(useful, key=lambda deduction: (deduction.kills & dead).bit_count())
            link, rests_on = _link(reasoner, best, best.kills & dead)
            links.append(link)
            dead = dead & ~best.kills | rests_on
            useful = [deduction for deduction in useful if deduction.kills & dead]
    return links[::-1], dead


def _link(reasoner: Reasoner, deduction: Deduction, victims: int) -> tuple[Link, int]:
    """A deduction cut down to these victims, and the fits that had to be dead for it to hold."""
    table = reasoner.table
    clue, own = table.board.clues[deduction.clue], table.of_clue[deduction.clue]
    ruled_out = tuple((table.board.clues[table.owner[n]], table.rect(n)) for n in members(victims))
    if deduction.trial and deduction.trial.contradiction:
        needed, spot = deduction.trial.contradiction
        supposed = ruled_out[0][1]
        then, granted = _trace(deduction.trial, needed)
        link = Link(Rule.WHAT_IF, clue, supposed, ruled_out, tuple(then), spot)
        return link, granted & ~table.overlapping(supposed)
    if deduction.rule is Rule.ONLY_REACH:
        link = Link(Rule.ONLY_REACH, clue, Rect(*deduction.cell, 1, 1), ruled_out)
        return link, table.covering(deduction.cell) & ~own
    blocking = own & reasoner.start
    for _, rect in ruled_out:
        blocking &= table.overlapping(rect)
    return Link(Rule.SHARED_CELLS, clue, table.shared_cells(blocking), ruled_out), own & ~blocking
