"""Reasoning as a person does it, by ruling fits out. Hints, grades and new puzzles rest on it.

deduction   one use of a rule, and the fits that it rules out
round       all the deductions that one rule gives at one moment
settled     a clue with one fit left
"""

from enum import StrEnum
from typing import NamedTuple

from solvers.cells import Cell
from solvers.rectangula.board import Board, Spot
from solvers.rectangula.table import FitTable, members
from solvers.search import Task


class Rule(StrEnum):
    ONE_FIT = "one fit"
    SHARED_CELLS = "shared cells"
    ONLY_REACH = "only reach"
    WHAT_IF = "what if"
    REVEAL = "reveal"


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


RULES_FOR = {
    Grade.EASY: (Rule.SHARED_CELLS,),
    Grade.MEDIUM: (Rule.SHARED_CELLS, Rule.ONLY_REACH),
    Grade.HARD: (Rule.SHARED_CELLS, Rule.ONLY_REACH, Rule.WHAT_IF),
}


class Deduction(NamedTuple):
    rule: Rule
    clue: int
    kills: int
    cell: Cell = (0, 0)  # for only reach
    trial: "Reasoner | None" = None  # for what if: the reasoning that ended in a contradiction


class Contradiction(NamedTuple):
    fits: int  # all dead, though one of them is needed
    spot: Spot  # the clue or the cell that needs it


class Reasoner:
    def __init__(self, table: FitTable, alive: int, parent: "Reasoner | None" = None) -> None:
        self.table = table
        self.start = self.alive = alive
        self.rounds: list[list[Deduction]] = []
        self.contradiction: Contradiction | None = None
        self._must_cover: bool = parent._must_cover if parent else table.board.must_be_covered
        self._closed_by: dict[int, int] = parent._closed_by if parent else {}
        # A rule looks again only where a fit has died since its last round.
        unseen = parent.alive ^ alive if parent else -1
        self._unseen = {Rule.SHARED_CELLS: unseen, Rule.ONLY_REACH: unseen}
        self._find_clue_without_room()

    @property
    def unsettled(self) -> int:
        """The flags of the clues that still have a choice."""
        return self.table.clues_with(self.table.less_one_each(self.alive))

    def advance(self, grade: Grade) -> Task[Rule | None]:
        """Make one round with the easiest rule that gives anything, and return that rule."""
        for rule in RULES_FOR[grade]:
            if self.contradiction:
                break
            if rule is Rule.SHARED_CELLS:
                deductions = self._shared_cells()
            elif rule is Rule.ONLY_REACH:
                deductions = self._only_reach()
            else:
                deductions = yield from self._what_if()
            yield None
            if deductions and not self.contradiction:
                self._apply(deductions)
                return rule
        return None

    def exhaust(self, grade: Grade) -> Task[None]:
        while (yield from self.advance(grade)):
            pass

    def _apply(self, deductions: list[Deduction]) -> None:
        self.rounds.append(deductions)
        killed = 0
        for deduction in deductions:
            killed |= deduction.kills
        self.alive ^= killed
        for rule in self._unseen:
            self._unseen[rule] |= killed
        self._find_clue_without_room()

    def _find_clue_without_room(self) -> None:
        table = self.table
        if empty := table.flags ^ table.clues_with(self.alive):
            clue = table.owner[empty.bit_length() - 1]
            self.contradiction = Contradiction(table.of_clue[clue], table.board.clues[clue])

    def _shared_cells(self) -> list[Deduction]:
        """Cells that lie in all of a clue's fits are closed to other clues."""
        table, deductions = self.table, []
        changed = table.clues_with(self._unseen[Rule.SHARED_CELLS] & table.everything)
        self._unseen[Rule.SHARED_CELLS] = 0
        for flag in members(changed):
            clue = table.owner[flag]
            fits = table.of_clue[clue] & self.alive
            if fits not in self._closed_by:
                closed = table.overlapping(table.shared_cells(fits))
                self._closed_by[fits] = closed & ~table.of_clue[clue]
            if kills := self._closed_by[fits] & self.alive:
                deductions.append(Deduction(Rule.SHARED_CELLS, clue, kills))
        return deductions

    def _only_reach(self) -> list[Deduction]:
        """A cell that only one clue can reach must be in that clue's rectangle."""
        if not self._must_cover:
            return []
        table, deductions = self.table, []
        changed, self._unseen[Rule.ONLY_REACH] = self._unseen[Rule.ONLY_REACH], 0
        for cell, covering in table.cells_under(changed):
            fits = covering & self.alive
            if not fits:
                self.contradiction = Contradiction(covering, cell)
                break
            clue = table.owner[fits.bit_length() - 1]
            own = table.of_clue[clue] & self.alive
            if fits != own and fits | own == own:
                deductions.append(Deduction(Rule.ONLY_REACH, clue, own ^ fits, cell))
        return deductions

    def _what_if(self) -> Task[list[Deduction]]:
        """A fit is ruled out if the other rules then end in a contradiction."""
        table, deductions = self.table, []
        harmless = 0
        for flag in members(self.unsettled):
            clue = table.owner[flag]
            for number in members(table.of_clue[clue] & self.alive & ~harmless):
                fit = 1 << number
                trial = Reasoner(
                    table, self.alive & ~table.overlapping(table.rects[number]) | fit, self
                )
                yield from trial.exhaust(Grade.MEDIUM)
                if trial.contradiction:
                    deductions.append(Deduction(Rule.WHAT_IF, clue, fit, trial=trial))
                else:  # what this fit settles without harm needs no trial of its own
                    for other in members(self.unsettled ^ trial.unsettled):
                        harmless |= table.of_clue[table.owner[other]] & trial.alive
        return deductions


def grade_of(board: Board) -> Task[Grade | None]:
    """The hardest rule that the board needs. Having a grade proves that it has one solution."""
    table = yield from FitTable.build(board)
    reasoner = Reasoner(table, table.everything)
    for grade in Grade:
        yield from reasoner.exhaust(grade)
        if reasoner.contradiction:
            return None
        if not reasoner.unsettled:
            # A gap between ? rectangles shows only to the rules of the next grade.
            yield from reasoner.exhaust(Grade.MEDIUM)
            return None if reasoner.contradiction else grade
    return None
