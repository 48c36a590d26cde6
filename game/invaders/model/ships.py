"""The campaign's three ships."""

import math

from game.engine.model.entity import Look
from game.invaders.model.bullets import Bullet, Volley
from game.invaders.model.events import Blast
from game.invaders.model.ship import Ship
from game.invaders.model.world import Actor, Body, Team, World


class Arrow(Ship):
    """The first ship, with average speed and a dash."""

    name, about = "arrow", "Steady. Its dash passes through shots."
    VOLLEYS = 2


class Wasp(Ship):
    """A fast, narrow ship that is best at short range. Its shots slow down as they climb."""

    name, about = "wasp", "Quick and slim, with three dashes. Best up close."
    EARNED_AT_WAVE = 6
    SPEED, WIDTH, RELOAD_STEPS, VOLLEYS = 2.1, 9, 10, 3
    SPECIALS, CHARGE_RATE = 3, 1.5
    DRAG = 0.97  # multiplies a shot's speed in each step
    MIN_SHOT_SPEED = 2.2

    def step(self, world: World) -> None:
        super().step(world)
        for shot in (shot for volley in self.volleys for shot in volley.shots):
            if -shot.dy > self.MIN_SHOT_SPEED:
                shot.dx, shot.dy = shot.dx * self.DRAG, shot.dy * self.DRAG


class Pulse(Actor):
    """A growing ring that destroys shots and damages enemies. Each enemy is damaged only once."""

    team = Team.SCENERY
    layer = 2
    SPEED, REACH, DAMAGE = 5, 115, 2

    def __init__(self, ship: Ship) -> None:
        super().__init__(ship.x, ship.y, 0, 0, Look("ring", "cyan"))
        self.owner = ship.player
        self._struck: set[Actor] = set()

    def step(self, world: World) -> None:
        super().step(world)
        radius = self.SPEED * self.age
        self.width = self.height = 2 * radius
        self.alive = radius < self.REACH
        for actor in world.actors:
            is_inside = math.dist((actor.x, actor.y), (self.x, self.y)) < radius
            if is_inside and isinstance(actor, Body) and actor not in self._struck:
                self._struck.add(actor)
                if actor.team is Team.ENEMY_SHOT:
                    actor.die(world)
                elif actor.team is Team.ENEMY and actor.solid:
                    actor.take_hit(self, world, self.DAMAGE)


class Anvil(Ship):
    """A slow ship with heavy shots, and a pulse instead of a dash."""

    name, about = "anvil", "Slow, with heavy shots. Its pulse destroys shots."
    special = "pulse"
    EARNED_AT_WAVE = 11
    SPEED, WIDTH, RELOAD_STEPS, VOLLEYS = 1.4, 11, 20, 2

    def make_shots(self, volley: Volley) -> list[Bullet]:
        shots = super().make_shots(volley)
        for shot in shots:
            shot.damage, shot.pierces, shot.width = shot.damage + 1, shot.pierces + 1, 6
            shot.look.pose = "heavy"
        return shots

    def use_special(self, world: World) -> None:
        self.make_safe(max(self.safe_left, 20))
        world.actors.add(Pulse(self))
        world.report(Blast(self.x, self.y - 8, 20))


SHIPS = {ship.name: ship for ship in (Arrow, Wasp, Anvil)}
