"""What bosses do. Each attack is announced, and then launched from one part of a body."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from game.engine.model.entity import Look
from game.invaders.model.data import SHIP_Y, WIDTH
from game.invaders.model.enemy import Shard
from game.invaders.model.events import Blast, Cue
from game.invaders.model.shots import Bolt, Dart, Orb, Shell
from game.invaders.model.warnings import (
    WARNING_STEPS,
    Beam,
    Crosshair,
    Flare,
    Gap,
    Sight,
    WarningMark,
    muzzle,
)
from game.invaders.model.world import Actor, Team, World


@dataclass(frozen=True)
class Attack(ABC):
    sound: ClassVar[Cue] = Cue.WARNING  # as it is announced
    pause: ClassVar[int] = 0  # steps for which the boss then holds still

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source))

    @abstractmethod
    def launch(self, source: Actor, world: World) -> None: ...


@dataclass(frozen=True)
class Fan(Attack):
    sound = Cue.CHARGE
    spokes: int = 5
    gap: float = 0.19
    shot: type[Bolt] = Bolt

    @property
    def angles(self) -> list[float]:
        return [self.gap * (spoke - (self.spokes - 1) / 2) for spoke in range(self.spokes)]

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source), *(Sight(source, angle, 60) for angle in self.angles))

    def launch(self, source: Actor, world: World) -> None:
        for angle in self.angles:
            world.actors.add(self.shot(*muzzle(source), world.wave.shot_speed, angle))
        world.report(Cue.ENEMY_FIRE)


class Salvo(Attack):
    """Three aimed darts."""

    sound = Cue.LOCK

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source, colour="red"), *map(Crosshair, world.ships))

    def launch(self, source: Actor, world: World) -> None:
        (x, y), ship = muzzle(source), world.any_ship()
        for side in (-1, 0, 1):
            speed = world.wave.shot_speed * (1.1 + 0.15 * side)
            start = x + min(17, source.width * 0.4) * side
            world.actors.add(Dart(start, y, speed, math.atan2(ship.x - start, ship.y - y)))
        world.report(Cue.ENEMY_FIRE)


@dataclass(frozen=True)
class Spawn(Attack):
    sound = Cue.HATCH
    offsets: tuple[int, ...] = (-18, -6, 6, 18)

    def announce(self, source: Actor, world: World) -> None:
        sights = (Sight(source, side * 0.75, 30, "green") for side in (-1, 1))
        world.actors.add(Flare(source, colour="green"), *sights)

    def launch(self, source: Actor, world: World) -> None:
        x, y = muzzle(source)
        for offset in self.offsets:
            world.actors.add(Shard(x + offset, y, source.look.colour, 1 if offset > 0 else -1))
        world.report(Cue.SPLIT)


@dataclass(frozen=True)
class Burn(Attack):
    pause = Beam.DEADLY_STEPS
    offsets: tuple[int, ...] = (0,)

    def announce(self, source: Actor, world: World) -> None:
        super().announce(source, world)
        world.actors.add(*(Beam(source, offset) for offset in self.offsets))

    def launch(self, source: Actor, world: World) -> None:
        world.report(Blast(*muzzle(source), 10))


class Bombard(Attack):
    sound = Cue.SWELL

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source), Sight(source, 0, 40, "yellow"))

    def launch(self, source: Actor, world: World) -> None:
        world.actors.add(Shell(*muzzle(source), world.wave.shot_speed))
        world.report(Cue.ENEMY_FIRE)


class Curtain(Attack):
    """A wall of orbs, with one gap near the ship."""

    sound = Cue.SWELL

    def announce(self, source: Actor, world: World) -> None:
        x = min(max(world.any_ship().x + world.rng.uniform(-45, 45), 30), WIDTH - 30)
        world.actors.add(Flare(source, colour="red"), Gap(x))

    def launch(self, source: Actor, world: World) -> None:
        (x, y), gap = muzzle(source), next((each.x for each in world.all(Gap)[::-1]), source.x)
        for goal in range(10, WIDTH, 14):
            if abs(goal - gap) > 24:
                angle = math.atan2(goal - x, SHIP_Y - y)
                speed = 0.7 * world.wave.shot_speed / math.cos(angle)  # so that they land together
                world.actors.add(Orb(x, y, speed, angle))
        world.report(Cue.ENEMY_FIRE)


class BurstMark(WarningMark):
    """It marks a stretch of the ships' line, and then its source fires three quick orbs there."""

    FLIGHT_STEPS = 18
    ACROSS: ClassVar = {WARNING_STEPS: 0, WARNING_STEPS + 4: -8, WARNING_STEPS + 8: 8}  # by age

    def __init__(self, source: Actor, x: float) -> None:
        super().__init__(x, SHIP_Y, 22, 11, Look("target", "red"))
        self.source = source

    def step(self, world: World) -> None:
        super().step(world)
        if self.age in self.ACROSS:
            x, y = muzzle(self.source)
            across, down = self.x + self.ACROSS[self.age] - x, SHIP_Y - y
            orb = Orb(x, y, math.hypot(across, down) / self.FLIGHT_STEPS, math.atan2(across, down))
            orb.strikes = (Team.SHIP,)  # a bunker is no shelter from it
            world.actors.add(orb)


@dataclass(frozen=True)
class AimedBurst(Attack):
    """Orbs at a marked place. They cannot be shot down, so a ship that is there must move."""

    sound = Cue.LOCK
    x: float

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source, colour="red"), BurstMark(source, self.x))

    def launch(self, source: Actor, world: World) -> None:
        world.report(Cue.ENEMY_FIRE)


class Hose(Actor):
    """It stays at a muzzle, and sprays orbs to and fro."""

    team = Team.ENEMY_SHOT
    STEPS, GAP = 110, 11

    def __init__(self, source: Actor, turn: int) -> None:
        super().__init__(*muzzle(source), 5, 5, Look("sprite", "yellow", "flare", frame=2))
        self.source, self._turn = source, turn

    def step(self, world: World) -> None:
        super().step(world)
        self.x, self.y = muzzle(self.source)
        self.alive = self.source.alive and self.age < self.STEPS
        if self.age % self.GAP == 1:
            angle = 0.8 * self._turn * math.cos(self.age / 26)
            world.actors.add(Orb(self.x, self.y, world.wave.shot_speed * 0.85, angle))
            world.report(Cue.ENEMY_FIRE)


class Spray(Attack):
    sound = Cue.SHIVER

    def announce(self, source: Actor, world: World) -> None:
        edges = (Sight(source, side * 0.8, 70, "magenta") for side in (-1, 1))
        world.actors.add(Flare(source, colour="magenta"), *edges)

    def launch(self, source: Actor, world: World) -> None:
        world.actors.add(Hose(source, world.rng.choice((-1, 1))))
