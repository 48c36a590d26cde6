"""The score, and the two streaks that feed it."""

from typing import TYPE_CHECKING

from game.invaders.model.actor import Actor
from game.invaders.model.events import Cue, Gained
from game.invaders.model.bullets import POWER_COLOURS, Power, PowerUp

if TYPE_CHECKING:
    from game.invaders.model.world import World

HITS_PER_LEVEL = 5
TOP_MULTIPLIER = 5
RUN_LENGTH = 4
FIRST_EXTRA_LIFE = 5_000
MOST_LIVES = 5


class Score:
    def __init__(self) -> None:
        self.points = 0
        self.hits = self.misses = 0
        self.streak = 0  # hits since the last miss
        self.run_colour, self.run = "", 0  # kills of one colour in a row
        self.next_life = FIRST_EXTRA_LIFE
        self._last_drop: Power | None = None

    @property
    def multiplier(self) -> int:
        return min(TOP_MULTIPLIER, 1 + self.streak // HITS_PER_LEVEL)

    @property
    def towards_next_level(self) -> float:
        return (
            1
            if self.multiplier == TOP_MULTIPLIER
            else self.streak % HITS_PER_LEVEL / HITS_PER_LEVEL
        )

    @property
    def accuracy(self) -> float:
        return self.hits / max(1, self.hits + self.misses)

    @property
    def next_drop(self) -> Power:
        """Each colour has its weapon. The same colour twice running gives the shield."""
        power = next(
            (p for p, colour in POWER_COLOURS.items() if colour == self.run_colour), Power.SHIELD
        )
        return Power.SHIELD if power is self._last_drop else power

    def add(self, points: int, world: "World") -> int:
        points *= self.multiplier
        self.points += points
        if self.points >= self.next_life and world.lives:
            self.next_life *= 3
            world.lives = min(MOST_LIVES, world.lives + 1)
            world.report(Gained(world.ship.x, world.ship.y, "life"))
        return points

    def count_hit(self, world: "World") -> None:
        before = self.multiplier
        self.hits += 1
        self.streak += 1
        if self.multiplier > before:
            world.report(Cue.MULTIPLIER)

    def count_miss(self) -> None:
        self.misses += 1
        self.streak = 0

    def count_kill(self, invader: Actor, colour: str, world: "World") -> None:
        self.run = self.run + 1 if colour == self.run_colour else 1
        self.run_colour = colour
        if self.run == RUN_LENGTH:
            self.run, self._last_drop = 0, self.next_drop
            world.actors.add(PowerUp(invader.x, invader.y, self._last_drop))
            world.report(Cue.POWER_DROP)
