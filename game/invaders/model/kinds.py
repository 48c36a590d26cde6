"""The invaders of Classic. Each subclass changes one thing, by overriding one or two methods.

To add one, write a class here and name it in a row of `assets/invaders/design.toml`.
"""

import math
from typing import TYPE_CHECKING, ClassVar

from game.invaders.model.world import Actor, Body, Team
from game.invaders.model.data import HEIGHT, SHIELD_Y
from game.invaders.model.enemy import Shard
from game.invaders.model.events import Cue
from game.invaders.model.invader import Invader
from game.invaders.model.shots import Dart, Shot, Weaver

if TYPE_CHECKING:
    from game.invaders.model.run import World


class Stinger(Invader):
    """Its shot weaves."""

    def shot(self, world: "World") -> Shot:
        return Weaver(self.x, self.y + 6, world.wave.shot_speed)


class Sniper(Invader):
    """Its shot is aimed."""

    def shot(self, world: "World") -> Shot:
        return Dart(self.x, self.y + 6, world.wave.shot_speed, world.ship_nearest(self.x))


class Armoured(Invader):
    """No hit costs it more than one plate, and it shows how many are left."""

    def take_hit(self, striker: Actor, world: "World", damage: int = 1) -> None:
        super().take_hit(striker, world, damage=1)
        if 0 < self.hit_points < self.kind.hit_points:
            self.look.name = f"{self.kind.sprite}_{self.hit_points}"


class Splitter(Invader):
    """It dies as two shards, which fall on the ship."""

    def die(self, world: "World") -> None:
        super().die(world)
        world.actors.add(*(Shard(self.x + 4 * side, self.y, self.colour, side) for side in (-1, 1)))
        world.report(Cue.SPLIT)


class Guardian(Invader):
    """While it lives, nothing can hurt the invaders beside it and diagonally above it."""

    def step(self, world: "World") -> None:
        super().step(world)
        if self.age == 1:  # the fleet has been mustered
            for other in filter(self._guards, world.fleet.invaders):
                other.raise_barrier(self, "green")

    def die(self, world: "World") -> None:
        super().die(world)
        for other in world.fleet.invaders:
            other.drop_barrier(self)

    def _guards(self, other: Invader) -> bool:
        # Never those below: they stand in the way of the shot that would end the protection.
        near = abs(other.col - self.col) == 1 and self.row - other.row in (0, 1)
        return near and not isinstance(other, Guardian)


class Diver(Sniper):
    """It shivers, swoops at the ship, and comes back in from the top."""

    SHIVER_STEPS: ClassVar[int] = 40

    def __init__(self) -> None:
        super().__init__()
        self.dive_at: int | None = None
        self._lag = 0.0  # how far above its place it is, on the way back

    def fly(self, world: "World") -> None:
        if self.dive_at is None:
            self.dive_at = self.age + world.rng.randint(150, 1100)
        if self.age < self.dive_at:
            super().fly(world)
            self._lag = max(0, self._lag - 1.5)
            self.y -= self._lag
            if self.dive_at - self.age < self.SHIVER_STEPS:
                self.x += math.sin(self.age * 1.3) * 1.5
        elif self.y < HEIGHT + self.height:
            self._swoop(world)
        else:
            self._lag = self.home_y + self.height
            self.jump_to(self.home_x, -self.height)
            self.dive_at, self.strikes, self.dx, self.dy = None, (), 0, 0
            self.points, self.look.name = self.kind.points, self.kind.sprite

    def _swoop(self, world: "World") -> None:
        if not self.strikes:
            self.strikes = (Team.SHIP,)
            self.points, self.look.name = 2 * self.kind.points, f"{self.kind.sprite}_diving"
            world.report(Cue.DIVE)
        self.dy = min(world.wave.shot_speed, self.dy + 0.04)
        if self.y < SHIELD_Y - 25:  # it commits to its line in time for a dodge
            wanted = max(-1.1, min(1.1, (self.ship_x - self.x) / 30))
            self.dx += (wanted - self.dx) * 0.08

    def strike(self, target: Body, world: "World") -> None:
        target.take_hit(self, world)
        self.killer = target.owner
        self.die(world)
