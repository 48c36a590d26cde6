"""What each player did in one wave, and the bonus that it earns."""

from collections.abc import Sequence
from typing import NamedTuple

from game.invaders.model.events import Tally
from game.invaders.model.player import Player

CLEAN_BONUS, ACCURACY_BONUS = 500, 500
BONUS_A_HIT, PERFECT_BONUS = 30, 3000


class Count(NamedTuple):
    kills: int
    hits: int
    misses: int
    losses: int

    @classmethod
    def of(cls, player: Player) -> "Count":
        return cls(player.kills, player.score.hits, player.score.misses, player.losses)

    def since(self, before: "Count") -> "Count":
        return Count(*(now - then for now, then in zip(self, before, strict=True)))

    @property
    def accuracy(self) -> float:
        return self.hits / max(1, self.hits + self.misses)


def wave_tally(counts: Sequence[Count], title: str) -> tuple[Tally, list[int]]:
    bonuses = [
        int(round(ACCURACY_BONUS * each.accuracy, -1))
        + (CLEAN_BONUS if each.kills and not each.losses else 0)
        for each in counts
    ]
    lines = (
        ("Shot down", *(str(each.kills) for each in counts)),
        ("Accuracy", *(f"{each.accuracy:.0%}" for each in counts)),
        ("Ships lost", *(str(each.losses) for each in counts)),
        ("Bonus", *map(str, bonuses)),
    )
    return Tally(title, lines), bonuses


def bonus_tally(counts: Sequence[Count], targets: int) -> tuple[Tally, list[int]]:
    perfect = sum(each.kills for each in counts) >= targets
    bonuses = [BONUS_A_HIT * each.kills + (PERFECT_BONUS if perfect else 0) for each in counts]
    lines = ("Shot down", *(str(each.kills) for each in counts)), ("Bonus", *map(str, bonuses))
    return Tally("Perfect!" if perfect else "Bonus stage", lines), bonuses
