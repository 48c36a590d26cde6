"""The base class of the campaign's bosses, which are called giants, and the pieces of a giant."""

import math
from abc import abstractmethod
from collections import Counter
from dataclasses import replace
from typing import ClassVar

from game.engine.model.entity import Look
from game.invaders.model.attacks import AimedBurst, BurstMark
from game.invaders.model.boss import Boss
from game.invaders.model.data import WIDTH, Wave
from game.invaders.model.enemy import Enemy, Shard
from game.invaders.model.events import Blast, Cue, Finale, Hit
from game.invaders.model.warnings import Gap
from game.invaders.model.world import Actor, Owner, Team, World

ENTRANCE_STEPS = 170
# A dead boss burns for BURNING_STEPS, and then explodes. DEATH_STEPS includes that explosion.
BURNING_STEPS, DEATH_STEPS = 190, 270
SINKS_AFTER_STEPS = 5400  # after this time the boss moves down, so the player cannot wait forever
# A boss fires at a ship that has not moved for STILL_STEPS, and shields itself when no ship has
# moved for SHIELD_STEPS.
STILL_STEPS, SHIELD_STEPS = 90, 160


class Part(Enemy):
    """A piece of a giant that can be shot off. The giant sets the part's position in every step."""

    layer = 0
    points = 100

    def __init__(self, sprite: str, width: float, height: float, hit_points: int) -> None:
        look = Look("sprite", "yellow", sprite)
        super().__init__(WIDTH / 2, -99, width, height, look, hit_points)
        self.full_health = hit_points


class Joint(Actor):
    """One ball of the arm between a giant and a part. The joint dies when the part dies."""

    team = Team.SCENERY
    layer = -1

    def __init__(self, body: Actor, part: Actor, along: float, sprite: str) -> None:
        super().__init__(WIDTH / 2, -99, 9, 9, Look("sprite", "steel", sprite))
        self._body, self._part, self._along = body, part, along

    def step(self, world: World) -> None:
        super().step(world)
        if not self._part.alive:
            self.alive = False
            world.report(Hit(self.x, self.y, "steel"))

    def hang(self) -> None:
        """Move to this joint's place on the curve from the body to the part."""
        body, part, along = self._body, self._part, self._along
        self.x = body.x + (part.x - body.x) * along
        self.y = body.y + (part.y - body.y) * along - 14 * math.sin(math.pi * along**1.5)


