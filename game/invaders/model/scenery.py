"""The special objects, such as rocks, that make each sector of the campaign different."""

import math
from collections.abc import Callable, Mapping, Sequence

from game.engine.model.entity import Look
from game.invaders.model.bullets import Bullet
from game.invaders.model.data import GROUND_Y, SHIP_MARGIN, WIDTH
from game.invaders.model.events import Blast, Cue
from game.invaders.model.shots import Shot
from game.invaders.model.warnings import WARNING_STEPS, Lightning
from game.invaders.model.world import Actor, Body, Team, World


class Prism(Actor):
    """A moving crystal that splits a ship's shot into three."""

    team = Team.SCENERY

    def __init__(self) -> None:
        super().__init__(WIDTH / 2, 176, 30, 9, Look("sprite", "cyan", "prism"))

    def step(self, world: World) -> None:
        super().step(world)
        self.x = WIDTH / 2 + 90 * math.sin(self.age / 170)
        for shot in world.find_all(Bullet):
            if shot.y <= self.y < shot.last_y and abs(shot.x - self.x) < self.width / 2:
                world.actors.add(shot.make_copy(slant=-0.22), shot.make_copy(slant=0.22))
                world.report(Cue.PRISM)


class Rock(Body):
    """A drifting rock that stops all shots until it breaks."""

    team = Team.COVER
    SIZES = ((14, 12), (22, 17), (30, 22))

    def __init__(self, x: float, y: float, size: int, speed: float) -> None:
        look = Look("sprite", "steel", f"rock_{size}")
        super().__init__(x, y, *self.SIZES[size], look, hit_points=3 + 3 * size)
        self.size, self.dx = size, speed

    def step(self, world: World) -> None:
        super().step(world)
        if abs(self.x - WIDTH / 2) > WIDTH / 2 + 18:
            self.jump_to(WIDTH - self.x + 2 * self.dx, self.y)

    def die(self, world: World) -> None:
        """Break into a smaller rock. The smallest rock is replaced by a large one at the edge."""
        super().die(world)
        world.report(Blast(self.x, self.y, self.width / 2))
        edge = -16 if self.dx > 0 else WIDTH + 16
        x, size = (self.x, self.size - 1) if self.size else (edge, 2)
        world.add_scenery(Rock(x, self.y, size, self.dx))


class Conveyor(Actor):
    """A moving floor that carries the ships left and right."""

    team = Team.SCENERY

    def __init__(self) -> None:
        super().__init__(WIDTH / 2, GROUND_Y + 3, WIDTH, 7, Look("belt", "yellow"))
        self.speed = self._travelled = 0.0

    def step(self, world: World) -> None:
        super().step(world)
        self.speed = max(-0.55, min(0.55, 2 * math.sin(self.age / 130)))
        self._travelled += self.speed
        self.look.frame = round(self._travelled)
        self.look.name = "right" if self.speed > 0 else "left"
        for ship in world.ships:
            ship.x = min(max(ship.x + self.speed, SHIP_MARGIN), WIDTH - SHIP_MARGIN)


class Cloud(Actor):
    """A cloud that follows a ship, and fires lightning down.

    The lightning also hits enemies, so a player can lead the cloud over the fleet.
    """

    team = Team.SCENERY
    layer = 2
    CYCLE = 330  # steps from one lightning strike to the next

    def __init__(self) -> None:
        super().__init__(WIDTH / 2, 18, 44, 16, Look("sprite", "cyan", "cloud"))

    def step(self, world: World) -> None:
        moment = self.age % self.CYCLE
        is_charging = moment >= self.CYCLE - WARNING_STEPS - Lightning.DEADLY_STEPS
        self.dx = (
            0 if is_charging else max(-0.7, min(0.7, world.find_nearest_ship(self.x).x - self.x))
        )
        if moment == self.CYCLE - WARNING_STEPS - Lightning.DEADLY_STEPS and world.fighting:
            world.actors.add(lightning := Lightning(self, Team.SHIP, Team.ENEMY))
            lightning.owner = world.find_nearest_ship(self.x).owner  # this player gets the points
            world.report(Cue.WARNING)
        self.look.name = "cloud_lit" if is_charging else "cloud"
        super().step(world)


class Well(Actor):
    """A black hole that bends all nearby shots towards itself."""

    team = Team.SCENERY
    REACH = 62

    def __init__(self) -> None:
        super().__init__(WIDTH / 2, 160, 30, 30, Look("sprite", "magenta", "well"))

    def step(self, world: World) -> None:
        super().step(world)
        self.x = WIDTH / 2 + 80 * math.sin(self.age / 210)
        self.look.frame = self.age // 7
        for shot in world.find_all(Shot):
            nearness = 1 - math.dist((shot.x, shot.y), (self.x, self.y)) / self.REACH
            # The pull grows with the square of the speed, so that fast and slow shots follow
            # the same curve.
            if nearness > 0:
                shot.dx += math.copysign(0.0065 * nearness * shot.dy**2, self.x - shot.x)


def _make_rocks() -> list[Actor]:
    lanes = ((150, 0.3), (174, -0.22))
    return [Rock(20 + 98 * n, y, (n + y) % 3, speed) for y, speed in lanes for n in range(3)]


SCENERY: Mapping[str, Callable[[], Sequence[Actor]]] = {
    "orbit": lambda: [Prism()],
    "belt": _make_rocks,
    "foundry": lambda: [Conveyor()],
    "storm": lambda: [Cloud()],
    "hive": lambda: [Well()],
}
