"""The attacks of bosses."""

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
    muzzle_of,
)
from game.invaders.model.world import Actor, Team, World


@dataclass(frozen=True)
class Attack(ABC):
    """One attack of a boss.

    The boss first announces the attack, and then launches it. In both methods, `source` is the boss
    or the part of the boss that attacks.
    """

    sound: ClassVar[Cue] = Cue.WARNING  # played when the attack is announced
    pause: ClassVar[int] = 0  # steps for which the boss stays still after the launch

    def announce(self, source: Actor, world: World) -> None:
        """Show the warning for this attack."""
        world.actors.add(Flare(source))

    @abstractmethod
    def launch(self, source: Actor, world: World) -> None:
        """Carry out the attack, when the warning ends."""


@dataclass(frozen=True)
class Fan(Attack):
    """An attack that fires several shots at evenly spaced angles."""

    sound = Cue.CHARGE
    spokes: int = 5  # the number of shots
    gap: float = 0.19  # radians between neighbouring shots
    shot: type[Bolt] = Bolt

    @property
    def angles(self) -> list[float]:
        return [self.gap * (spoke - (self.spokes - 1) / 2) for spoke in range(self.spokes)]

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source), *(Sight(source, angle, 60) for angle in self.angles))

    def launch(self, source: Actor, world: World) -> None:
        for angle in self.angles:
            world.actors.add(self.shot(*muzzle_of(source), world.wave.shot_speed, angle))
        world.report(Cue.ENEMY_FIRE)


class Salvo(Attack):
    """An attack that fires three darts at a ship."""

    sound = Cue.LOCK

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source, colour="red"), *map(Crosshair, world.ships))

    def launch(self, source: Actor, world: World) -> None:
        (x, y), ship = muzzle_of(source), world.pick_ship()
        for side in (-1, 0, 1):
            speed = world.wave.shot_speed * (1.1 + 0.15 * side)
            start = x + min(17, source.width * 0.4) * side
            world.actors.add(Dart(start, y, speed, math.atan2(ship.x - start, ship.y - y)))
        world.report(Cue.ENEMY_FIRE)


@dataclass(frozen=True)
class Spawn(Attack):
    """An attack that releases falling shards."""

    sound = Cue.HATCH
    offsets: tuple[int, ...] = (-18, -6, 6, 18)  # each shard's x, relative to the source

    def announce(self, source: Actor, world: World) -> None:
        sights = (Sight(source, side * 0.75, 30, "green") for side in (-1, 1))
        world.actors.add(Flare(source, colour="green"), *sights)

    def launch(self, source: Actor, world: World) -> None:
        x, y = muzzle_of(source)
        for offset in self.offsets:
            world.actors.add(Shard(x + offset, y, source.look.colour, 1 if offset > 0 else -1))
        world.report(Cue.SPLIT)


@dataclass(frozen=True)
class Burn(Attack):
    """An attack that fires beams straight down."""

    pause = Beam.DEADLY_STEPS
    offsets: tuple[int, ...] = (0,)  # each beam's x, relative to the source

    def announce(self, source: Actor, world: World) -> None:
        super().announce(source, world)
        world.actors.add(*(Beam(source, offset) for offset in self.offsets))

    def launch(self, source: Actor, world: World) -> None:
        world.report(Blast(*muzzle_of(source), 10))


class Bombard(Attack):
    """An attack that drops one shell."""

    sound = Cue.SWELL

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source), Sight(source, 0, 40, "yellow"))

    def launch(self, source: Actor, world: World) -> None:
        world.actors.add(Shell(*muzzle_of(source), world.wave.shot_speed))
        world.report(Cue.ENEMY_FIRE)


class Curtain(Attack):
    """An attack that fires a wall of orbs, with one safe gap near a ship."""

    sound = Cue.SWELL

    def announce(self, source: Actor, world: World) -> None:
        x = min(max(world.pick_ship().x + world.rng.uniform(-45, 45), 30), WIDTH - 30)
        world.actors.add(Flare(source, colour="red"), Gap(x))

    def launch(self, source: Actor, world: World) -> None:
        (x, y), gap = (
            muzzle_of(source),
            next((each.x for each in world.find_all(Gap)[::-1]), source.x),
        )
        for goal in range(10, WIDTH, 14):
            if abs(goal - gap) > 24:
                angle = math.atan2(goal - x, SHIP_Y - y)
                # Slanted orbs fly faster, so that all the orbs land at the same time.
                speed = 0.7 * world.wave.shot_speed / math.cos(angle)
                world.actors.add(Orb(x, y, speed, angle))
        world.report(Cue.ENEMY_FIRE)


class BurstMark(WarningMark):
    """A warning mark at which a giant then fires three fast orbs."""

    FLIGHT_STEPS = 18
    # For each age at which an orb is fired, the x of the orb's target relative to this mark.
    ACROSS: ClassVar = {WARNING_STEPS: 0, WARNING_STEPS + 4: -8, WARNING_STEPS + 8: 8}

    def __init__(self, source: Actor, x: float) -> None:
        super().__init__(x, SHIP_Y, 22, 11, Look("target", "red"))
        self.source = source

    def step(self, world: World) -> None:
        super().step(world)
        if self.age in self.ACROSS:
            x, y = muzzle_of(self.source)
            across, down = self.x + self.ACROSS[self.age] - x, SHIP_Y - y
            orb = Orb(x, y, math.hypot(across, down) / self.FLIGHT_STEPS, math.atan2(across, down))
            orb.strikes = (Team.SHIP,)  # these orbs pass through bunkers
            world.actors.add(orb)


@dataclass(frozen=True)
class AimedBurst(Attack):
    """An attack that fires orbs at a marked place. Nothing stops the orbs, so a ship must move."""

    sound = Cue.LOCK
    x: float

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source, colour="red"), BurstMark(source, self.x))

    def launch(self, source: Actor, world: World) -> None:
        world.report(Cue.ENEMY_FIRE)


class Hose(Actor):
    """A nozzle on a boss that sprays orbs from side to side."""

    team = Team.ENEMY_SHOT
    STEPS, GAP = 110, 11  # how long the spray lasts, and the steps between orbs

    def __init__(self, source: Actor, turn: int) -> None:
        super().__init__(*muzzle_of(source), 5, 5, Look("sprite", "yellow", "flare", frame=2))
        self.source, self._turn = source, turn

    def step(self, world: World) -> None:
        super().step(world)
        self.x, self.y = muzzle_of(self.source)
        self.alive = self.source.alive and self.age < self.STEPS
        if self.age % self.GAP == 1:
            angle = 0.8 * self._turn * math.cos(self.age / 26)
            world.actors.add(Orb(self.x, self.y, world.wave.shot_speed * 0.85, angle))
            world.report(Cue.ENEMY_FIRE)


class Spray(Attack):
    """An attack that sprays orbs from side to side, using a `Hose`."""

    sound = Cue.SHIVER

    def announce(self, source: Actor, world: World) -> None:
        edges = (Sight(source, side * 0.8, 70, "magenta") for side in (-1, 1))
        world.actors.add(Flare(source, colour="magenta"), *edges)

    def launch(self, source: Actor, world: World) -> None:
        world.actors.add(Hose(source, world.rng.choice((-1, 1))))
