"""A falling gift of a weapon."""

from game.engine.model.entity import Look
from game.invaders.model.data import GROUND_Y
from game.invaders.model.events import Gained
from game.invaders.model.ship import Ship
from game.invaders.model.weapons import Weapon
from game.invaders.model.world import Actor, Body, Team, World


class PowerUp(Actor):
    """It drifts down, and gives its weapon to a ship that catches it."""

    layer = 2
    team = Team.PICKUP
    strikes = (Team.SHIP,)

    def __init__(self, x: float, y: float, weapon: Weapon) -> None:
        super().__init__(x, y, 11, 11, Look("sprite", weapon.colour, f"power_{weapon.name}"))
        self.weapon = weapon
        self.dy = 1.1

    def step(self, world: World) -> None:
        self.alive = self.y < GROUND_Y
        super().step(world)
        self.look.frame = self.age // 5

    def strike(self, target: Body, world: World) -> None:
        assert isinstance(target, Ship)
        self.alive = False
        target.gain(self.weapon)
        world.report(Gained(self.x, self.y, self.weapon.name))
