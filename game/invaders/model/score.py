"""The score. Classic multiplies it for a streak of hits, and the campaign for a chain of kills."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar

from game.invaders.model.events import Cue
from game.invaders.model.power_up import PowerUp
from game.invaders.model.ship import Ship
from game.invaders.model.weapons import Bubble, Gift, gift_for
from game.invaders.model.world import Actor, Body, World

KILLS_FOR_A_GIFT = 4


class Score(ABC):
    first_extra_life: float = math.inf
    EXTRA_LIFE_GROWTH: ClassVar[int]  # each further one needs so many times the points
    MOST_LIVES: ClassVar[int]

    def __init__(self) -> None:
        self.points = 0
        self.hits = self.misses = 0
        self.specials = 0.0  # the whole ones can be spent
        self.kill_colour, self.kills_in_a_row = "", 0  # of that colour
        self._last_drop: type[Gift] | None = None

    @property
    @abstractmethod
    def multiplier(self) -> int: ...

    @property
    @abstractmethod
    def towards_next_level(self) -> float: ...

    @abstractmethod
    def count_loss(self) -> None: ...

    @property
    def accuracy(self) -> float:
        return self.hits / max(1, self.hits + self.misses)

    @property
    def next_drop(self) -> type[Gift]:
        """Each colour has its weapon. The same colour twice running gives the shield."""
        gift = gift_for(self.kill_colour)
        return Bubble if gift is self._last_drop else gift

    def count_hit(self, world: World) -> None:
        self.hits += 1

    def count_miss(self) -> None:
        self.misses += 1

    def count_colour(self, invader: Actor, colour: str, world: World) -> None:
        self.kills_in_a_row = self.kills_in_a_row + 1 if colour == self.kill_colour else 1
        self.kill_colour = colour
        if self.kills_in_a_row == KILLS_FOR_A_GIFT:
            self.kills_in_a_row, self._last_drop = 0, self.next_drop
            world.actors.add(PowerUp(invader.x, invader.y, self._last_drop()))
            world.report(Cue.POWER_DROP)

    def count_kill(self, enemy: Body, world: World) -> None:  # noqa: B027
        """Of any enemy."""

    def count_graze(self, world: World) -> None:  # noqa: B027
        """A shot has only just missed."""

    def step(self, world: World, ship: Ship) -> None:  # noqa: B027
        """A step of the fight has gone by."""


class StreakScore(Score):
    first_extra_life, EXTRA_LIFE_GROWTH, MOST_LIVES = 5_000, 3, 5
    HITS_PER_LEVEL, TOP_MULTIPLIER = 5, 5
    streak = 0  # hits since the last miss

    @property
    def multiplier(self) -> int:
        return min(self.TOP_MULTIPLIER, 1 + self.streak // self.HITS_PER_LEVEL)

    @property
    def towards_next_level(self) -> float:
        if self.multiplier == self.TOP_MULTIPLIER:
            return 1
        return self.streak % self.HITS_PER_LEVEL / self.HITS_PER_LEVEL

    def count_hit(self, world: World) -> None:
        super().count_hit(world)
        before = self.multiplier
        self.streak += 1
        if self.multiplier > before:
            world.report(Cue.MULTIPLIER)

    def count_miss(self) -> None:
        super().count_miss()
        self.streak = 0

    def count_loss(self) -> None:
        self.streak = 0
