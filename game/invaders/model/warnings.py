"""The warnings that show where an attack will come, and the beams that start as warnings."""

import math

from game.engine.model.entity import Look
from game.invaders.model.bunker import Bunker
from game.invaders.model.data import GROUND_Y, SHIP_Y
from game.invaders.model.events import Cue
from game.invaders.model.world import Actor, Body, Team, World

WARNING_STEPS = 50  # the time from a warning to its attack


class WarningMark(Actor):
    """A mark on a place that will soon be dangerous."""

    team = Team.ENEMY_SHOT
    DEADLY_STEPS = 32  # how long the danger lasts after the warning

    def step(self, world: World) -> None:
        super().step(world)
        self.look.frame = self.age
        self.alive = self.age < WARNING_STEPS + self.DEADLY_STEPS


class Beam(WarningMark):
    """A vertical ray that is a dotted warning first, and then burns."""

    burns: tuple[Team, ...] = (Team.SHIP,)

    def __init__(self, source: Actor, across: float = 0, colour: str = "red") -> None:
        super().__init__(0, 0, 12, 0, Look("beam", colour, "warning"))
        self.source, self._across = source, across
        self._burnt: set[Body] = set()
        self._hang_from_source()
        self.jump_to(self.x, self.y)

    def _hang_from_source(self) -> None:
        """Stretch the beam from the bottom of its source to the ground."""
        top = self.source.y + self.source.height / 2 - 2
        self.x, self.y = self.source.x + self._across, (top + GROUND_Y) / 2
        self.height = GROUND_Y - top

    def step(self, world: World) -> None:
        super().step(world)
        self._hang_from_source()
        self.alive = self.alive and self.source.alive
        if self.age == WARNING_STEPS:
            self.strikes, self.look.name = self.burns, "burning"
            world.report(Cue.BEAM)
            for bunker in world.find_all(Bunker):
                bunker.scrape(self)

    def strike(self, target: Body, world: World) -> None:
        if target not in self._burnt:
            self._burnt.add(target)
            target.take_hit(self, world)


class Lightning(Beam):
    """A zigzag beam that burns for a shorter time."""

    DEADLY_STEPS = 16

    def __init__(self, source: Actor, *burns: Team) -> None:
        super().__init__(source, colour="cyan")
        self.burns = burns
        self.look.shape = "lightning"


def muzzle_of(source: Actor) -> tuple[float, float]:
    """Return the point from which `source` fires: the middle of its bottom edge."""
    return source.x, source.y + source.height / 2


class Flare(Actor):
    """A growing light on an enemy that is about to fire."""

    team = Team.SCENERY
    layer = 2

    def __init__(self, source: Actor, steps: int = WARNING_STEPS, colour: str = "yellow") -> None:
        super().__init__(*muzzle_of(source), 9, 9, Look("sprite", colour, "flare"))
        self.source, self._steps = source, steps

    def step(self, world: World) -> None:
        super().step(world)
        self.x, self.y = muzzle_of(self.source)
        self.look.frame = 4 * self.age // (self._steps + 1)
        self.alive = self.age < self._steps and self.source.alive


class Sight(Flare):
    """A dotted line that shows where a shot is about to go."""

    def __init__(self, source: Actor, angle: float, length: float, colour: str = "red") -> None:
        super().__init__(source, colour=colour)
        self.look = Look("sight", colour)
        self.width, self.height = length * math.sin(angle), length * math.cos(angle)

    def step(self, world: World) -> None:
        super().step(world)
        self.look.frame = self.age


class Crosshair(Actor):
    """A mark on a ship that a boss is about to aim at."""

    team = Team.SCENERY
    layer = 2

    def __init__(self, ship: Actor) -> None:
        super().__init__(ship.x, ship.y, 19, 13, Look("target", "yellow"))
        self._ship = ship

    def step(self, world: World) -> None:
        super().step(world)
        self.x = self._ship.x
        self.look.frame = self.age
        self.alive = self.age < WARNING_STEPS


class Gap(Actor):
    """A mark on the only safe place under a wall of orbs."""

    team = Team.SCENERY
    STEPS = 200

    def __init__(self, x: float) -> None:
        super().__init__(x, SHIP_Y, 40, 13, Look("target", "green"))

    def step(self, world: World) -> None:
        super().step(world)
        self.look.frame = self.age
        self.alive = self.age < self.STEPS
