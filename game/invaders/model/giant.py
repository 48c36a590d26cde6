"""A giant is a boss with parts that can be shot off, an entrance, and a long death."""

import math
from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar

from game.engine.model.entity import Look
from game.invaders.model.boss import Boss
from game.invaders.model.data import WIDTH, Wave
from game.invaders.model.enemy import Enemy, Shard
from game.invaders.model.events import Blast, Cue, Finale, Hit
from game.invaders.model.world import Actor, Team, World

ENTRANCE_STEPS = 170
BURNING_STEPS, DEATH_STEPS = 190, 270  # until its last blast, and until that has faded
SINKS_AFTER_STEPS = 5400  # so that it cannot be outwaited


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
