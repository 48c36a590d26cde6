"""What each player did in a wave or a sector, and the bonus and the grade that it earns."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.engine.model.words import count
from game.invaders.model.events import Tally

CLEAN_BONUS = 100  # it and the accuracy are multiplied by the chain
BONUS_A_HIT, PERFECT_BONUS = 10, 500


class SectorGrade(NamedTuple):
    """A sector's grade, its bonus, and the three things that it needs."""

    letter: str
    bonus: int
    accuracy: int  # per cent, as is the next
    chain_kept: int
    most_losses: float


GRADES = (
    SectorGrade("S", 50_000, 55, 90, 0),
    SectorGrade("A", 20_000, 40, 85, 1),
    SectorGrade("B", 5_000, 0, 70, 2),
    SectorGrade("C", 0, 0, 0, math.inf),
)


class Count(NamedTuple):
    kills: int = 0
    hits: int = 0
    misses: int = 0
    losses: int = 0
    steps: int = 0
    steps_kept: int = 0  # in which the chain was not fading

    def since(self, before: "Count") -> "Count":
        return Count(*(now - then for now, then in zip(self, before, strict=True)))

    @property
    def accuracy(self) -> int:
        """In per cent. It is rounded here, so that a grade agrees with the figure shown."""
        return round(100 * self.hits / max(1, self.hits + self.misses))

    @property
    def chain_kept(self) -> int:
        """In per cent."""
        return round(100 * self.steps_kept / max(1, self.steps))

    @property
    def grade(self) -> SectorGrade:
        return next(grade for grade in GRADES if not self.lacks_for(grade))

    def lacks_for(self, grade: SectorGrade) -> list[str]:
        """Return what this grade needs and the player has not done, in words."""
        lacks = []
        if self.accuracy < grade.accuracy:
            lacks.append(f"{grade.accuracy}% accuracy")
        if self.chain_kept < grade.chain_kept:
            lacks.append(f"{grade.chain_kept}% chain kept")
        if self.losses > grade.most_losses:
            ships = count(int(grade.most_losses), "ship")
            lacks.append(f"At most {ships} lost" if grade.most_losses else "No ship lost")
        return lacks

    @property
    def goal(self) -> tuple[str, ...]:
        """The lines that say what the next grade needs."""
        if self.grade is GRADES[0]:
            return ("The top grade",)
        better = GRADES[GRADES.index(self.grade) - 1]
        return f"Grade {better.letter} needs", *self.lacks_for(better)


def _line(label: str, figures: Sequence[object]) -> tuple[str, ...]:
    return label, *map(str, figures)


def wave_tally(counts: Sequence[Count], multipliers: Sequence[int]) -> tuple[Tally, list[int]]:
    bonuses = [
        times * (each.accuracy + (0 if each.losses else CLEAN_BONUS))
        for each, times in zip(counts, multipliers, strict=True)
    ]
    lines = _line("Accuracy", [f"{each.accuracy}%" for each in counts]), _line("Bonus", bonuses)
    return Tally("Wave clear", lines), bonuses


def sector_tally(counts: Sequence[Count]) -> tuple[Tally, list[int]]:
    bonuses = [each.grade.bonus for each in counts]
    lines = (
        _line("Shot down", [each.kills for each in counts]),
        _line("Accuracy", [f"{each.accuracy}%" for each in counts]),
        _line("Chain kept", [f"{each.chain_kept}%" for each in counts]),
        _line("Ships lost", [each.losses for each in counts]),
        _line("Bonus", bonuses),
    )
    grades, goals = tuple(each.grade.letter for each in counts), tuple(each.goal for each in counts)
    return Tally("Sector clear", lines, grades, goals), bonuses


def bonus_tally(
    counts: Sequence[Count], multipliers: Sequence[int], targets: int
) -> tuple[Tally, list[int]]:
    perfect = sum(each.kills for each in counts) >= targets
    bonuses = [
        times * (BONUS_A_HIT * each.kills + (PERFECT_BONUS if perfect else 0))
        for each, times in zip(counts, multipliers, strict=True)
    ]
    lines = _line("Shot down", [each.kills for each in counts]), _line("Bonus", bonuses)
    return Tally("Perfect!" if perfect else "Bonus stage", lines), bonuses
