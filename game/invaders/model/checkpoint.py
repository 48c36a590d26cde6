"""The saved state of one game of the campaign."""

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
    links: int = 0  # every 12 of these add 1 to the player's score multiplier
    specials: int = 1
    sector: Count = Count()  # the player's statistics in this sector so far


class Checkpoint(NamedTuple):
    """One game of the campaign just before a wave, with everything that is needed to resume it."""

    difficulty: str
    seed: int
    wave: int
    pilots: tuple[Pilot, ...]
    practice: bool = False  # True for a practice game, and for any game continued after a game over
    retries: int = 0  # the number of game overs in this wave
    day: str = ""  # the date, if this is the daily game (see `make_daily`); otherwise ""
    interlude: str = ""  # BONUS_STAGE or ENDING if one of them comes before the wave

    @classmethod
    def first(
        cls, difficulty: Difficulty, seed: int, players: int, wave: int = 1, ship: str = "arrow"
    ) -> "Checkpoint":
        """Return the checkpoint at which a new game starts."""
        pilots = (Pilot(0, difficulty.lives, (), ship),) * players
        return cls(difficulty.name, seed, wave, pilots, wave > 1)

    @property
    def is_lost(self) -> bool:
        """Whether the player has had a game over, and has not won a wave since then."""
        return self.retries > 0

    @property
    def place(self) -> str:
        """The place where the game resumes, in words, such as "wave 4" or "the ending"."""
        return f"the {self.interlude}" if self.interlude else f"wave {self.wave}"

    def make_daily(self, day: str) -> "Checkpoint":
        """Return a copy that is the daily game for `day`, such as "2027-01-31".

        The date is used as the random seed, so everyone gets the same waves on that day.
        """
        return self._replace(seed=int(day.replace("-", "")), day=day)

    def make_retry(self, difficulty: Difficulty) -> "Checkpoint":
        """Return the checkpoint to use after a game over: same upgrades, full lives, no points."""
        pilots = tuple(Pilot(0, difficulty.lives, p.upgrades, p.ship) for p in self.pilots)
        return self._replace(pilots=pilots, practice=True, retries=self.retries + 1)
