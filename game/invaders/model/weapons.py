"""The things that a power-up can give to a ship: three guns and a shield."""

from typing import ClassVar

from game.invaders.model.bullets import Bomb, Bullet, Laser, Volley
from game.invaders.model.events import Cue


class Gift:
    """Something that a power-up gives to a ship for a short time."""

    name: ClassVar[str] = ""
    colour: ClassVar[str] = "ink"


class Bubble(Gift):
    """A shield that protects the ship for a short time. The ship keeps its current gun."""

    name, colour = "shield", "green"


class Weapon(Gift):
    """The basic gun, which fires one bullet."""

    sound: ClassVar[Cue] = Cue.FIRE

    def make_shots(self, x: float, y: float, volley: Volley) -> list[Bullet]:
        return [Bullet(x, y, volley)]


class SpreadGun(Weapon):
    """A gun that fires three bullets at different angles."""

    name, colour = "spread", "magenta"

    def make_shots(self, x: float, y: float, volley: Volley) -> list[Bullet]:
        return [Bullet(x, y, volley, slant) for slant in (-0.14, 0, 0.14)]


class LaserGun(Weapon):
    """A gun that fires a laser, which passes through enemies."""

    name, colour, sound = "laser", "cyan", Cue.LASER

    def make_shots(self, x: float, y: float, volley: Volley) -> list[Bullet]:
        return [Laser(x, y, volley)]


class BombGun(Weapon):
    """A gun that fires a bomb, which also damages nearby enemies."""

    name, colour = "bomb", "yellow"

    def make_shots(self, x: float, y: float, volley: Volley) -> list[Bullet]:
        return [Bomb(x, y, volley)]


def find_gift(colour: str) -> type[Gift]:
    """Return the gun that has this colour. If no gun has this colour, return the shield."""
    return next((gun for gun in (SpreadGun, LaserGun, BombGun) if gun.colour == colour), Bubble)
