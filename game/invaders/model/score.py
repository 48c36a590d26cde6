"""The score, and the two streaks that feed it."""

from game.invaders.model.events import Cue
from game.invaders.model.power_up import PowerUp
from game.invaders.model.weapons import ShieldedGun, Weapon, weapon_for
from game.invaders.model.world import Actor, World

HITS_PER_LEVEL = 5
TOP_MULTIPLIER = 5
RUN_LENGTH = 4


class Score:
    def __init__(self) -> None:
        self.points = 0
        self.hits = self.misses = 0
        self.streak = 0  # hits since the last miss
        self.run_colour, self.run = "", 0  # kills of one colour in a row
        self._last_drop: type[Weapon] | None = None

    @property
    def multiplier(self) -> int:
        return min(TOP_MULTIPLIER, 1 + self.streak // HITS_PER_LEVEL)

    @property
    def towards_next_level(self) -> float:
        if self.multiplier == TOP_MULTIPLIER:
            return 1
        return self.streak % HITS_PER_LEVEL / HITS_PER_LEVEL

    @property
    def accuracy(self) -> float:
        return self.hits / max(1, self.hits + self.misses)

    @property
    def next_drop(self) -> type[Weapon]:
        """Each colour has its weapon. The same colour twice running gives the shield."""
        weapon = weapon_for(self.run_colour)
        return ShieldedGun if weapon is self._last_drop else weapon

    def count_hit(self, world: World) -> None:
        before = self.multiplier
        self.hits += 1
        self.streak += 1
        if self.multiplier > before:
            world.report(Cue.MULTIPLIER)

    def count_miss(self) -> None:
        self.misses += 1
        self.streak = 0

    def count_kill(self, invader: Actor, colour: str, world: World) -> None:
        self.run = self.run + 1 if colour == self.run_colour else 1
        self.run_colour = colour
        if self.run == RUN_LENGTH:
            self.run, self._last_drop = 0, self.next_drop
            world.actors.add(PowerUp(invader.x, invader.y, self._last_drop()))
            world.report(Cue.POWER_DROP)
