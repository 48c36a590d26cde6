"""The saved state of a campaign run."""

from typing import NamedTuple

from game.invaders.model.data import Difficulty
from game.invaders.model.tally import Count

BONUS_STAGE, ENDING = "bonus stage", "ending"


class Pilot(NamedTuple):
    """One player's saved state in a checkpoint."""

    points: int = 0
    lives: int = 0
    upgrades: tuple[str, ...] = ()  # each upgrade's name, repeated once for each of its levels
    ship: str = "arrow"
    links: int = 0  # the length of the player's score chain
    specials: int = 1
    sector: Count = Count()  # the player's statistics in this sector so far


class Checkpoint(NamedTuple):
    """A campaign run as it is just before a wave, with everything that is needed to resume."""

    difficulty: str
    seed: int
    wave: int
    pilots: tuple[Pilot, ...]
    practice: bool = False  # True for a practice run, and for any run after a game over
    retries: int = 0  # the number of game overs in this wave
    day: str = ""  # the date of a daily run, or "" for any other run
    interlude: str = ""  # BONUS_STAGE or ENDING if one of them comes before the wave

    @classmethod
    def first(
        cls, difficulty: Difficulty, seed: int, players: int, wave: int = 1, ship: str = "arrow"
    ) -> "Checkpoint":
        """Return the checkpoint at which a new run starts."""
        pilots = (Pilot(0, difficulty.lives, (), ship),) * players
        return cls(difficulty.name, seed, wave, pilots, wave > 1)

    @property
    def is_lost(self) -> bool:
        """Whether the run has had a game over, and has not won a wave since then."""
        return self.retries > 0

    @property
    def place(self) -> str:
        """The place where the run resumes, in words, such as "wave 4" or "the ending"."""
        return f"the {self.interlude}" if self.interlude else f"wave {self.wave}"

    def make_daily(self, day: str) -> "Checkpoint":
        """Return a copy that is the daily run of `day`, such as "2027-01-31".

        The date is the seed.
        """
        return self._replace(seed=int(day.replace("-", "")), day=day)

    def make_retry(self, difficulty: Difficulty) -> "Checkpoint":
        """Return the checkpoint to use after a game over: same upgrades, full lives, no points."""
        pilots = tuple(Pilot(0, difficulty.lives, p.upgrades, p.ship) for p in self.pilots)
        return self._replace(pilots=pilots, practice=True, retries=self.retries + 1)
