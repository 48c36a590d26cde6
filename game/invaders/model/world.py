"""A run of OopyInvaders. The same seed and the same controls give the same run."""

from random import Random

from game.engine.model.entity import Entities
from game.invaders.model.actor import Actor, Team, collide
from game.invaders.model.boss import Boss
from game.invaders.model.data import WIDTH, Controls, Design, Difficulty
from game.invaders.model.enemy import Saucer
from game.invaders.model.events import Cue, Event, WaveBegan
from game.invaders.model.fleet import Fleet
from game.invaders.model.score import Score
from game.invaders.model.shield import Shield
from game.invaders.model.ship import Ship

BANNER_STEPS, CLEARED_STEPS, RESPAWN_STEPS = 80, 70, 80
SHIELD_GAP = 57
SAUCER_STEPS = 1300
SAUCER_NEEDS = 8  # invaders


class World:
    def __init__(
        self, design: Design, difficulty: Difficulty, seed: int | None, first_wave: int = 1
    ) -> None:
        self.design, self.difficulty = design, difficulty
        self.rng = Random(seed)
        self.actors: Entities[Actor] = Entities()
        self.score = Score()
        self.lives = difficulty.lives
        self.controls = Controls()
        self.steps = 0
        self.landed = False
        self.ship = Ship()
        self.actors.add(self.ship)
        self.shields: list[Shield] = []
        self._events: list[Event] = []
        self._cleared = False
        self._lull = 0  # steps until the fight goes on
        self._begin_wave(first_wave)

    @property
    def over(self) -> bool:
        return self.lives == 0

    @property
    def fighting(self) -> bool:
        """False during a wave's banner, after its last enemy, and while the ship is replaced."""
        return self._lull == 0 and not self.over

    def step(self, controls: Controls) -> list[Event]:
        self.controls = controls
        self.steps += 1
        if self.fighting:
            self.fleet.step(self)
            self._send_saucer()
        self.actors.each(lambda actor: actor.step(self))
        collide(list(self.actors), self)
        if not self.over:
            self._move_on()
        events, self._events = self._events, []
        return events

    def report(self, event: Event) -> None:
        self._events.append(event)

    def lose_life(self) -> None:
        self.lives = 0 if self.landed else self.lives - 1
        self.score.streak = 0
        self._lull = RESPAWN_STEPS
        self._clear_enemy_shots()
        if self.over:
            self.report(Cue.GAME_OVER)

    def _move_on(self) -> None:
        if self._lull:
            self._lull -= 1
            if self._lull == 0 and not self.ship.alive:
                self.ship = Ship(safe=True)
                self.actors.add(self.ship)
            if self._lull == 0 and self._cleared:
                self._begin_wave(self.wave_number + 1)
        elif self.fleet.landed or (self.boss and self.boss.alive and self.boss.landed):
            self.landed = True
            self.ship.die(self)
        elif not any(actor.holds_up_wave for actor in self.actors):
            self._cleared, self._lull = True, CLEARED_STEPS
            self._clear_enemy_shots()
            self.report(Cue.CLEARED)

    def _begin_wave(self, number: int) -> None:
        self.wave_number = number
        self.wave = self.design.wave(number, self.difficulty)
        self.fleet = Fleet(self.wave, self.design)
        self.boss = Boss(self.wave) if self.wave.boss else None
        for shield in self.shields:
            shield.alive = False
        self.shields = [
            Shield(WIDTH / 2 + (n - 1.5) * SHIELD_GAP, self.design.shield) for n in range(4)
        ]
        self.actors.add(*self.shields, *self.fleet.invaders, *filter(None, [self.boss]))
        self._cleared, self._lull = False, BANNER_STEPS
        self._saucer_in = SAUCER_STEPS // 2
        self.report(WaveBegan(number, self.wave.name, self.boss is not None))

    def _send_saucer(self) -> None:
        self._saucer_in -= 1
        if self._saucer_in <= 0 and len(self.fleet.invaders) >= SAUCER_NEEDS and not self.boss:
            self._saucer_in = SAUCER_STEPS
            self.actors.add(Saucer(self.rng.choice((-1, 1)), self.rng.choice(Saucer.PRIZES)))

    def _clear_enemy_shots(self) -> None:
        for actor in self.actors:
            if actor.team is Team.ENEMY_SHOT:
                actor.alive = False
