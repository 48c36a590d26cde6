"""What each player did in a wave or a sector, and the bonus and the grade that it earns."""

from collections.abc import Sequence
from typing import NamedTuple

from game.invaders.model.events import Tally

CLEAN_BONUS, ACCURACY_BONUS = 100, 100  # each is multiplied by the chain
BONUS_A_HIT, PERFECT_BONUS = 10, 500
GRADES = "CCCBBAS"  # by merits
GRADE_BONUS = {"C": 0, "B": 5_000, "A": 20_000, "S": 50_000}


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
    def accuracy(self) -> float:
        return self.hits / max(1, self.hits + self.misses)

    @property
    def chain_kept(self) -> float:
        return self.steps_kept / max(1, self.steps)

    @property
    def grade(self) -> str:
        """Up to two merits each: for ships kept, for the chain kept, and for accuracy."""
        chain = (self.chain_kept >= 0.75) + (self.chain_kept >= 0.9)
        aim = (self.accuracy >= 0.5) + (self.accuracy >= 0.7)
        return GRADES[max(0, 2 - self.losses) + chain + aim]


def _line(label: str, figures: Sequence[object]) -> tuple[str, ...]:
    return label, *map(str, figures)


def wave_tally(counts: Sequence[Count], multipliers: Sequence[int]) -> tuple[Tally, list[int]]:
    bonuses = [
        times * (round(ACCURACY_BONUS * each.accuracy) + (0 if each.losses else CLEAN_BONUS))
        for each, times in zip(counts, multipliers, strict=True)
    ]
    lines = _line("Accuracy", [f"{each.accuracy:.0%}" for each in counts]), _line("Bonus", bonuses)
    return Tally("Wave clear", lines), bonuses


def sector_tally(counts: Sequence[Count]) -> tuple[Tally, list[int]]:
    bonuses = [GRADE_BONUS[each.grade] for each in counts]
    lines = (
        _line("Shot down", [each.kills for each in counts]),
        _line("Accuracy", [f"{each.accuracy:.0%}" for each in counts]),
        _line("Chain kept", [f"{each.chain_kept:.0%}" for each in counts]),
        _line("Ships lost", [each.losses for each in counts]),
        _line("Bonus", bonuses),
    )
    return Tally("Sector clear", lines, tuple(each.grade for each in counts)), bonuses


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
