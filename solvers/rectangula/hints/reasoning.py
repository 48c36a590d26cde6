"""Reasoning as a person does it, by ruling fits out. Hints, grades and new puzzles rest on it.

round       all the deductions that one rule gives at one moment
settled     a clue with one fit left
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from solvers.pauses import allow_pause
from solvers.rectangula.board import Board
from solvers.rectangula.fits.deductions import Deduction, only_reach, shared_cells
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitSet, FitTable, add_to
from solvers.rectangula.fits.zone import ALL, Zone, members, only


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


Stages: TypeAlias = tuple[tuple[Rule, ...], ...]  # the first that gives anything makes a round

STAGES_FOR: dict[Grade, Stages] = {
    Grade.EASY: ((Rule.SHARED_CELLS,),),
    Grade.MEDIUM: ((Rule.SHARED_CELLS,), (Rule.ONLY_REACH,)),
    Grade.HARD: ((Rule.SHARED_CELLS,), (Rule.ONLY_REACH,), (Rule.WHAT_IF,)),
}
# A grade asks for the easiest rules that will do. A hint asks for the fewest steps.
FEWEST_STEPS: dict[Grade, Stages] = {
    Grade.MEDIUM: ((Rule.SHARED_CELLS, Rule.ONLY_REACH),),
    Grade.HARD: ((Rule.SHARED_CELLS, Rule.ONLY_REACH), (Rule.WHAT_IF,)),
}
WHAT_IFS_COMPARED = 8  # for a hint. They are sought at the clues with the fewest fits first


class Conclusion(NamedTuple):
    """A deduction as the reasoner keeps it."""

    rule: Rule
    round: int
    deduction: Deduction
    trial: "Reasoner | None" = None  # for what if: the reasoning that ended in a dead end


class Reasoner:
    """It narrows the options that it is given. A rule looks again only where a fit has died."""

    def __init__(
        self,
        options: Options,
        must_cover: bool,
        changed: FitSet | None = None,
        stages: dict[Grade, Stages] = STAGES_FOR,
    ) -> None:
        self._stages = stages
        self.options, self.table, self.must_cover = options, options.table, must_cover
        self.rounds = 0
        self.conclusions: dict[int, list[Conclusion]] = {}  # by each zone in which they kill
        self.dead_end: Deduction | None = None
        if changed is None:
            changed = dict.fromkeys(range(len(self.table.zones)), ALL)
        self._unseen = {rule: dict(changed) for (rule,) in STAGES_FOR[Grade.HARD]}
        self._untried = dict(changed)  # the fits that what if has yet to suppose
        # By zone: the fits whose death would call for a new trial of some that did no harm.
        self._harmless: dict[int, list[tuple[int, FitSet]]] = {}

    def unsettled(self, zones: Iterable[Zone] | None = None) -> list[int]:
        """The clues that still have a choice; in each zone, the last first."""
        alive = self.options.alive
        zones = self.table.zones if zones is None else zones
        return [clue for zone in zones for clue in zone.clues_with_a_choice(alive[zone.index])]

    def place(self, zone: Zone, number: int) -> None:
        self.options.place(zone, number)
        self._note(self.options.last_kills)

    def advance(self, grade: Grade) -> list[Conclusion]:
        """Make one round with the first stage that gives anything, and return its conclusions."""
        for stage in self._stages[grade]:
            conclusions: list[Conclusion] = []
            for rule in stage:
                if not self.dead_end:
                    conclusions += self._use(rule)
            if conclusions and not self.dead_end:
                self._apply(conclusions)
                return conclusions
        return []

    def _use(self, rule: Rule) -> list[Conclusion]:
        changed, self._unseen[rule] = self._unseen[rule], {}
        return self._what_if(changed) if rule is Rule.WHAT_IF else self._simple_rule(rule, changed)

    def exhaust(self, grade: Grade) -> None:
        while self.advance(grade):
            pass

    def _apply(self, conclusions: list[Conclusion]) -> None:
        self.rounds += 1
        killed: FitSet = {}
        for conclusion in conclusions:
            kills = conclusion.deduction.kills
            kills.update(self.table.with_twins(kills))
            add_to(killed, kills)
            for index in kills:
                self.conclusions.setdefault(index, []).append(conclusion)
        self._note(self.options.rule_out(killed))

    def _note(self, killed: FitSet) -> None:
        for unseen in self._unseen.values():
            add_to(unseen, killed)

    def _simple_rule(self, rule: Rule, changed: FitSet) -> list[Conclusion]:
        if rule is Rule.ONLY_REACH and not self.must_cover:
            return []
        deduce = shared_cells if rule is Rule.SHARED_CELLS else only_reach
        conclusions = []
        for index, fits in changed.items():
            for deduction in deduce(self.options, self.table.zones[index], fits):
                if not deduction.left:
                    self.dead_end = deduction
                    return []
                conclusions.append(Conclusion(rule, self.rounds, deduction))
            allow_pause()
        return conclusions

    def _what_if(self, changed: FitSet) -> list[Conclusion]:
        """A fit is ruled out if the other rules then end in a dead end."""
        for index, died in changed.items():
            watched = self._harmless.pop(index, [])
            for near, harmless in watched:
                if near & died:
                    add_to(self._untried, harmless)
            self._harmless[index] = [pair for pair in watched if not pair[0] & died]
        conclusions: list[Conclusion] = []
        for index in list(self._untried):
            zone, alive = self.table.zones[index], self.options.alive[index]
            choices = [self.table.of_clue[clue] & alive for clue in self.unsettled([zone])]
            for fits in sorted(choices, key=int.bit_count):
                for number in members(fits):
                    if self._untried[index] & only(number):
                        self._untried[index] ^= only(number)
                        conclusions += self._suppose(zone, number)
                if self._stages is FEWEST_STEPS and len(conclusions) >= WHAT_IFS_COMPARED:
                    return conclusions
            del self._untried[index]
        return conclusions

    def _suppose(self, zone: Zone, number: int) -> list[Conclusion]:
        options, table, changes_before = self.options, self.table, len(self.options.trail)
        options.place(zone, number)
        trial = Reasoner(options, self.must_cover, options.last_kills, self._stages)
        trial.exhaust(Grade.MEDIUM)
        killed: FitSet = {}
        for kills, _, _, _ in options.trail[changes_before:]:
            add_to(killed, kills)
        # What this fit settles without harm needs no trial of its own.
        settled = {} if trial.dead_end else trial._last_fits(killed)
        while len(options.trail) > changes_before:
            options.take_back()
        if trial.dead_end:
            clue = zone.owner[number]
            own, fit = table.fits_of(clue), {zone.index: only(number)}
            deduction = Deduction(clue, table.board.clues[clue], own, options.living(own), fit)
            return [Conclusion(Rule.WHAT_IF, self.rounds, deduction, trial)]
        for index, fits in settled.items():
            if index in self._untried:
                self._untried[index] &= ~fits
        for index, near in table.overlapping(table.box_round(killed)).items():
            self._harmless.setdefault(index, []).append((near, settled))
        return []

    def _last_fits(self, killed: FitSet) -> FitSet:
        """The fits of the clues that these deaths have settled."""
        last: FitSet = {}
        for index, died in killed.items():
            alive = self.options.alive[index]
            for clue in self.table.zones[index].clues_with(died):
                if (left := self.table.of_clue[clue] & alive).bit_count() == 1:
                    add_to(last, {index: left})
        return last


def reasoner_for(board: Board) -> Reasoner:
    return Reasoner(Options(FitTable.build(board)), board.must_be_covered)


def grade_of(board: Board) -> Grade | None:
    """The hardest rule that the board needs. Having a grade proves that it has one solution."""
    reasoner = reasoner_for(board)
    for grade in Grade:
        reasoner.exhaust(grade)
        if reasoner.dead_end:
            return None
        if not reasoner.unsettled():
            # A gap between ? rectangles shows only to the rules of the next grade.
            reasoner.exhaust(Grade.MEDIUM)
            return None if reasoner.dead_end else grade
    return None


def what_ifs_needed(reasoner: Reasoner) -> int | None:
    """Where the simple rules are stuck: 1 if any one what-if is enough, 2 if more are, or None."""
    stuck = reasoner.options.copy()
    first_round = reasoner.advance(Grade.HARD)
    for conclusion in first_round:
        options = stuck.copy()
        trial = Reasoner(options, reasoner.must_cover, options.rule_out(conclusion.deduction.kills))
        trial.exhaust(Grade.MEDIUM)
        if not trial.unsettled():
            return 1
    reasoner.exhaust(Grade.HARD)
    return None if reasoner.unsettled() else 2
