"""The reasoner, which solves a board as a person would: by removing impossible rectangles.

Hints, grades and the puzzle generator all use it. The code uses these words:

fit         a rectangle that a clue could have; a fit is *killed* when it is found to be impossible
round       one use of a group of rules, in every place where they apply
settled     a clue is settled when it has only one fit left
what-if     the rule that tries a fit, and kills the fit if it leads to a dead end
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from solvers.pauses import allow_pause
from solvers.rectangula.board import Board
from solvers.rectangula.fits.deductions import Deduction, apply_only_reach, apply_shared_cells
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitSet, FitTable, add_to
from solvers.rectangula.fits.zone import ALL, Zone, members, only


class Rule(StrEnum):
    """The rules that a hint can use, easiest first. REVEAL shows a rectangle with no proof."""

    ONE_FIT = "one fit"
    SHARED_CELLS = "shared cells"
    ONLY_REACH = "only reach"
    WHAT_IF = "what if"
    REVEAL = "reveal"


class Grade(StrEnum):
    """The difficulty of a board, which depends on the hardest rule that is needed to solve it."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# Groups of rules, in the order in which they are tried. `Reasoner.advance` uses only the first
# group that removes a rectangle.
Stages: TypeAlias = tuple[tuple[Rule, ...], ...]

GRADING_STAGES: dict[Grade, Stages] = {
    Grade.EASY: ((Rule.SHARED_CELLS,),),
    Grade.MEDIUM: ((Rule.SHARED_CELLS,), (Rule.ONLY_REACH,)),
    Grade.HARD: ((Rule.SHARED_CELLS,), (Rule.ONLY_REACH,), (Rule.WHAT_IF,)),
}
# GRADING_STAGES measures difficulty, so it tries the easiest rule first. A hint must be short, so
# HINT_STAGES uses both simple rules at once.
HINT_STAGES: dict[Grade, Stages] = {
    Grade.MEDIUM: ((Rule.SHARED_CELLS, Rule.ONLY_REACH),),
    Grade.HARD: ((Rule.SHARED_CELLS, Rule.ONLY_REACH), (Rule.WHAT_IF,)),
}
WHAT_IFS_COMPARED = 8  # a hint stops using `Rule.WHAT_IF` after it disproves this many rectangles


class Conclusion(NamedTuple):
    """A deduction that has been made. `round` counts the earlier times that rules were applied."""

    round: int
    deduction: Deduction
    trial: "Reasoner | None" = None  # for WHAT_IF: the reasoner that reached a dead end


