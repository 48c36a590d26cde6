"""The fleet: it moves its invaders one at a time, so it ripples, and quickens as it thins."""

from typing import TYPE_CHECKING

from game.invaders.model.data import LANDING_Y, MARGIN, WIDTH, Design, Wave
from game.invaders.model.events import Beat, Cue
from game.invaders.model.invader import Invader

if TYPE_CHECKING:
    from game.invaders.model.world import World

COLUMN_GAP, ROW_GAP = 18, 15
STRIDE, DROP = 2, 8
SHORTEST_RIPPLE = 1.6  # steps; even the last invader can be hit
FASTEST_BEAT = 7


class Fleet:
    def __init__(self, wave: Wave, design: Design) -> None:
        self.wave = wave
        self.invaders: list[Invader] = []  # from the bottom left, which is the order of the ripple
        for row, letters in reversed(list(enumerate(wave.rows))):
            for col, letter in enumerate(letters):
                if letter == ".":
                    continue
                kind = design.kinds[letter]
                behaviour = Invader.named(kind.behaviour)
                if behaviour is None:
                    raise ValueError(f"no subclass of Invader is called {kind.behaviour}")
                x = WIDTH / 2 + (col - (len(letters) - 1) / 2) * COLUMN_GAP
                self.invaders.append(behaviour(kind, row, col, x, wave.top + row * ROW_GAP))

        self.direction = 1
        self._dropping = False
        self._to_move: list[Invader] = []
        self._moves_due = 0.0
        self._reload = wave.reload
        self._beats = self._since_beat = 0

    @property
    def ripple_steps(self) -> float:
        return max(SHORTEST_RIPPLE, len(self.invaders) / self.wave.pace)

    @property
    def landed(self) -> bool:
        return any(invader.home_y >= LANDING_Y for invader in self.invaders if invader.alive)

    def step(self, world: "World") -> None:
        self.invaders = [invader for invader in self.invaders if invader.alive]
        if not self.invaders:
            return
        self._moves_due += len(self.invaders) / self.ripple_steps
        while self._moves_due >= 1:
            self._move_one()
        self._since_beat += 1
        if self._since_beat >= max(FASTEST_BEAT, self.ripple_steps):
            self._beats, self._since_beat = self._beats + 1, 0
            world.report(Beat(self._beats % 4))
        self._reload -= 1
        if self._reload <= 0:
            self._reload = self.wave.reload * world.rng.uniform(0.6, 1.4)
            world.actors.add(self._gunner(world).shot(world))
            world.report(Cue.ENEMY_FIRE)

    def _move_one(self) -> None:
        if not self._to_move:
            self._to_move = self.invaders[::-1]
            lead = max(self.direction * (invader.home_x - WIDTH / 2) for invader in self.invaders)
            self._dropping = lead + STRIDE > WIDTH / 2 - MARGIN - 6
            if self._dropping:
                self.direction = -self.direction
        invader = self._to_move.pop()
        if invader.alive:
            self._moves_due -= 1
            invader.home_x += 0 if self._dropping else STRIDE * self.direction
            invader.home_y += DROP if self._dropping else 0
            invader.look.frame += 1

    def _gunner(self, world: "World") -> Invader:
        """Often one above the ship; mostly the lowest of its column, but any may fire."""
        rng = world.rng
        if rng.random() < 0.3:
            return rng.choice(self.invaders)
        chosen = rng.choice(self.invaders)
        if rng.random() < 0.4:
            chosen = min(self.invaders, key=lambda invader: abs(invader.x - world.ship.x))
        return next(invader for invader in self.invaders if invader.col == chosen.col)
