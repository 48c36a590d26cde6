"""The base class of bosses, and the boss of Classic mode. Campaign bosses are in `giants.py`."""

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

# An attack, and what makes the attack: the whole boss, or one piece of it, such as a claw.
Move: TypeAlias = tuple[Attack, Actor]


class Boss(Enemy, ABC):
    """A large enemy that shows a warning before each attack."""

    blocks_wave_end = True

    def __init__(self, wave: Wave, y: float, width: float, height: float, colour: str) -> None:
        look = Look("sprite", colour, wave.boss)
        super().__init__(WIDTH / 2, y, width, height, look, wave.boss_health)
        self.full_health = wave.boss_health
        self.points = 25 * wave.boss_health
        self.next_move: Move | None = None  # the attack whose warning is being shown
        self._attacks = self._last_phase = 0
        self._countdown = 60.0  # steps until the next warning or attack starts
        self._still_for = 0  # steps until the boss may move again

    @abstractmethod
    def list_moves(self) -> Sequence[Move]:
        """Return the attacks that the boss can make now. The boss uses them in order."""

    @abstractmethod
    def roam(self, world: World) -> None:
        """Move for one step."""

    @property
    def health(self) -> float:
        """The fraction of the boss's health that is left, from 0 to 1."""
        return max(0, self.hit_points) / self.full_health

    @property
    def phase(self) -> int:
        """The phase of the fight: 0, 1 or 2. Each phase is one third of the boss's health."""
        return min(2, int(3 * (1 - self.health) + 1e-9))

    @property
    def landed(self) -> bool:
        return self.y + self.height / 2 >= LANDING_Y

    def step(self, world: World) -> None:
        super().step(world)
        if world.fighting:
            self.fight(world)

    def fight(self, world: World) -> None:
        """Move, and announce or launch an attack when the countdown ends."""
        if self._still_for:
            self._still_for -= 1
        else:
            self.roam(world)
        self._countdown -= 1
        if self._countdown > 0:
            return
        if self.next_move:
            attack, source = self.next_move
            if source.alive:
                attack.launch(source, world)
            self.next_move, self._countdown = None, world.wave.reload * (1 - 0.25 * self.phase)
            self._countdown += attack.pause
        else:
            list_moves = self.list_moves()
            self.announce(list_moves[self._attacks % len(list_moves)], world)
            self._attacks += 1

    def announce(self, move: Move, world: World) -> None:
        """Show and play the warning for an attack. The attack starts when the warning ends."""
        attack, source = self.next_move = move
        self._countdown = WARNING_STEPS
        self._still_for = WARNING_STEPS + attack.pause if attack.pause else 0
        attack.announce(source, world)
        world.report(attack.sound)

    def take_hit(self, striker: Actor, world: World, damage: int = 1) -> None:
        super().take_hit(striker, world, damage)
        self.check_phase(world)

    def check_phase(self, world: World) -> None:
        """Restart the order of attacks, and play a sound, if a new phase has begun."""
        if self.alive and self.phase > self._last_phase:
            self._attacks, self._last_phase = 0, self.phase
            world.report(Cue.BOSS_PHASE)


class Flagship(Boss):
    """The boss of Classic, with new attacks in each phase.

    The flagship sinks slowly, so the player cannot wait forever.
    """

    PHASES: ClassVar = (
        ("cyan", (Fan(5), Salvo())),
        ("magenta", (Burn(), Fan(7), Spawn(), Salvo())),
        ("red", (Burn((-16, 0, 16)), Salvo(), Fan(9), Spawn(), Fan(9))),
    )

    def __init__(self, wave: Wave) -> None:
        super().__init__(wave, 44, 44, 20, "cyan")
        self.dy = 0.015
        self._sway = 0.0

    def list_moves(self) -> Sequence[Move]:
        _, attacks = self.PHASES[self.phase]
        return [(attack, self) for attack in attacks]

    def roam(self, world: World) -> None:
        self._sway += 0.003 if self.next_move else 0.011 + 0.004 * self.phase
        self.x = WIDTH / 2 + 92 * math.sin(self._sway)
        self.look.colour, _ = self.PHASES[self.phase]
        self.look.frame = self.age // 20
        beat = 40 - 12 * self.phase
        if self.age % beat == 0 and not world.find_all(Invader):
            world.report(Beat(self.age // beat % 4))