class Reasoner:
    """An object that applies the rules repeatedly, to remove impossible rectangles from `options`.

    To save time, each rule looks only where a rectangle has been removed since the rule last ran.
    """

    def __init__(
        self,
        options: Options,
        must_cover: bool,
        changed: FitSet | None = None,
        stages: dict[Grade, Stages] = GRADING_STAGES,
    ) -> None:
        self._stages = stages
        self.options, self.table, self.must_cover = options, options.table, must_cover
        self.rounds = 0
        # For each zone's index, the conclusions that remove rectangles in that part of the board.
        self.conclusions: dict[int, list[Conclusion]] = {}
        self.dead_end: Deduction | None = None
        if changed is None:
            changed = dict.fromkeys(range(len(self.table.zones)), ALL)
        # For each rule, the rectangles that have been removed since that rule last ran.
        self._unseen = {rule: dict(changed) for (rule,) in GRADING_STAGES[Grade.HARD]}
        self._untried = dict(changed)  # the rectangles that `Rule.WHAT_IF` has not yet tried
        # For each zone's index, pairs of (nearby rectangles, rectangles tried with no dead end).
        # When a nearby rectangle is removed, the tried rectangles must be tried again.
        self._passed_trials: dict[int, list[tuple[int, FitSet]]] = {}

    def list_unsettled(self, zones: Iterable[Zone] | None = None) -> list[int]:
        """Return the indexes of the clues that still have more than one possible rectangle."""
        alive = self.options.alive
        zones = self.table.zones if zones is None else zones
        return [clue for zone in zones for clue in zone.clues_with_a_choice(alive[zone.index])]

    def place(self, zone: Zone, number: int) -> None:
        self.options.place(zone, number)
        self._record_killed(self.options.last_kills)

    def advance(self, grade: Grade) -> list[Conclusion]:
        """Apply the rules that the difficulty `grade` allows once, and return the conclusions.

        Return an empty list if no rule helps, or if the reasoner has reached a dead end.
        """
        for stage in self._stages[grade]:
            conclusions: list[Conclusion] = []
            for rule in stage:
                if not self.dead_end:
                    conclusions += self._run_rule(rule)
            if conclusions and not self.dead_end:
                self._apply(conclusions)
                return conclusions
        return []

    def _run_rule(self, rule: Rule) -> list[Conclusion]:
        changed, self._unseen[rule] = self._unseen[rule], {}
        return (
            self._run_what_if(changed)
            if rule is Rule.WHAT_IF
            else self._run_simple_rule(rule, changed)
        )

    def exhaust(self, grade: Grade) -> None:
        """Apply the rules that the difficulty `grade` allows, until they find nothing new."""
        while self.advance(grade):
            pass

    def _apply(self, conclusions: list[Conclusion]) -> None:
        """Remove the rectangles that these conclusions disprove, and record the conclusions."""
        self.rounds += 1
        killed: FitSet = {}
        for conclusion in conclusions:
            kills = conclusion.deduction.kills
            kills.update(self.table.with_twins(kills))
            add_to(killed, kills)
            for index in kills:
                self.conclusions.setdefault(index, []).append(conclusion)
        self._record_killed(self.options.rule_out(killed))

    def _record_killed(self, killed: FitSet) -> None:
        """Record that the `killed` rectangles were removed, so that each rule looks there again."""
        for unseen in self._unseen.values():
            add_to(unseen, killed)

    def _run_simple_rule(self, rule: Rule, changed: FitSet) -> list[Conclusion]:
        """Return the conclusions of SHARED_CELLS or ONLY_REACH near the `changed` rectangles."""
        if rule is Rule.ONLY_REACH and not self.must_cover:
            return []
        deduce = apply_shared_cells if rule is Rule.SHARED_CELLS else apply_only_reach
        conclusions = []
        for index, fits in changed.items():
            for deduction in deduce(self.options, self.table.zones[index], fits):
                if not deduction.left:
                    self.dead_end = deduction
                    return []
                conclusions.append(Conclusion(self.rounds, deduction))
            allow_pause()
        return conclusions

    def _run_what_if(self, changed: FitSet) -> list[Conclusion]:
        """Try each untried rectangle, and return a conclusion for each that leads to a dead end.

        In each part of the board, the clues with the fewest rectangles are tried first.
        """
        for index, died in changed.items():
            watched = self._passed_trials.pop(index, [])
            for near, passed in watched:
                if near & died:
                    add_to(self._untried, passed)
            self._passed_trials[index] = [pair for pair in watched if not pair[0] & died]
        conclusions: list[Conclusion] = []
        for index in list(self._untried):
            zone, alive = self.table.zones[index], self.options.alive[index]
            choices = [self.table.of_clue[clue] & alive for clue in self.list_unsettled([zone])]
            for fits in sorted(choices, key=int.bit_count):
                for number in members(fits):
                    if self._untried[index] & only(number):
                        self._untried[index] ^= only(number)
                        conclusions += self._try_fit(zone, number)
                if self._stages is HINT_STAGES and len(conclusions) >= WHAT_IFS_COMPARED:
                    return conclusions
            del self._untried[index]
        return conclusions

    def _try_fit(self, zone: Zone, number: int) -> list[Conclusion]:
        """Place one rectangle as a test, apply the simple rules, and then undo all of that.

        If the test reaches a dead end, return a list with one conclusion, which disproves the
        rectangle. Otherwise return [].
        """
        options, table, changes_before = self.options, self.table, len(self.options.trail)
        options.place(zone, number)
        trial = Reasoner(options, self.must_cover, options.last_kills, self._stages)
        trial.exhaust(Grade.MEDIUM)
        killed: FitSet = {}
        for kills, _, _, _ in options.trail[changes_before:]:
            add_to(killed, kills)
        # If there was no dead end, the rectangles that this test forced need no test themselves.
        settled = {} if trial.dead_end else trial._find_last_fits(killed)
        while len(options.trail) > changes_before:
            options.take_back()
        if trial.dead_end:
            clue = zone.owner[number]
            own, fit = table.fits_of(clue), {zone.index: only(number)}
            deduction = Deduction(clue, table.board.clues[clue], own, options.living(own), fit)
            return [Conclusion(self.rounds, deduction, trial)]
        for index, fits in settled.items():
            if index in self._untried:
                self._untried[index] &= ~fits
        for index, near in table.overlapping(table.box_around(killed)).items():
            self._passed_trials.setdefault(index, []).append((near, settled))
        return []

    def _find_last_fits(self, killed: FitSet) -> FitSet:
        """Return the last rectangle of each clue that has only one left after losing `killed`."""
        last: FitSet = {}
        for index, died in killed.items():
            alive = self.options.alive[index]
            for clue in self.table.zones[index].clues_with(died):
                if (left := self.table.of_clue[clue] & alive).bit_count() == 1:
                    add_to(last, {index: left})
        return last


def make_reasoner(board: Board) -> Reasoner:
    return Reasoner(Options(FitTable.build(board)), board.must_be_covered)


def grade_of(board: Board) -> Grade | None:
    """Return the easiest grade whose rules solve the board, or None if no grade's rules do.

    A board that has a grade has exactly one solution.
    """
    reasoner = make_reasoner(board)
    for grade in Grade:
        reasoner.exhaust(grade)
        if reasoner.dead_end:
            return None
        if not reasoner.list_unsettled():
            # The "?" clues may have left a cell uncovered, which only MEDIUM's rules notice.
            reasoner.exhaust(Grade.MEDIUM)
            return None if reasoner.dead_end else grade
    return None


def count_what_ifs_needed(reasoner: Reasoner) -> int | None:
    """Return how often `Rule.WHAT_IF` is needed, once the simple rules find nothing more.

    The result is 1 if a single what-if is enough, 2 if more are needed, and None if what-ifs cannot
    solve the board.
    """
    stuck = reasoner.options.copy()
    first_round = reasoner.advance(Grade.HARD)
    for conclusion in first_round:
        options = stuck.copy()
        trial = Reasoner(options, reasoner.must_cover, options.rule_out(conclusion.deduction.kills))
        trial.exhaust(Grade.MEDIUM)
        if not trial.list_unsettled():
            return 1
    reasoner.exhaust(Grade.HARD)
    return None if reasoner.list_unsettled() else 2
