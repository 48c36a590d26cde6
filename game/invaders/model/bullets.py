"""The ship's shots, and the power-ups that change them."""

import math
from enum import StrEnum
from typing import TYPE_CHECKING

from game.engine.model.entity import Look
from game.invaders.model.actor import Actor, Body, Team
from game.invaders.model.data import GROUND_Y
from game.invaders.model.events import Blast, Gained
from game.invaders.model.shots import Shot

if TYPE_CHECKING:
    from game.invaders.model.world import World


class Power(StrEnum):
    SPREAD = "spread"
    LASER = "laser"
    BOMB = "bomb"
    SHIELD = "shield"


POWER_COLOURS = {
    Power.LASER: "cyan",
    Power.SPREAD: "magenta",
    Power.BOMB: "yellow",
    Power.SHIELD: "green",
}


class Volley:
    """The shots of one press of the trigger. It is a hit if any of them is."""

    def __init__(self) -> None:
        self.shots: list[Bullet] = []
        self.hit = False

    @property
    def spent(self) -> bool:
        return not any(shot.alive for shot in self.shots)


class Bullet(Shot):
    """The ship's plain shot."""

    team = Team.SHIP_SHOT
    strikes = (Team.ENEMY, Team.ENEMY_SHOT, Team.SHIELD)
    SPEED = 5.0

    def __init__(self, x: float, y: float, volley: Volley, slant: float = 0) -> None:
        super().__init__(x, y, 2, 7, Look("sprite", "ink", "bullet"))
        self.aim(math.pi - slant, self.SPEED)
        self.volley = volley
        volley.shots.append(self)

    def strike(self, target: Body, world: "World") -> None:
        if target.team is not Team.SHIELD and not self.volley.hit:
            self.volley.hit = True
            world.score.count_hit(world)
        self.hurt(target, world)

    def hurt(self, target: Body, world: "World") -> None:
        target.take_hit(self, world)
        self.alive = False


class Laser(Bullet):
    """It goes on through whatever it hurts, and hurts each thing once."""

    SPEED = 8.0

    def __init__(self, x: float, y: float, volley: Volley) -> None:
        super().__init__(x, y, volley)
        self.look = Look("sprite", "cyan", "laser")
        self.height = 14
        self._passed: set[Body] = set()

    def hurt(self, target: Body, world: "World") -> None:
        if target.team is Team.SHIELD:
            super().hurt(target, world)
        elif target not in self._passed:
            self._passed.add(target)
            target.take_hit(self, world, damage=2)


class Bomb(Bullet):
    """It bursts, and hurts every enemy near it."""

    SPEED = 4.0
    RADIUS = 22

    def __init__(self, x: float, y: float, volley: Volley) -> None:
        super().__init__(x, y, volley)
        self.look = Look("sprite", "yellow", "bomb")
        self.width = self.height = 5

    def hurt(self, target: Body, world: "World") -> None:
        super().hurt(target, world)
        if target.team is Team.SHIELD:
            return
        world.report(Blast(self.x, self.y, self.RADIUS))
        for actor in world.actors:
            near = math.dist((actor.x, actor.y), (self.x, self.y)) <= self.RADIUS
            hostile = actor.alive and actor.team in (Team.ENEMY, Team.ENEMY_SHOT)
            if near and hostile and isinstance(actor, Body):
                actor.take_hit(self, world)


class PowerUp(Actor):
    """It drifts down, and gives its power to a ship that catches it."""

    layer = 2

    team = Team.PICKUP
    strikes = (Team.SHIP,)

    def __init__(self, x: float, y: float, power: Power) -> None:
        super().__init__(x, y, 11, 11, Look("sprite", POWER_COLOURS[power], f"power_{power}"))
        self.power = power
        self.dy = 1.1

    def step(self, world: "World") -> None:
        self.alive = self.y < GROUND_Y
        super().step(world)
        self.look.frame = self.age // 5

    def strike(self, target: Body, world: "World") -> None:
        self.alive = False
        world.ship.gain(self.power)
        world.report(Gained(self.x, self.y, self.power))
