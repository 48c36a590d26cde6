"""A giant is a boss with parts that can be shot off, an entrance, and a long death."""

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
BURNING_STEPS, DEATH_STEPS = 190, 270  # until its last blast, and until that has faded
SINKS_AFTER_STEPS = 5400  # so that it cannot be outwaited
STILL_STEPS, SHIELD_STEPS = 90, 160  # a ship that stands so long is fired at, and then shut out


class Part(Enemy):
    """Its giant puts it in its place at every step."""

    layer = 0
    points = 100

    def __init__(self, sprite: str, width: float, height: float, hit_points: int) -> None:
        super().__init__(
            WIDTH / 2, -99, width, height, Look("sprite", "yellow", sprite), hit_points
        )
        self.full_health = hit_points


class Joint(Actor):
    """One ball of an arm. It hangs between a body and a part, and goes with the part."""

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
        body, part, along = self._body, self._part, self._along
        self.x = body.x + (part.x - body.x) * along
        self.y = body.y + (part.y - body.y) * along - 14 * math.sin(math.pi * along**1.5)


class Giant(Boss):
    SIZE: ClassVar[tuple[int, int]]
    FIGHT_Y: ClassVar[float] = 62

    def __init__(self, wave: Wave) -> None:
        super().__init__(wave, -60, *self.SIZE, "magenta")
        self.points = 400
        self.parts: list[Part] = []
        self.joints: list[Joint] = []
        self.time = 0.0  # how far its dance has gone
        self.sunk = -self.FIGHT_Y - 70
        self._standing: Counter[Owner | None] = Counter()  # steps since each player's ship moved

    @abstractmethod
    def pose(self) -> None:
        """Put the body and the parts where they are at this `time`."""

    @property
    def is_guarded(self) -> bool:
        """Whether shots glance off the body."""
        return False

    def add_parts(
        self, number: int, sprite: str, size: tuple[int, int], share: float
    ) -> list[Part]:
        """`share` is each one's health, beside the body's."""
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
        self.note_phase(world)  # a part may have been hit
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
        """After every actor's own step, so that the parts move as one."""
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
                self._standing[ship.owner] = 0 if has_moved else self._standing[ship.owner] + 1
            self._fire_at_a_still_ship(world)
            self._shield_against_still_ships(world)

    def _fire_at_a_still_ship(self, world: World) -> None:
        """Its first attack is aimed at a ship, and so is its next whenever a ship stands still."""
        ship = max(world.ships, key=lambda ship: self._standing[ship.owner])
        is_due = self.age == ENTRANCE_STEPS + 1 or self._standing[ship.owner] >= STILL_STEPS
        # Under a curtain of orbs, standing in the gap is the right answer.
        is_waiting = bool(world.all(Gap)) or bool(world.all(BurstMark))
        if is_due and not (self.coming or self._still_for or is_waiting):
            self.announce((AimedBurst(ship.x), self), world)

    def _shield_against_still_ships(self, world: World) -> None:
        """Otherwise a player could trade each life for the seconds in which a new ship is safe."""
        is_up = all(self._standing[ship.owner] >= SHIELD_STEPS for ship in world.ships)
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
        for shard in world.all(Shard):
            shard.die(world)
        wrecks = [Wreck(part, 25 + 12 * n) for n, part in enumerate(self.parts) if part.alive]
        world.actors.add(*wrecks, Wreck(self, BURNING_STEPS, is_last=True))
        for part in self.parts:
            part.alive = False


class Wreck(Actor):
    """It shudders, burns and sags, and at last it bursts."""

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
            world.report(
                Blast(x, self.y + rng.uniform(-0.5, 0.5) * self.height, rng.randint(8, 16))
            )
        if self.age >= self._steps:
            self.alive = False
            world.report(
                Finale(self.x, self.y, "yellow") if self._is_last else Blast(self.x, self.y, 24)
            )