class Giant(Boss):
    """A boss of the campaign, with parts that can be shot off."""

    SIZE: ClassVar[tuple[int, int]]
    FIGHT_Y: ClassVar[float] = 62  # the boss's usual y during the fight

    def __init__(self, wave: Wave) -> None:
        super().__init__(wave, -60, *self.SIZE, "magenta")
        self.points = 400
        self.parts: list[Part] = []
        self.joints: list[Joint] = []
        self.time = 0.0  # this grows as the boss moves; `pose` calculates positions from it
        self.sunk = -self.FIGHT_Y - 70  # pixels below FIGHT_Y; the boss starts above the screen
        # For each player, the steps since that player's ship last moved.
        self._still_steps: Counter[Owner | None] = Counter()

    @abstractmethod
    def pose(self) -> None:
        """Set the positions of the body and the parts for the current `time`."""

    @property
    def is_guarded(self) -> bool:
        """Whether the giant's body is protected from shots now."""
        return False

    def add_parts(
        self, number: int, sprite: str, size: tuple[int, int], share: float
    ) -> list[Part]:
        """Add `number` equal parts, and return them. Each has `share` times the body's health."""
        parts = [Part(sprite, *size, math.ceil(self.full_health * share)) for _ in range(number)]
        self.parts += parts
        return parts

    def add_arm(self, part: Part, joints: int, sprite: str) -> None:
        self.joints += [Joint(self, part, 0.3 + 0.62 * n / joints, sprite) for n in range(joints)]

    @property
    def base_y(self) -> float:
        return self.FIGHT_Y + self.sunk

    @property
    def health(self) -> float:
        left = self.hit_points + sum(part.hit_points for part in self.parts if part.alive)
        return max(0, left) / (self.full_health + sum(part.full_health for part in self.parts))

    def step(self, world: World) -> None:
        super().step(world)
        self.check_phase(world)  # damage to a `Part` also lowers `health`, so check in every step
        if self.age <= ENTRANCE_STEPS:
            self.sunk = (-self.FIGHT_Y - 70) * (1 - self.age / ENTRANCE_STEPS) ** 2
            self.time += 0.5
            if self.age in (1, ENTRANCE_STEPS):
                world.report(Cue.ARRIVAL if self.age == 1 else Cue.BOSS_PHASE)
        if self.is_guarded or self.age < ENTRANCE_STEPS:
            self.raise_barrier(Giant, "" if self.age < ENTRANCE_STEPS else "cyan")
        else:
            self.drop_barrier(Giant)

    def arrange(self) -> None:
        """Position the body, the parts and the joints.

        The world calls this after all actors have moved, so that the pieces stay together.
        """
        self.pose()
        for joint in self.joints:
            joint.hang()
        if self.age <= 1:
            for actor in (self, *self.parts, *self.joints):
                actor.jump_to(actor.x, actor.y)

    def fight(self, world: World) -> None:
        if self.age > ENTRANCE_STEPS:
            super().fight(world)
            for ship in world.ships:
                has_moved = ship.x != ship.last_x
                self._still_steps[ship.owner] = (
                    0 if has_moved else self._still_steps[ship.owner] + 1
                )
            self._fire_at_a_still_ship(world)
            self._shield_against_still_ships(world)

    def _fire_at_a_still_ship(self, world: World) -> None:
        """Aim an attack at a ship when the fight starts, and whenever a ship stays still."""
        ship = max(world.ships, key=lambda ship: self._still_steps[ship.owner])
        is_due = self.age == ENTRANCE_STEPS + 1 or self._still_steps[ship.owner] >= STILL_STEPS
        # During a `Curtain` attack a ship may stay still, because only one place is safe.
        is_waiting = bool(world.find_all(Gap)) or bool(world.find_all(BurstMark))
        if is_due and not (self.next_move or self._still_for or is_waiting):
            self.announce((AimedBurst(ship.x), self), world)

    def _shield_against_still_ships(self, world: World) -> None:
        """Shield the giant while every ship stays still.

        Without this, a player could win without moving, by firing while each new ship is safe.
        """
        is_up = all(self._still_steps[ship.owner] >= SHIELD_STEPS for ship in world.ships)
        for body in (self, *self.parts):
            if is_up:
                body.raise_barrier(self, "cyan")
            elif self in body.barriers:
                body.drop_barrier(self)

    def roam(self, world: World) -> None:
        self.time += 1 + 0.2 * self.phase
        if self.age > SINKS_AFTER_STEPS:
            self.sunk += 0.06

    def die(self, world: World) -> None:
        super().die(world)
        for shard in world.find_all(Shard):
            shard.die(world)
        wrecks = [Wreck(part, 25 + 12 * n) for n, part in enumerate(self.parts) if part.alive]
        world.actors.add(*wrecks, Wreck(self, BURNING_STEPS, is_last=True))
        for part in self.parts:
            part.alive = False


class Wreck(Actor):
    """The remains of a giant or a part, which burn and then explode."""

    team = Team.SCENERY

    def __init__(self, was: Actor, steps: int, *, is_last: bool = False) -> None:
        super().__init__(was.x, was.y, was.width, was.height, replace(was.look, ring=""))
        self._steps, self._is_last = steps, is_last
        self.dy = 0.16

    def step(self, world: World) -> None:
        super().step(world)
        rng = world.rng
        self.x += math.sin(self.age * 1.7) * 1.2
        self.look.flash = self.age % 24 < 3
        if self.age % (11 if self.age < 100 else 5) == 0:
            x = self.x + rng.uniform(-0.5, 0.5) * self.width
            y = self.y + rng.uniform(-0.5, 0.5) * self.height
            world.report(Blast(x, y, rng.randint(8, 16)))
        if self.age >= self._steps:
            self.alive = False
            world.report(Finale(self.x, self.y) if self._is_last else Blast(self.x, self.y, 24))
