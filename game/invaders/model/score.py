"""The base class of scores, and the score of Classic mode."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar

from game.invaders.model.events import Cue
from game.invaders.model.power_up import PowerUp
from game.invaders.model.ship import Ship
from game.invaders.model.weapons import Bubble, Gift, find_gift
from game.invaders.model.world import Actor, Body, World

KILLS_PER_GIFT = 4  # killing 4 invaders of one colour, one after another, earns a power-up


class Score(ABC):
    """One player's points, accuracy, and progress towards the next power-up."""

    first_extra_life: float = math.inf  # the points that earn the first extra life
    EXTRA_LIFE_GROWTH: ClassVar[int]  # each extra life needs this many times more points
    MOST_LIVES: ClassVar[int]

    def __init__(self) -> None:
        self.points = 0
        self.hits = self.misses = 0
        # The special moves that the player can use. 1.5 means one, and half of the next one.
        self.specials = 0.0
        # The colour of the last invader killed, and the number of kills since the colour changed.
        self.kill_colour, self.kills_in_a_row = "", 0
        self._last_drop: type[Gift] | None = None

    @property
    @abstractmethod
    def multiplier(self) -> int: ...

    @property
    @abstractmethod
    def multiplier_progress(self) -> float:
        """The progress towards the next multiplier, from 0 to 1."""

    @abstractmethod
    def count_loss(self) -> None:
        """Record that the player has lost a ship."""

    @property
    def accuracy(self) -> float:
        return self.hits / max(1, self.hits + self.misses)

    @property
    def next_drop(self) -> type[Gift]:
        """The gun or shield that the next power-up gives.

        This is the gun with the colour of the last invader killed. If no gun has that colour, or if
        the previous power-up gave the same gun, this is the shield.
        """
        gift = find_gift(self.kill_colour)
        return Bubble if gift is self._last_drop else gift

    def count_hit(self, world: World) -> None:
        self.hits += 1

    def count_miss(self) -> None:
        self.misses += 1

    def count_colour(self, invader: Actor, colour: str, world: World) -> None:
        """Record a killed invader's colour. Drop a power-up after a series of the same colour."""
        self.kills_in_a_row = self.kills_in_a_row + 1 if colour == self.kill_colour else 1
        self.kill_colour = colour
        if self.kills_in_a_row == KILLS_PER_GIFT:
            self.kills_in_a_row, self._last_drop = 0, self.next_drop
            world.actors.add(PowerUp(invader.x, invader.y, self._last_drop()))
            world.report(Cue.POWER_DROP)

    def count_kill(self, enemy: Body, world: World) -> None:  # noqa: B027
        """Record a kill of any enemy. By default, do nothing."""

    def count_graze(self, world: World) -> None:  # noqa: B027
        """Record that a shot only just missed the ship. By default, do nothing."""

    def step(self, world: World, ship: Ship) -> None:  # noqa: B027
        """Update the score for one step of fighting. By default, do nothing."""


class StreakScore(Score):
    """The score of Classic mode. Its multiplier grows with the hits since the last miss."""

    first_extra_life, EXTRA_LIFE_GROWTH, MOST_LIVES = 5_000, 3, 5
    HITS_PER_LEVEL, TOP_MULTIPLIER = 5, 5
    streak = 0  # hits since the last miss

    @property
    def multiplier(self) -> int:
        return min(self.TOP_MULTIPLIER, 1 + self.streak // self.HITS_PER_LEVEL)

    @property
    def multiplier_progress(self) -> float:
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
