"""A run of the campaign as it stands at the start of a wave. It is all that resuming needs."""

from typing import NamedTuple

from game.invaders.model.data import Difficulty


class Pilot(NamedTuple):
    points: int = 0
    lives: int = 0
    upgrades: tuple[str, ...] = ()


class Checkpoint(NamedTuple):
    difficulty: str
    seed: int
    wave: int
    pilots: tuple[Pilot, ...]
    practice: bool = False  # it did not begin at wave 1, or it has been continued
    retries: int = 0  # credits that have been lost in this wave

    @classmethod
    def first(cls, difficulty: Difficulty, seed: int, players: int, wave: int = 1) -> "Checkpoint":
        return cls(difficulty.name, seed, wave, (Pilot(0, difficulty.lives),) * players, wave > 1)

    def continued(self, difficulty: Difficulty) -> "Checkpoint":
        """A new credit: the upgrades stay, the lives are filled up, and the score starts again."""
        pilots = tuple(Pilot(0, difficulty.lives, pilot.upgrades) for pilot in self.pilots)
        return self._replace(
            seed=self.seed + 1, pilots=pilots, practice=True, retries=self.retries + 1
        )
