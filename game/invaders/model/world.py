"""The world, and what lives in it: an actor moves and strikes, and a body can also be struck."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import IntEnum, auto
from random import Random
from typing import ClassVar, Protocol, TypeVar

from game.engine.model.entity import STEPS_PER_SECOND, Entities, Entity, Look
from game.invaders.model.data import STEP_SECONDS, Wave
from game.invaders.model.events import Deflected, Event, Hit

FLASH_STEPS = 4

A = TypeVar("A", bound="Actor")


class Team(IntEnum):
    SHIP = auto()
    SHIP_SHOT = auto()
    ENEMY = auto()
    ENEMY_SHOT = auto()
    COVER = auto()
    PICKUP = auto()
    SCENERY = auto()


class Owner(Protocol):
    """What ships, shots and enemies know of a player."""

    colour: str

    def count_hit(self, world: "World") -> None: ...

    def count_miss(self) -> None: ...

    def count_graze(self, world: "World") -> None: ...

    def spend_special(self) -> bool:
        """Return whether there was one."""

    def count_kill(self, enemy: "Body", points: int, world: "World") -> int:
        """Score the points, and return what they were multiplied by."""


class Actor(Entity):
    """An entity that takes a turn in every step, and may run into bodies."""

    team: ClassVar[Team]
    strikes: tuple[Team, ...] = ()  # the teams that it can run into
    holds_up_wave: ClassVar[bool] = False
    sway: ClassVar[float] = 0  # how far it swings to each side of its course
    owner: Owner | None = None  # who scores for what it destroys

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
    """An actor that can be struck."""

    most_damage = sys.maxsize  # that one hit can do to it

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
        self.hit_points -= min(damage, self.most_damage)
        if self.hit_points <= 0:
            self.die(world)
        else:
            self._flash_until = self.age + FLASH_STEPS
            world.report(Hit(striker.x, self.y + self.height / 2, self.look.colour))

    def die(self, world: "World") -> None:
        self.alive = False


class World(ABC):
    """What an actor can see and do. Its subclass `Run` adds the players and the waves."""

    wave: Wave
    wave_number: int

    def __init__(self, seed: int | None) -> None:
        self.rng = Random(seed)
        self.actors: Entities[Actor] = Entities()
        self.steps = 0
        self._events: list[Event] = []
        self._scenery: list[Actor] = []

    @property
    @abstractmethod
    def ships(self) -> Sequence[Body]:
        """Those that are flying."""

    @property
    @abstractmethod
    def fighting(self) -> bool:
        """False during a wave's banner, after its last enemy, and while no ship is flying."""

    @abstractmethod
    def ship_nearest(self, x: float) -> Body: ...

    @abstractmethod
    def any_ship(self) -> Body: ...

    @abstractmethod
    def lose_ship(self, ship: Body) -> None: ...

    def all(self, kind: type[A]) -> list[A]:
        return [actor for actor in self.actors if isinstance(actor, kind)]

    def report(self, event: Event) -> None:
        self._events.append(event)

    def add_scenery(self, *actors: Actor) -> None:
        """Scenery goes when the wave does."""
        self._scenery += actors
        self.actors.add(*actors)

    def remove_enemy_shots(self) -> None:
        for actor in self.actors:
            if actor.team is Team.ENEMY_SHOT:
                actor.alive = False
