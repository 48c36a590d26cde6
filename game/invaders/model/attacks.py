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

    `announce` shows a warning, and then `launch` makes the attack. In both methods, `source` is
    what attacks: the whole boss, or one piece of it, such as a claw.
    """

    sound: ClassVar[Cue] = Cue.WARNING  # this sound plays when the attack's warning appears
    pause: ClassVar[int] = 0  # the boss stays still for this many steps after it attacks

    def announce(self, source: Actor, world: World) -> None:
        """Show the warning for this attack."""
        world.actors.add(Flare(source))

    @abstractmethod
    def launch(self, source: Actor, world: World) -> None:
        """Make the attack. The boss calls this when the warning ends."""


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
    """An attack that fires three fast shots (`Dart`) at a ship."""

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
    """An attack that releases small falling enemies (`Shard`)."""

    sound = Cue.HATCH
    offsets: tuple[int, ...] = (-18, -6, 6, 18)  # each shard's x, relative to the attacker's x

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
    offsets: tuple[int, ...] = (0,)  # each beam's x, relative to the attacker's x

    def announce(self, source: Actor, world: World) -> None:
        super().announce(source, world)
        world.actors.add(*(Beam(source, offset) for offset in self.offsets))

    def launch(self, source: Actor, world: World) -> None:
        world.report(Blast(*muzzle_of(source), 10))


class Bombard(Attack):
    """An attack that drops one slow shot (`Shell`), which splits into three."""

    sound = Cue.SWELL

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source), Sight(source, 0, 40, "yellow"))

    def launch(self, source: Actor, world: World) -> None:
        world.actors.add(Shell(*muzzle_of(source), world.wave.shot_speed))
        world.report(Cue.ENEMY_FIRE)


class Curtain(Attack):
    """An attack that fires a wide row of shots (`Orb`), with one safe gap near a ship."""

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
    # Each key is an age at which a shot is fired. Its value is how far right of `x` the shot aims.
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
    """An attack that shows a warning at `x`, and then fires shots there that nothing can stop."""

    sound = Cue.LOCK
    x: float

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source, colour="red"), BurstMark(source, self.x))

    def launch(self, source: Actor, world: World) -> None:
        world.report(Cue.ENEMY_FIRE)


class Hose(Actor):
    """A nozzle on a boss that sprays orbs from side to side."""

    team = Team.ENEMY_SHOT
    STEPS, GAP = 110, 11  # the spray lasts for STEPS steps, with one shot every GAP steps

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
    """An attack that fires many shots, while its gun (`Hose`) turns from side to side."""

    sound = Cue.SHIVER

    def announce(self, source: Actor, world: World) -> None:
        edges = (Sight(source, side * 0.8, 70, "magenta") for side in (-1, 1))
        world.actors.add(Flare(source, colour="magenta"), *edges)

    def launch(self, source: Actor, world: World) -> None:
        world.actors.add(Hose(source, world.rng.choice((-1, 1))))
