"""What a ship fires with, and what else a power-up can give it."""

from typing import ClassVar

from game.invaders.model.bullets import Bomb, Bullet, Laser, Volley
from game.invaders.model.events import Cue


class Gift:
    name: ClassVar[str] = ""
    colour: ClassVar[str] = "ink"


class Bubble(Gift):
    """It keeps the ship from harm for a while, whatever its gun."""

    name, colour = "shield", "green"


class Weapon(Gift):
    """The plain gun."""

    sound: ClassVar[Cue] = Cue.FIRE

    def shots(self, x: float, y: float, volley: Volley) -> list[Bullet]:
        return [Bullet(x, y, volley)]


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


def gift_for(colour: str) -> type[Gift]:
    return next((gun for gun in (SpreadGun, LaserGun, BombGun) if gun.colour == colour), Bubble)
