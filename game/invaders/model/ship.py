"""The player's ship."""

from typing import TYPE_CHECKING

from game.engine.model.entity import Look
from game.invaders.model.actor import Actor, Team
from game.invaders.model.data import SHIP_MARGIN, SHIP_Y, WIDTH
from game.invaders.model.events import Cue, Deflected, ShipLost
from game.invaders.model.weapons import Bomb, Bullet, Laser, Power, Volley

if TYPE_CHECKING:
    from game.invaders.model.world import World


class Ship(Actor):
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
        self.safe_left = self.SAFE_STEPS if safe else 0
        self.volley: Volley | None = None
        self._ready_at = 0

    def update(self, context: "World") -> None:
        self.dx = context.controls.move * self.SPEED
        super().update(context)
        self.x = min(max(self.x, SHIP_MARGIN), WIDTH - SHIP_MARGIN)
        self.safe_left = max(0, self.safe_left - 1)
        self.power_left = max(0, self.power_left - 1)
        if not self.power_left:
            self.power = None
        self.look.frame = self.age // 6
        self.look.ring = "green" if self.power is Power.SHIELD else "ink" if self.safe_left else ""

        # One volley at a time, so a miss costs time.
        if self.volley and self.volley.spent:
            if not self.volley.hit:
                context.score.count_miss()
            self.volley = None
        if (
            context.controls.fire
            and self.volley is None
            and self.age >= self._ready_at
            and context.fighting
        ):
            self.fire(context)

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

    def take_hit(self, striker: Actor, world: "World", damage: int = 1) -> None:
        if self.safe_left or self.power is Power.SHIELD:
            world.report(Deflected(striker.x, self.y - 6))
        else:
            super().take_hit(striker, world, damage)

    def die(self, world: "World") -> None:
        super().die(world)
        world.report(ShipLost(self.x, self.y))
        world.lose_life()
