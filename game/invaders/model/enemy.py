"""The base class of all enemies, and the enemies that are not part of a fleet."""

import math

from game.engine.model.entity import Look
from game.invaders.model.data import GROUND_Y, MARGIN, SAUCER_Y, WIDTH
from game.invaders.model.events import Cue, Killed
from game.invaders.model.flight import Flight
from game.invaders.model.world import Actor, Body, Owner, Team, World


class Enemy(Body):
    """A body that is worth points when it is destroyed."""

    team = Team.ENEMY
    layer = 1
    points = 0
    killer: Owner | None = None  # the player who last hit this enemy

    def take_hit(self, striker: Actor, world: World, damage: int = 1) -> None:
        self.killer = striker.owner
        super().take_hit(striker, world, damage)

    def get_points(self) -> int:
        """Return the points for destroying this enemy now."""
        return self.points

    def die(self, world: World) -> None:
        super().die(world)
        points, look, size = self.get_points(), self.look, min(self.width, 30)
        multiplier = self.killer.count_kill(self, points, world) if self.killer else 0
        world.report(
            Killed(self.x, self.y, look.colour, size, points * multiplier, look.name, multiplier)
        )


def find_targets(world: World) -> list[Enemy]:
    """Return the enemies that a shot could damage now."""
    return [
        each for each in world.find_all(Enemy) if each.solid and not each.barriers and each.y > 0
    ]


class Saucer(Enemy):
    """An enemy that crosses the top of the field, and never fires."""

    PRIZES = (50, 100, 100, 150, 300)  # the points that a saucer can be worth

    def __init__(self, direction: int, points: int) -> None:
        x = -8 if direction > 0 else WIDTH + 8
        super().__init__(x, SAUCER_Y, 16, 7, Look("sprite", "red", "saucer"))
        self.dx = 0.8 * direction
        self.points = points

    def step(self, world: World) -> None:
        super().step(world)
        self.look.frame = self.age // 8
        self.alive = -10 < self.x < WIDTH + 10
        if self.age % 24 == 1:
            world.report(Cue.SAUCER)


class Shard(Enemy):
    """A small enemy that falls, and bounces off the walls. Splitters and bosses make shards."""

    strikes = (Team.SHIP, Team.COVER)
    blocks_wave_end = True
    points = 15

    def __init__(self, x: float, y: float, colour: str, direction: int) -> None:
        super().__init__(x, y, 7, 6, Look("sprite", colour, "shard"))
        self.dx, self.dy = 0.7 * direction, 0.75

    def step(self, world: World) -> None:
        super().step(world)
        if not MARGIN < self.x < WIDTH - MARGIN:
            self.dx = math.copysign(self.dx, WIDTH / 2 - self.x)
        self.look.frame = self.age // 8
        self.alive = self.y < GROUND_Y


class Runner(Enemy):
    """A harmless target that flies across a bonus stage."""

    blocks_wave_end = True
    points = 40

    def __init__(self, flight: Flight, colour: str) -> None:
        super().__init__(*flight.compute_position(0), 12, 9, Look("sprite", colour, "runner"))
        self.flight = flight

    def step(self, world: World) -> None:
        super().step(world)
        self.x, self.y = self.flight.compute_position(self.age)
        self.look.frame = self.age // 6
        self.alive = not self.flight.is_over(self.age)
