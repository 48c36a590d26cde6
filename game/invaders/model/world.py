"""The game world, and the base classes of the objects in it: `Actor` and `Body`."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import IntEnum, auto
from random import Random
from typing import ClassVar, Protocol, TypeVar

from game.engine.model.entity import STEPS_PER_SECOND, Entities, Entity, Look
from game.invaders.model.data import STEP_SECONDS, Wave
from game.invaders.model.events import Deflected, Event, Hit

FLASH_STEPS = 4  # how long a body flashes white after a hit

A = TypeVar("A", bound="Actor")


class Team(IntEnum):
    """The groups of actors. An actor's `strikes` lists the groups that the actor can hit."""

    SHIP = auto()
    SHIP_SHOT = auto()
    ENEMY = auto()
    ENEMY_SHOT = auto()
    COVER = auto()
    PICKUP = auto()
    SCENERY = auto()


class Owner(Protocol):
    """The attributes and methods of a `Player` that ships, shots and enemies use."""

    colour: str

    def count_hit(self, world: "World") -> None: ...

    def count_miss(self) -> None: ...

    def count_graze(self, world: "World") -> None: ...

    def spend_special(self) -> bool:
        """Remove one of the player's special moves. Return False if the player has none."""

    def count_kill(self, enemy: "Body", points: int, world: "World") -> int:
        """Add the points for a kill to the score, and return the multiplier that was used."""


class Actor(Entity):
    """An entity that acts in every step, and may hit bodies."""

    team: ClassVar[Team]
    strikes: tuple[Team, ...] = ()  # the teams that this actor can hit
    blocks_wave_end: ClassVar[bool] = False  # True if a wave cannot end while this actor lives
    sway: ClassVar[float] = 0  # pixels that this actor swings to each side of its path
    owner: Owner | None = None  # the player who gets the points when this actor kills an enemy

    def __init__(self, x: float, y: float, width: float, height: float, look: Look) -> None:
        super().__init__(x, y, width, height, look)
        self.dx = self.dy = 0.0  # the speed, in pixels per step
        self.age = 0  # steps since this actor was made

    def update(self, seconds: float) -> None:
        super().update(seconds)
        steps = seconds * STEPS_PER_SECOND
        self.x += self.dx * steps
        self.y += self.dy * steps

    def jump_to(self, x: float, y: float) -> None:
        """Move straight to (x, y), without hitting anything on the way."""
        self.x, self.y = self.last_x, self.last_y = x, y

    def step(self, world: "World") -> None:
        """Grow one step older, and move. Subclasses add their own behaviour."""
        self.age += 1
        self.update(STEP_SECONDS)

    def strike(self, target: "Body", world: "World") -> None:
        """Hit `target`, and disappear. Actors that survive a collision override this."""
        target.take_hit(self, world)
        self.alive = False


class Body(Actor):
    """An actor that can be hit, and has hit points."""

    max_damage = sys.maxsize  # the maximum hit points that one hit can remove

    def __init__(
        self, x: float, y: float, width: float, height: float, look: Look, hit_points: int = 1
    ) -> None:
        super().__init__(x, y, width, height, look)
        self.hit_points = hit_points
        self.solid = True  # shots and other actors pass through a body that is not solid
        # A barrier is a shield: a body that has one takes no damage. Each key is the cause of a
        # barrier. Its value is the colour of the ring to draw around the body ("" for no ring).
        self.barriers: dict[object, str] = {}
        self._flash_until = 0

    def step(self, world: "World") -> None:
        super().step(world)
        self.look.flash = self.age < self._flash_until

    def raise_barrier(self, source: object, colour: str) -> None:
        self.barriers[source] = self.look.ring = colour

    def drop_barrier(self, source: object) -> None:
        self.barriers.pop(source, None)
        self.look.ring = next(reversed(self.barriers.values()), "")

    def find_contact(self, striker: Actor) -> float | None:
        """Return when `striker` first touches this body in this step (0 to 1), or None.

        The whole path of both is tested, so even a very fast shot cannot skip over a body.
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
        """Lose hit points, unless a barrier blocks the hit. Die if none are left."""
        if self.barriers:
            world.report(Deflected(striker.x, self.y + 6 if striker.dy < 0 else self.y - 6))
            return
        self.hit_points -= min(damage, self.max_damage)
        if self.hit_points <= 0:
            self.die(world)
        else:
            self._flash_until = self.age + FLASH_STEPS
            world.report(Hit(striker.x, self.y + self.height / 2, self.look.colour))

    def die(self, world: "World") -> None:
        self.alive = False


class World(ABC):
    """The part of a game that actors can use. The subclass `Run` adds players and waves."""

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
        """The ships that are alive."""

    @property
    @abstractmethod
    def fighting(self) -> bool:
        """Whether the ships and the enemies are fighting now.

        This is False while a wave's title is shown, after the wave's last enemy dies, and while no
        ship is alive.
        """

    @abstractmethod
    def find_nearest_ship(self, x: float) -> Body: ...

    @abstractmethod
    def pick_ship(self) -> Body:
        """Return one of the ships, chosen at random."""

    @abstractmethod
    def lose_ship(self, ship: Body) -> None: ...

    def find_all(self, kind: type[A]) -> list[A]:
        """Return every living actor of class `kind`."""
        return [actor for actor in self.actors if isinstance(actor, kind)]

    def report(self, event: Event) -> None:
        """Record an event of this step, for the sounds and the visual effects."""
        self._events.append(event)

    def add_scenery(self, *actors: Actor) -> None:
        """Add actors that are removed when the next wave begins."""
        self._scenery += actors
        self.actors.add(*actors)

    def remove_enemy_shots(self) -> None:
        for actor in self.actors:
            if actor.team is Team.ENEMY_SHOT:
                actor.alive = False
