"""The base class of all shots, and the enemy's shots."""

import math
from collections.abc import Mapping

from game.engine.model.entity import Look
from game.invaders.model.data import GROUND_Y, WIDTH
from game.invaders.model.events import Hit
from game.invaders.model.world import Body, Team, World


class Shot(Body):
    """A body that flies until it hits something or leaves the field."""

    layer = 2

    def step(self, world: World) -> None:
        # A shot is removed one step after leaving the field, so that the end of its path is still
        # tested for collisions.
        if not (0 < self.y < GROUND_Y and 0 < self.x < WIDTH):
            self.die(world)
        super().step(world)
        self.look.frame = self.age // 5

    def aim(self, angle: float, speed: float) -> None:
        """Set the direction and the speed. `angle` is in radians, and 0 is straight down."""
        self.dx, self.dy = speed * math.sin(angle), speed * math.cos(angle)


class Bolt(Shot):
    """The enemy's basic shot, which flies in a straight line."""

    team = Team.ENEMY_SHOT
    strikes: tuple[Team, ...] = (Team.SHIP, Team.COVER)

    def __init__(self, x: float, y: float, speed: float, angle: float = 0) -> None:
        super().__init__(x, y, 3, 7, Look("sprite", "yellow", "bolt"))
        self.aim(angle, speed)

    def die(self, world: World) -> None:
        super().die(world)
        world.report(Hit(self.x, min(self.y, GROUND_Y), self.look.colour))


class Weaver(Bolt):
    """A shot that swings from side to side as it falls."""

    sway = 7

    def __init__(self, x: float, y: float, speed: float, angle: float = 0) -> None:
        super().__init__(x, y, speed * 0.85, angle)
        self._drift = self.dx
        self.look = Look("sprite", "magenta", "weaver")

    def step(self, world: World) -> None:
        self.dx = self._drift + 0.9 * math.cos(self.age / self.sway)
        super().step(world)


class Dart(Bolt):
    """A fast shot, which enemies use when they aim."""

    MAX_ANGLE = 0.7  # radians from straight down

    def __init__(self, x: float, y: float, speed: float, angle: float = 0) -> None:
        super().__init__(x, y, speed * 1.15, max(-self.MAX_ANGLE, min(self.MAX_ANGLE, angle)))
        self.look = Look("sprite", "red", "dart")
        self.height = 5


class Orb(Bolt):
    """A giant's shot, which cannot be shot down."""

    def __init__(self, x: float, y: float, speed: float, angle: float) -> None:
        super().__init__(x, y, speed, angle)
        self.look = Look("sprite", "red", "orb")
        self.width = self.height = 4
        self.solid = False


class Shell(Bolt):
    """A slow shot that splits into three bolts above the bunkers."""

    BURST_Y = 150

    def __init__(self, x: float, y: float, speed: float, angle: float = 0) -> None:
        super().__init__(x, y, speed * 0.6, angle)
        self.look = Look("sprite", "yellow", "shell")
        self.width = self.height = 6
        self._bursts_at = max(self.BURST_Y, y + 16)

    def step(self, world: World) -> None:
        super().step(world)
        if self.y >= self._bursts_at:
            self.die(world)
            world.actors.add(*(Bolt(self.x, self.y, self.dy / 0.7, a) for a in (-0.4, 0, 0.4)))


SHOTS: Mapping[str, type[Bolt]] = {"bolt": Bolt, "weaver": Weaver, "dart": Dart, "shell": Shell}
