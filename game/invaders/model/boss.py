"""The boss of every fifth wave. Each of its attacks is announced before it comes."""

import math
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from game.engine.model.entity import Look
from game.invaders.model.actor import Actor, Body, Team
from game.invaders.model.data import GROUND_Y, LANDING_Y, WIDTH, Wave
from game.invaders.model.enemy import Enemy, Shard
from game.invaders.model.events import Beat, Cue
from game.invaders.model.shots import Bolt, Dart

if TYPE_CHECKING:
    from game.invaders.model.world import World

WARNING_STEPS = 50


class Beam(Actor):
    """A column that is only a dotted line at first, and then burns. Light cannot be hit."""

    team = Team.ENEMY_SHOT
    BURN_STEPS = 32

    def __init__(self, x: float, top: float) -> None:
        look = Look("beam", "red", "warning")
        super().__init__(x, (top + GROUND_Y) / 2, 12, GROUND_Y - top, look)

    def step(self, world: "World") -> None:
        super().step(world)
        self.look.frame = self.age
        if self.age == WARNING_STEPS:
            self.strikes, self.look.name = (Team.SHIP,), "burning"
            for shield in world.shields:
                shield.scrape(self)
        self.alive = self.age < WARNING_STEPS + self.BURN_STEPS

    def strike(self, target: Body, world: "World") -> None:
        self.strikes = ()
        target.take_hit(self, world)


class Attack(ABC):
    name: ClassVar[str]

    def announce(self, boss: "Boss", world: "World") -> None:
        world.report(Cue.WARNING)

    @abstractmethod
    def launch(self, boss: "Boss", world: "World") -> None: ...


class Fan(Attack):
    name = "fan"

    def launch(self, boss: "Boss", world: "World") -> None:
        spokes = range(-2 - boss.phase, 3 + boss.phase)
        speed = world.wave.shot_speed
        world.actors.add(*(Bolt(boss.x, boss.y + 10, speed, 0.19 * spoke) for spoke in spokes))
        world.report(Cue.ENEMY_FIRE)


class Salvo(Attack):
    name = "salvo"

    def launch(self, boss: "Boss", world: "World") -> None:
        for side in (-1, 0, 1):
            speed = world.wave.shot_speed * (1.1 + 0.15 * side)
            world.actors.add(Dart(boss.x + 17 * side, boss.y + 10, speed, world.ship))
        world.report(Cue.ENEMY_FIRE)


class Spawn(Attack):
    name = "spawn"

    def launch(self, boss: "Boss", world: "World") -> None:
        for offset in (-18, -6, 6, 18):
            world.actors.add(
                Shard(boss.x + offset, boss.y + 10, boss.colour, 1 if offset > 0 else -1)
            )
        world.report(Cue.SPLIT)


class Burn(Attack):
    name = "beam"

    def announce(self, boss: "Boss", world: "World") -> None:
        super().announce(boss, world)
        world.actors.add(
            *(Beam(world.ship.x + offset, 24) for offset in ((0,), (0,), (-52, 0, 52))[boss.phase])
        )

    def launch(self, boss: "Boss", world: "World") -> None:
        world.report(Cue.BEAM)


class Boss(Enemy):
    """Each third of its health is a phase. It sinks, so it cannot be outwaited."""

    holds_up_wave = True
    PHASES: ClassVar = (
        ("cyan", (Fan(), Salvo())),
        ("magenta", (Burn(), Fan(), Spawn(), Salvo())),
        ("red", (Burn(), Salvo(), Fan(), Spawn(), Fan())),
    )

    def __init__(self, wave: Wave) -> None:
        super().__init__(WIDTH / 2, 44, 44, 20, Look("sprite", "cyan", wave.boss), wave.boss_health)
        self.full_health = wave.boss_health
        self.points = 25 * wave.boss_health
        self.dy = 0.015
        self.phase = 0
        self.coming: Attack | None = None
        self._attacks = 0
        self._countdown = 60.0
        self._sway = 0.0

    @property
    def colour(self) -> str:
        colour, _ = self.PHASES[self.phase]
        return colour

    @property
    def landed(self) -> bool:
        return self.y + self.height / 2 >= LANDING_Y

    def step(self, world: "World") -> None:
        super().step(world)
        if not world.fighting:
            return
        self._sway += 0.003 if self.coming else 0.011 + 0.004 * self.phase
        self.x = WIDTH / 2 + 92 * math.sin(self._sway)
        self.look.frame = self.age // 20
        self.look.ring = "yellow" if self.coming else ""
        if self.age % (40 - 12 * self.phase) == 0 and not world.fleet.invaders:
            world.report(Beat(self.age // (40 - 12 * self.phase) % 4))
        self._countdown -= 1
        if self._countdown > 0:
            return
        if self.coming:
            self.coming.launch(self, world)
            self.coming, self._countdown = None, world.wave.reload * (1 - 0.25 * self.phase)
        else:
            _, attacks = self.PHASES[self.phase]
            self.coming, self._countdown = attacks[self._attacks % len(attacks)], WARNING_STEPS
            self._attacks += 1
            self.coming.announce(self, world)

    def take_hit(self, striker: Actor, world: "World", damage: int = 1) -> None:
        super().take_hit(striker, world, damage)
        phase = 3 * (self.full_health - self.hit_points) // self.full_health
        if self.alive and phase > self.phase:
            self.phase, self._attacks = phase, 0
            self.look.colour = self.colour
            world.report(Cue.BOSS_PHASE)
