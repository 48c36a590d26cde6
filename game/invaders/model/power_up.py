"""The power-up: a falling item that gives a gun or a shield to a ship."""

from game.engine.model.entity import Look
from game.invaders.model.data import GROUND_Y
from game.invaders.model.events import Gained
from game.invaders.model.ship import Ship
from game.invaders.model.weapons import Gift
from game.invaders.model.world import Actor, Body, Team, World


class PowerUp(Actor):
    """A falling item that gives a gun or a shield to a ship."""

    layer = 2
    team = Team.PICKUP
    strikes = (Team.SHIP,)

    def __init__(self, x: float, y: float, gift: Gift) -> None:
        super().__init__(x, y, 11, 11, Look("sprite", gift.colour, f"power_{gift.name}"))
        self.gift = gift
        self.dy = 1.1

    def step(self, world: World) -> None:
        self.alive = self.y < GROUND_Y
        super().step(world)
        self.look.frame = self.age // 5

    def strike(self, target: Body, world: World) -> None:
        assert isinstance(target, Ship)
        self.alive = False
        target.gain(self.gift)
        world.report(Gained(self.x, self.y, self.gift.name))
