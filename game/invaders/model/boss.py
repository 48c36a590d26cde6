"""A boss announces each attack before it comes. Classic's is here; the campaign's are giants."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, TypeAlias

from game.engine.model.entity import Look
from game.invaders.model.attacks import Attack, Burn, Fan, Salvo, Spawn
from game.invaders.model.data import LANDING_Y, WIDTH, Wave
from game.invaders.model.enemy import Enemy
from game.invaders.model.events import Beat, Cue
from game.invaders.model.invader import Invader
from game.invaders.model.warnings import WARNING_STEPS
from game.invaders.model.world import Actor, World

Move: TypeAlias = tuple[Attack, Actor]  # and where it comes from


class Boss(Enemy, ABC):
    holds_up_wave = True

    def __init__(self, wave: Wave, y: float, width: float, height: float, colour: str) -> None:
        look = Look("sprite", colour, wave.boss)
        super().__init__(WIDTH / 2, y, width, height, look, wave.boss_health)
        self.full_health = wave.boss_health
        self.points = 25 * wave.boss_health
        self.coming: Move | None = None
        self._attacks = self._noted_phase = 0
        self._countdown = 60.0
        self._still_for = 0

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """What it can do just now. It takes them in turn."""

    @abstractmethod
    def roam(self, world: World) -> None:
        """Move for one step."""

    @property
    def health(self) -> float:
        return max(0, self.hit_points) / self.full_health

    @property
    def phase(self) -> int:
        """Each third of its health is one, as the notches on its bar show."""
        return min(2, int(3 * (1 - self.health) + 1e-9))

    @property
    def landed(self) -> bool:
        return self.y + self.height / 2 >= LANDING_Y

    def step(self, world: World) -> None:
        super().step(world)
        if world.fighting:
            self.fight(world)

    def fight(self, world: World) -> None:
        if self._still_for:
            self._still_for -= 1
        else:
            self.roam(world)
        self._countdown -= 1
        if self._countdown > 0:
            return
        if self.coming:
            attack, source = self.coming
            if source.alive:
                attack.launch(source, world)
            self.coming, self._countdown = None, world.wave.reload * (1 - 0.25 * self.phase)
            self._countdown += attack.pause
        else:
            moves = self.moves()
            self.announce(moves[self._attacks % len(moves)], world)
            self._attacks += 1

    def announce(self, move: Move, world: World) -> None:
        """Show and sound the warning for an attack, which is launched when the warning ends."""
        attack, source = self.coming = move
        self._countdown = WARNING_STEPS
        self._still_for = WARNING_STEPS + attack.pause if attack.pause else 0
        attack.announce(source, world)
        world.report(attack.sound)

    def take_hit(self, striker: Actor, world: World, damage: int = 1) -> None:
        super().take_hit(striker, world, damage)
        self.note_phase(world)

    def note_phase(self, world: World) -> None:
        if self.alive and self.phase > self._noted_phase:
            self._attacks, self._noted_phase = 0, self.phase
            world.report(Cue.BOSS_PHASE)


class Flagship(Boss):
    """Each phase has a colour and its attacks. It sinks, so it cannot be outwaited."""

    PHASES: ClassVar = (
        ("cyan", (Fan(5), Salvo())),
        ("magenta", (Burn(), Fan(7), Spawn(), Salvo())),
        ("red", (Burn((-16, 0, 16)), Salvo(), Fan(9), Spawn(), Fan(9))),
    )

    def __init__(self, wave: Wave) -> None:
        super().__init__(wave, 44, 44, 20, "cyan")
        self.dy = 0.015
        self._sway = 0.0

    def moves(self) -> Sequence[Move]:
        _, attacks = self.PHASES[self.phase]
        return [(attack, self) for attack in attacks]

    def roam(self, world: World) -> None:
        self._sway += 0.003 if self.coming else 0.011 + 0.004 * self.phase
        self.x = WIDTH / 2 + 92 * math.sin(self._sway)
        self.look.colour, _ = self.PHASES[self.phase]
        self.look.frame = self.age // 20
        beat = 40 - 12 * self.phase
        if self.age % beat == 0 and not world.all(Invader):
            world.report(Beat(self.age // beat % 4))
