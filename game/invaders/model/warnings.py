"""Dangers that show where they will be before they come."""

from game.engine.model.entity import Look
from game.invaders.model.data import GROUND_Y
from game.invaders.model.events import Cue
from game.invaders.model.shield import Shield
from game.invaders.model.world import Actor, Body, Team, World

WARNING_STEPS = 50


class WarningMark(Actor):
    """It marks a stretch of the ships' line that is about to be deadly."""

    team = Team.ENEMY_SHOT
    DEADLY_STEPS = 32

    def step(self, world: World) -> None:
        super().step(world)
        self.look.frame = self.age
        self.alive = self.age < WARNING_STEPS + self.DEADLY_STEPS


class Beam(WarningMark):
    """A column below its source: only a dotted line at first, and then it burns."""

    burns: tuple[Team, ...] = (Team.SHIP,)

    def __init__(self, source: Actor, across: float = 0, colour: str = "red") -> None:
        super().__init__(0, 0, 12, 0, Look("beam", colour, "warning"))
        self.source, self._across = source, across
        self._burnt: set[Body] = set()
        self._hang_from_source()
        self.jump_to(self.x, self.y)

    def _hang_from_source(self) -> None:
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
            for shield in world.all(Shield):
                shield.scrape(self)

    def strike(self, target: Body, world: World) -> None:
        if target not in self._burnt:
            self._burnt.add(target)
            target.take_hit(self, world)


class Lightning(Beam):
    """A short, jagged beam."""

    DEADLY_STEPS = 16

    def __init__(self, source: Actor, *burns: Team) -> None:
        super().__init__(source, colour="cyan")
        self.burns = burns
        self.look.shape = "lightning"


class Flare(Actor):
    """The light that gathers at a muzzle before it fires."""

    team = Team.SCENERY
    layer = 2

    def __init__(self, source: Actor) -> None:
        super().__init__(
            source.x, source.y + source.height / 2, 9, 9, Look("sprite", "yellow", "flare")
        )
        self.source = source

    def step(self, world: World) -> None:
        super().step(world)
        self.x, self.y = self.source.x, self.source.y + self.source.height / 2
        self.look.frame = 4 * self.age // (WARNING_STEPS + 1)
        self.alive = self.age < WARNING_STEPS and self.source.alive
