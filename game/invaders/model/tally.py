"""The results of a wave or a sector: each player's statistics, bonus and grade."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.engine.model.words import count
from game.invaders.model.events import Tally

CLEAN_BONUS = 100  # losing no ship in a wave earns these points, times the score multiplier
BONUS_PER_KILL, PERFECT_BONUS = 10, 500


class SectorGrade(NamedTuple):
    """A grade for a sector (five waves), with its bonus points and its three requirements."""

    letter: str
    bonus: int
    accuracy: int  # the minimum accuracy, in per cent
    chain_kept: int  # the minimum of `Count.chain_kept`, in per cent
    max_losses: float


GRADES = (
    SectorGrade("S", 50_000, 55, 90, 0),
    SectorGrade("A", 20_000, 40, 85, 1),
    SectorGrade("B", 5_000, 0, 70, 2),
    SectorGrade("C", 0, 0, 0, math.inf),
)


class Count(NamedTuple):
    """One player's statistics for a period of play, such as a wave or a sector."""

    kills: int = 0
    hits: int = 0
    misses: int = 0
    losses: int = 0
    steps: int = 0
    steps_kept: int = 0  # the number of steps in which the score multiplier was not decreasing

    def subtract(self, before: "Count") -> "Count":
        """Return these statistics minus the earlier statistics `before`."""
        return Count(*(now - then for now, then in zip(self, before, strict=True)))

    @property
    def accuracy(self) -> int:
        """The percentage of shots that hit. Shots that are fired together count as one.

        The result is rounded, so that the grade is based on the number that the player sees.
        """
        return round(100 * self.hits / max(1, self.hits + self.misses))

    @property
    def chain_kept(self) -> int:
        """The percentage of the fight in which the score multiplier was not decreasing."""
        return round(100 * self.steps_kept / max(1, self.steps))

    @property
    def grade(self) -> SectorGrade:
        return next(grade for grade in GRADES if not self.list_missing(grade))

    def list_missing(self, grade: SectorGrade) -> list[str]:
        """Return a description of each requirement of `grade` that the player has not met."""
        missing = []
        if self.accuracy < grade.accuracy:
            missing.append(f"{grade.accuracy}% accuracy")
        if self.chain_kept < grade.chain_kept:
            missing.append(f"{grade.chain_kept}% chain kept")
        if self.losses > grade.max_losses:
            ships = count(int(grade.max_losses), "ship")
            missing.append(f"At most {ships} lost" if grade.max_losses else "No ship lost")
        return missing

    @property
    def goal(self) -> tuple[str, ...]:
        """The lines of text that tell the player what the next better grade needs."""
        if self.grade is GRADES[0]:
            return ("The top grade",)
        better = GRADES[GRADES.index(self.grade) - 1]
        return f"Grade {better.letter} needs", *self.list_missing(better)


def _make_line(label: str, figures: Sequence[object]) -> tuple[str, ...]:
    return label, *map(str, figures)


def make_wave_tally(counts: Sequence[Count], multipliers: Sequence[int]) -> tuple[Tally, list[int]]:
    """Return the table of results for a normal wave, and each player's bonus."""
    bonuses = [
        times * (each.accuracy + (0 if each.losses else CLEAN_BONUS))
        for each, times in zip(counts, multipliers, strict=True)
    ]
    lines = (
        _make_line("Accuracy", [f"{each.accuracy}%" for each in counts]),
        _make_line("Bonus", bonuses),
    )
    return Tally("Wave clear", lines), bonuses


def make_sector_tally(counts: Sequence[Count]) -> tuple[Tally, list[int]]:
    """Return the table of results for a whole sector, and each player's bonus."""
    bonuses = [each.grade.bonus for each in counts]
    lines = (
        _make_line("Shot down", [each.kills for each in counts]),
        _make_line("Accuracy", [f"{each.accuracy}%" for each in counts]),
        _make_line("Chain kept", [f"{each.chain_kept}%" for each in counts]),
        _make_line("Ships lost", [each.losses for each in counts]),
        _make_line("Bonus", bonuses),
    )
    grades, goals = tuple(each.grade.letter for each in counts), tuple(each.goal for each in counts)
    return Tally("Sector clear", lines, grades, goals), bonuses


def make_bonus_tally(
    counts: Sequence[Count], multipliers: Sequence[int], targets: int
) -> tuple[Tally, list[int]]:
    """Return the table of results for a bonus stage, and each player's bonus."""
    perfect = sum(each.kills for each in counts) >= targets
    bonuses = [
        times * (BONUS_PER_KILL * each.kills + (PERFECT_BONUS if perfect else 0))
        for each, times in zip(counts, multipliers, strict=True)
    ]
    lines = _make_line("Shot down", [each.kills for each in counts]), _make_line("Bonus", bonuses)
    return Tally("Perfect!" if perfect else "Bonus stage", lines), bonuses
