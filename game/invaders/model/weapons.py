"""What a ship fires with."""

from typing import ClassVar

from game.invaders.model.bullets import Bomb, Bullet, Laser, Volley
from game.invaders.model.events import Cue
from game.invaders.model.world import Body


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
