"""What a ship fires with, and the power-ups that change that for a while."""

from typing import TYPE_CHECKING, ClassVar

from game.engine.model.entity import Look
from game.invaders.model.world import Actor, Body, Team
from game.invaders.model.bullets import Bomb, Bullet, Laser, Volley
from game.invaders.model.data import GROUND_Y
from game.invaders.model.events import Cue, Gained

if TYPE_CHECKING:
    from game.invaders.model.run import World


class Weapon:
    """The plain gun."""

    name: ClassVar[str] = ""
    colour: ClassVar[str] = "ink"
    sound: ClassVar[Cue] = Cue.FIRE

    def shots(self, x: float, y: float, volley: Volley) -> list[Bullet]:
        return [Bullet(x, y, volley)]

    def mount(self, ship: Body) -> None:
        """The ship has picked it up."""


class SpreadGun(Weapon):
    name, colour = "spread", "magenta"

    def shots(self, x: float, y: float, volley: Volley) -> list[Bullet]:
        return [Bullet(x, y, volley, slant) for slant in (-0.14, 0, 0.14)]


class LaserGun(Weapon):
    name, colour, sound = "laser", "cyan", Cue.LASER

    def shots(self, x: float, y: float, volley: Volley) -> list[Bullet]:
        return [Laser(x, y, volley)]


class BombGun(Weapon):
    name, colour = "bomb", "yellow"

    def shots(self, x: float, y: float, volley: Volley) -> list[Bullet]:
        return [Bomb(x, y, volley)]


class ShieldedGun(Weapon):
    """The plain gun, inside a bubble."""

    name, colour = "shield", "green"

    def mount(self, ship: Body) -> None:
        ship.raise_barrier(self, self.colour)


BETTER_GUNS = (SpreadGun, LaserGun, BombGun)


def weapon_for(colour: str) -> type[Weapon]:
    return next((gun for gun in BETTER_GUNS if gun.colour == colour), ShieldedGun)


class PowerUp(Actor):
    """It drifts down, and gives its weapon to a ship that catches it."""

    layer = 2
    team = Team.PICKUP
    strikes = (Team.SHIP,)

    def __init__(self, x: float, y: float, weapon: Weapon) -> None:
        super().__init__(x, y, 11, 11, Look("sprite", weapon.colour, f"power_{weapon.name}"))
        self.weapon = weapon
        self.dy = 1.1

    def step(self, world: "World") -> None:
        self.alive = self.y < GROUND_Y
        super().step(world)
        self.look.frame = self.age // 5

    def strike(self, target: Body, world: "World") -> None:
        assert target.owner
        self.alive = False
        target.owner.ship.gain(self.weapon)
        world.report(Gained(self.x, self.y, self.weapon.name))
