"""A run of OopyInvaders, by the rules of Classic. The same seed and controls give the same run."""

from collections.abc import Sequence
from random import Random

from game.engine.model.entity import Entities
from game.invaders.model.world import Actor, Team, collide
from game.invaders.model.boss import Boss, Flagship
from game.invaders.model.data import WIDTH, Controls, Design, Difficulty, Wave
from game.invaders.model.enemy import Enemy, Saucer
from game.invaders.model.events import Cue, Event, WaveBegan
from game.invaders.model.fleet import Fleet
from game.invaders.model.player import LifePod, Player
from game.invaders.model.shield import Shield
from game.invaders.model.ship import Ship

BANNER_STEPS, CLEARED_STEPS = 80, 70
SHIELD_GAP = 57
SAUCER_STEPS = 1300
SAUCER_NEEDS = 8  # invaders


class World:
    MOST_VOLLEYS = 1

    def __init__(
        self,
        design: Design,
        difficulty: Difficulty,
        seed: int | None,
        first_wave: int = 1,
        players: int = 1,
    ) -> None:
        self.design, self.difficulty = design, difficulty
        self.rng = Random(seed)
        self.actors: Entities[Actor] = Entities()
        self.players = [
            Player(index, difficulty.lives, WIDTH * (index + 1) / (players + 1), self.MOST_VOLLEYS)
            for index in range(players)
        ]
        self.actors.add(*(player.ship for player in self.players))
        self.steps = 0
        self.landed = False
        self.shields: list[Shield] = []
        self.boss: Boss | None = None
        self.tone = "green"  # of the ground and the bunkers
        self._scenery: list[Actor] = []  # whatever goes when the wave does
        self._rescuable: list[Player] = []
        self._events: list[Event] = []
        self._cleared = False
        self._lull = 0  # steps until the fight goes on
        self._start(first_wave)

    @property
    def over(self) -> bool:
        return not any(player.lives for player in self.players)

    @property
    def points(self) -> int:
        return sum(player.score.points for player in self.players)

    @property
    def ships(self) -> list[Ship]:
        return [player.ship for player in self.players if player.ship.alive]

    @property
    def fighting(self) -> bool:
        """False during a wave's banner, after its last enemy, and while no ship is flying."""
        return self._lull == 0 and not self._cleared and bool(self.ships)

    def ship_nearest(self, x: float) -> Ship:
        return min(self.ships or [self.players[0].ship], key=lambda ship: abs(ship.x - x))

    def any_ship(self) -> Ship:
        ships = self.ships or [self.players[0].ship]
        return self.rng.choice(ships) if len(ships) > 1 else ships[0]

    def targets(self) -> list[Enemy]:
        """The enemies that a shot could hurt just now."""
        return [
            actor
            for actor in self.actors
            if isinstance(actor, Enemy) and actor.solid and not actor.barriers and actor.y > 0
        ]

    def step(self, *controls: Controls) -> list[Event]:
        """With the controls of each player."""
        for player, theirs in zip(self.players, controls, strict=True):
            player.controls = theirs
        self.steps += 1
        if self.fighting:
            self.fleet.step(self)
            self._send_saucer()
        self._move_actors()
        collide(list(self.actors), self)
        if not self.over:
            self._move_on()
        events, self._events = self._events, []
        return events

    def _move_actors(self) -> None:
        self.actors.each(lambda actor: actor.step(self))

    def report(self, event: Event) -> None:
        self._events.append(event)

    def add_scenery(self, *actors: Actor) -> None:
        self._scenery += actors
        self.actors.add(*actors)

    def clear_the_air(self) -> None:
        for actor in self.actors:
            if actor.team is Team.ENEMY_SHOT:
                actor.alive = False

    def mourn(self, player: Player) -> None:
        """A ship has been lost. The fight stops only if it was the last one flying."""
        if not self.ships:
            self.clear_the_air()
        if self.over:
            self.report(Cue.GAME_OVER)
        else:
            self._leave_pod(player)

    def _leave_pod(self, player: Player) -> None:
        """Each player can be brought back once in a wave."""
        if not player.lives and player in self._rescuable:
            self._rescuable.remove(player)
            self.add_scenery(LifePod(player))

    def _move_on(self) -> None:
        for player in self.players:
            player.step(self)
        if self._lull:
            self._lull -= 1
            if self._lull == 0 and self._cleared:
                self._after_wave()
        elif not self.fighting:
            return
        elif self.fleet.landed or (self.boss and self.boss.alive and self.boss.landed):
            self._land()
        elif not any(actor.holds_up_wave for actor in self.actors):
            self._none_left()

    def _land(self) -> None:
        self.landed = True
        for player in self.players:
            player.lives = 0
        for ship in self.ships:
            ship.die(self)

    def _none_left(self) -> None:
        self._cleared, self._lull = True, CLEARED_STEPS
        self.clear_the_air()
        self.report(Cue.CLEARED)

    def _start(self, number: int) -> None:
        self.wave_number = number
        wave = self.design.wave(number, self.difficulty)
        self._begin(wave, Flagship(wave) if wave.boss else None)

    def _after_wave(self) -> None:
        self._start(self.wave_number + 1)

    def _begin(self, wave: Wave, boss: Boss | None) -> None:
        self.wave, self.boss = wave, boss
        for actor in self._scenery:
            actor.alive = False
        self._scenery, self._rescuable = [], list(self.players)
        self.shields = [
            Shield(WIDTH / 2 + (n - 1.5) * SHIELD_GAP, self.design.shield, self.tone)
            for n in range(4)
        ]
        self.add_scenery(*self.shields)
        for player in self.players:
            self._leave_pod(player)
        self._muster(wave.rows)
        if boss:
            self.actors.add(boss)
        self._cleared, self._lull = False, BANNER_STEPS
        self._saucer_in = SAUCER_STEPS // 2
        self.report(WaveBegan(self.wave_number, wave.name, boss is not None))

    def _muster(self, rows: Sequence[str]) -> None:
        self.fleet = Fleet(self, rows)
        self.actors.add(*self.fleet.invaders)

    def _send_saucer(self) -> None:
        self._saucer_in -= 1
        if self._saucer_in <= 0 and len(self.fleet.invaders) >= SAUCER_NEEDS and not self.boss:
            self._saucer_in = SAUCER_STEPS
            self.actors.add(Saucer(self.rng.choice((-1, 1)), self.rng.choice(Saucer.PRIZES)))
