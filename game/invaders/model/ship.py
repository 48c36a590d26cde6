"""The player's ship."""

from typing import TYPE_CHECKING

from game.engine.model.entity import Look
from game.invaders.model.actor import Body, Team
from game.invaders.model.data import SHIP_MARGIN, SHIP_Y, WIDTH
from game.invaders.model.events import Cue, ShipLost
from game.invaders.model.bullets import Bomb, Bullet, Laser, Power, Volley

if TYPE_CHECKING:
    from game.invaders.model.world import World


NEWCOMER = "a new ship is safe for a moment"


class Ship(Body):
    team = Team.SHIP
    layer = 1
    SPEED = 1.6
    RELOAD_STEPS = 14
    POWER_STEPS = 330
    SAFE_STEPS = 150

    def __init__(self, *, safe: bool = False) -> None:
        super().__init__(WIDTH / 2, SHIP_Y, 11, 7, Look("sprite", "ink", "ship"))
        self.power: Power | None = None
        self.power_left = 0
        self.safe_left = 0
        self.volley: Volley | None = None
        self._ready_at = 0
        if safe:
            self.make_safe(self.SAFE_STEPS)

    def step(self, world: "World") -> None:
        self.dx = world.controls.move * self.SPEED
        super().step(world)
        self.x = min(max(self.x, SHIP_MARGIN), WIDTH - SHIP_MARGIN)
        self.safe_left = max(0, self.safe_left - 1)
        if not self.safe_left:
            self.drop_barrier(NEWCOMER)
        self.power_left = max(0, self.power_left - 1)
        if not self.power_left:
            self.power = None
            self.drop_barrier(Power.SHIELD)
        self.look.frame = self.age // 6
        # One volley at a time, so a miss costs time.
        if self.volley and self.volley.spent:
            if not self.volley.hit:
                world.score.count_miss()
            self.volley = None
        if (
            world.controls.fire
            and self.volley is None
            and self.age >= self._ready_at
            and world.fighting
        ):
            self.fire(world)

    def fire(self, world: "World") -> None:
        self.volley = volley = Volley()
        self._ready_at = self.age + self.RELOAD_STEPS
        muzzle = self.x, self.y - 6
        if self.power is Power.SPREAD:
            world.actors.add(*(Bullet(*muzzle, volley, slant) for slant in (-0.14, 0, 0.14)))
        elif self.power is Power.LASER:
            world.actors.add(Laser(*muzzle, volley))
        elif self.power is Power.BOMB:
            world.actors.add(Bomb(*muzzle, volley))
        else:
            world.actors.add(Bullet(*muzzle, volley))
        world.report(Cue.LASER if self.power is Power.LASER else Cue.FIRE)

    def gain(self, power: Power) -> None:
        self.power, self.power_left = power, self.POWER_STEPS

        if power is Power.SHIELD:
            self.raise_barrier(Power.SHIELD, "green")
        else:
            self.drop_barrier(Power.SHIELD)

    def make_safe(self, steps: int) -> None:
        self.safe_left = steps
        self.raise_barrier(NEWCOMER, "ink")

    def die(self, world: "World") -> None:
        super().die(world)
        world.report(ShipLost(self.x, self.y))
        world.lose_life()
