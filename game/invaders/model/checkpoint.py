"""A run of the campaign as it stands before a wave. It is all that resuming needs."""

from typing import NamedTuple

from game.invaders.model.data import Difficulty
from game.invaders.model.tally import Count

BONUS_STAGE, ENDING = "bonus stage", "ending"


class Pilot(NamedTuple):
    points: int = 0
    lives: int = 0
    upgrades: tuple[str, ...] = ()  # a line's name for each of its levels
    ship: str = "arrow"
    links: int = 0  # of the chain
    specials: int = 1
    sector: Count = Count()  # so far


class Checkpoint(NamedTuple):
    difficulty: str
    seed: int
    wave: int
    pilots: tuple[Pilot, ...]
    practice: bool = False  # it did not begin at wave 1, or it has been continued
    retries: int = 0  # credits that have been lost in this wave
    day: str = ""  # the date, if it is a daily run
    interlude: str = ""  # BONUS_STAGE or ENDING, if one comes before the wave

    @classmethod
    def first(
        cls, difficulty: Difficulty, seed: int, players: int, wave: int = 1, ship: str = "arrow"
    ) -> "Checkpoint":
        pilots = (Pilot(0, difficulty.lives, (), ship),) * players
        return cls(difficulty.name, seed, wave, pilots, wave > 1)

    @property
    def is_lost(self) -> bool:
        """Whether it has had a game over, and has won no wave since."""
        return self.retries > 0

    @property
    def place(self) -> str:
        """Where it resumes, such as "wave 4" or "the ending"."""
        return f"the {self.interlude}" if self.interlude else f"wave {self.wave}"

    def as_the_run_of(self, day: str) -> "Checkpoint":
        """`day` is a date such as 2027-01-31, and that is its seed."""
        return self._replace(seed=int(day.replace("-", "")), day=day)

    def continued(self, difficulty: Difficulty) -> "Checkpoint":
        """A new credit: the upgrades stay, the lives are filled up, and the score starts again."""
        pilots = tuple(Pilot(0, difficulty.lives, p.upgrades, p.ship) for p in self.pilots)
        return self._replace(pilots=pilots, practice=True, retries=self.retries + 1)
