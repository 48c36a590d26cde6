"""What lives in the world: an actor moves and strikes, and a body can be struck as well."""

from enum import IntEnum, auto
from typing import TYPE_CHECKING, ClassVar

from game.engine.model.entity import STEPS_PER_SECOND, Entity, Look
from game.invaders.model.data import STEP_SECONDS
from game.invaders.model.events import Deflected, Hit

if TYPE_CHECKING:
    from game.invaders.model.player import Player
    from game.invaders.model.run import World

FLASH_STEPS = 4


class Team(IntEnum):
    SHIP = auto()
    SHIP_SHOT = auto()
    ENEMY = auto()
    ENEMY_SHOT = auto()
    SHIELD = auto()
    PICKUP = auto()
    SCENERY = auto()


class Actor(Entity):
    """An entity that takes a turn in every step, and may run into bodies."""

    team: ClassVar[Team]
    strikes: tuple[Team, ...] = ()  # the teams that it can run into
    holds_up_wave: ClassVar[bool] = False
    sway: ClassVar[float] = 0  # how far it swings to each side of its course
    owner: "Player | None" = None  # who scores for what it destroys

    def __init__(self, x: float, y: float, width: float, height: float, look: Look) -> None:
        super().__init__(x, y, width, height, look)
        self.dx = self.dy = 0.0
        self.age = 0  # in steps

    def update(self, seconds: float) -> None:
        super().update(seconds)
        steps = seconds * STEPS_PER_SECOND
        self.x += self.dx * steps
        self.y += self.dy * steps

    def jump_to(self, x: float, y: float) -> None:
        """Be there without passing through what lies between."""
        self.x, self.y = self.last_x, self.last_y = x, y

    def step(self, world: "World") -> None:
        """Take one turn. Subclasses extend this with whatever they do besides moving."""
        self.age += 1
        self.update(STEP_SECONDS)

    def strike(self, target: "Body", world: "World") -> None:
        """Run into a target. Most things that do are spent by it."""
        target.take_hit(self, world)
        self.alive = False


class Body(Actor):
    """An actor that can be struck. In a collision, each of the two decides its own half."""

    def __init__(
        self, x: float, y: float, width: float, height: float, look: Look, hit_points: int = 1
    ) -> None:
        super().__init__(x, y, width, height, look)
        self.hit_points = hit_points
        self.solid = True  # if not, everything passes through it
        self.barriers: dict[object, str] = {}  # whatever keeps it from harm, with a bubble's colour
        self._flash_until = 0

    def step(self, world: "World") -> None:
        super().step(world)
        self.look.flash = self.age < self._flash_until

    def raise_barrier(self, source: object, colour: str) -> None:
        self.barriers[source] = self.look.ring = colour

    def drop_barrier(self, source: object) -> None:
        self.barriers.pop(source, None)
        self.look.ring = next(reversed(self.barriers.values()), "")

    def met_by(self, striker: Actor) -> float | None:
        """How far through this step the striker first touches this body, or None.

        The whole path of both is tested, so nothing passes through anything at any speed.
        """
        enters, leaves = 0.0, 1.0
        for before, after, reach in (
            (striker.last_x - self.last_x, striker.x - self.x, (striker.width + self.width) / 2),
            (striker.last_y - self.last_y, striker.y - self.y, (striker.height + self.height) / 2),
        ):
            if before != after:
                near = (-reach - before) / (after - before)
                far = (reach - before) / (after - before)
                enters, leaves = max(enters, min(near, far)), min(leaves, max(near, far))
            if enters > leaves or (before == after and abs(before) >= reach):
                return None
        return enters

    def take_hit(self, striker: Actor, world: "World", damage: int = 1) -> None:
        if self.barriers:
            world.report(Deflected(striker.x, self.y + 6 if striker.dy < 0 else self.y - 6))
            return
        self.hit_points -= damage
        if self.hit_points <= 0:
            self.die(world)
        else:
            self._flash_until = self.age + FLASH_STEPS
            world.report(Hit(striker.x, self.y + self.height / 2, self.look.colour))

    def die(self, world: "World") -> None:
        self.alive = False


def collide(actors: list[Actor], world: "World") -> None:
    """Let each striker meet whatever lies in its path, nearest first."""
    teams: dict[Team, list[Body]] = {team: [] for team in Team}
    for actor in actors:
        if isinstance(actor, Body) and actor.solid:
            teams[actor.team].append(actor)
    for striker in actors:
        if not (striker.strikes and striker.alive):
            continue
        x, reach = striker.x, abs(striker.x - striker.last_x) + striker.width
        contacts = [
            (when, target)
            for team in striker.strikes
            for target in teams[team]
            if abs(target.x - x) < reach + target.width + abs(target.x - target.last_x)
            and (when := target.met_by(striker)) is not None
        ]
        for when, target in sorted(contacts, key=lambda contact: contact[0]):
            if striker.alive and target.alive:
                _strike_at(when, striker, target, world)


def _strike_at(when: float, striker: Actor, target: Body, world: "World") -> None:
    """Strike from the point of contact, however far past it the step would have gone."""
    end = striker.x, striker.y
    striker.x = striker.last_x + (striker.x - striker.last_x) * when
    striker.y = striker.last_y + (striker.y - striker.last_y) * when
    striker.strike(target, world)
    striker.x, striker.y = end
