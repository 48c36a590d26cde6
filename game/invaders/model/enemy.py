"""Whatever the player scores for, and the enemies that fly alone."""

import math

from game.engine.model.entity import Look
from game.invaders.model.data import GROUND_Y, MARGIN, SAUCER_Y, WIDTH
from game.invaders.model.events import Cue, Killed
from game.invaders.model.flight import Flight
from game.invaders.model.world import Actor, Body, Owner, Team, World


class Enemy(Body):
    """An actor that is worth points."""

    team = Team.ENEMY
    layer = 1
    points = 0
    killer: Owner | None = None  # the owner of the last thing to hit it

    def take_hit(self, striker: Actor, world: World, damage: int = 1) -> None:
        self.killer = striker.owner
        super().take_hit(striker, world, damage)

    def points_now(self) -> int:
        return self.points

    def die(self, world: World) -> None:
        super().die(world)
        points, look, size = self.points_now(), self.look, min(self.width, 30)
        multiplier = self.killer.count_kill(self, points, world) if self.killer else 0
        world.report(
            Killed(self.x, self.y, look.colour, size, points * multiplier, look.name, multiplier)
        )


def targets(world: World) -> list[Enemy]:
    """The enemies that a shot could hurt just now."""
    return [each for each in world.all(Enemy) if each.solid and not each.barriers and each.y > 0]


class Saucer(Enemy):
    """It crosses the top of the field, and never fires."""

    PRIZES = (50, 100, 100, 150, 300)

    def __init__(self, direction: int, points: int) -> None:
        super().__init__(
            -8 if direction > 0 else WIDTH + 8, SAUCER_Y, 16, 7, Look("sprite", "red", "saucer")
        )
        self.dx = 0.8 * direction
        self.points = points

    def step(self, world: World) -> None:
        super().step(world)
        self.look.frame = self.age // 8
        self.alive = -10 < self.x < WIDTH + 10
        if self.age % 24 == 1:
            world.report(Cue.SAUCER)


class Shard(Enemy):
    """Half of a splitter, or a boss's spawn. It tumbles down, and bounces off the walls."""

    strikes = (Team.SHIP, Team.COVER)
    holds_up_wave = True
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
    """A target of a bonus stage. It follows its flight across the field, and harms nobody."""

    holds_up_wave = True
    points = 40

    def __init__(self, flight: Flight, colour: str) -> None:
        super().__init__(*flight.place(0), 12, 9, Look("sprite", colour, "runner"))
        self.flight = flight

    def step(self, world: World) -> None:
        super().step(world)
        self.x, self.y = self.flight.place(self.age)
        self.look.frame = self.age // 6
        self.alive = not self.flight.is_over(self.age)
