"""The rules that the two game modes, Classic and the campaign, share."""

from abc import abstractmethod
from collections.abc import Sequence

from game.invaders.model.boss import Boss
from game.invaders.model.bunker import Bunker
from game.invaders.model.collisions import collide
from game.invaders.model.data import WIDTH, Controls, Difficulty, Wave
from game.invaders.model.design import Design
from game.invaders.model.enemy import Saucer
from game.invaders.model.events import Cue, Event, WaveBegan
from game.invaders.model.fleet import Fleet
from game.invaders.model.giant import Giant
from game.invaders.model.player import LifePod, Player
from game.invaders.model.ship import Ship
from game.invaders.model.world import Body, World

BANNER_STEPS, CLEARED_STEPS = 80, 70
BUNKER_GAP = 57
SAUCER_STEPS = 1300  # a flying saucer crosses the screen once in this many steps
SAUCER_MIN_INVADERS = 8  # a saucer comes only while the fleet has at least this many invaders


class Run(World):
    """One game, from its first wave until its last ship is lost.

    The same seed and the same controls always give the same game.
    """

    def __init__(
        self,
        design: Design,
        difficulty: Difficulty,
        seed: int | None,
        first_wave: int = 1,
        players: int = 1,
    ) -> None:
        super().__init__(seed)
        self.design, self.difficulty = design, difficulty
        self.players = [
            self._make_player(index, WIDTH * (index + 1) / (players + 1))
            for index in range(players)
        ]
        self.actors.add(*(player.ship for player in self.players))
        self.landed = False
        self.bunkers: list[Bunker] = []
        self.boss: Boss | None = None
        self.tone = "green"  # the colour of the ground and the bunkers
        self._rescuable: list[Player] = []  # the players who can still be rescued in this wave
        self.cleared = False  # True from the end of one wave until the start of the next
        self._pause = 0  # steps left in the pause before or after a wave
        self._start(first_wave)

    @abstractmethod
    def _make_player(self, index: int, x: float) -> Player: ...

    @abstractmethod
    def _make_fleet(self, rows: Sequence[str]) -> Fleet: ...

    @abstractmethod
    def _start(self, number: int) -> None:
        """Start the game at wave `number`."""

    @abstractmethod
    def _continue_after_wave(self) -> None:
        """Start whatever follows the wave that was just won."""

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
        return self._pause == 0 and not self.cleared and bool(self.ships)

    def find_nearest_ship(self, x: float) -> Ship:
        return min(self.ships or [self.players[0].ship], key=lambda ship: abs(ship.x - x))

    def pick_ship(self) -> Ship:
        ships = self.ships or [self.players[0].ship]
        return self.rng.choice(ships) if len(ships) > 1 else ships[0]

    def step(self, *controls: Controls) -> list[Event]:
        """Advance the game by one step, and return the events. Pass one `Controls` per player."""
        for player, theirs in zip(self.players, controls, strict=True):
            player.ship.controls = theirs
        self.steps += 1
        if self.fighting:
            self.fleet.step()
            self._send_saucer()
        self._move_actors()
        collide(list(self.actors), self)
        if not self.over:
            self._update_progress()
        events, self._events = self._events, []
        return events

    def _move_actors(self) -> None:
        self.actors.each(lambda actor: actor.step(self))
        if isinstance(self.boss, Giant) and self.boss.alive:
            self.boss.arrange()

    def lose_ship(self, ship: Body) -> None:
        """Take a life from the ship's player. If no ship is left, remove the enemy's shots."""
        player = next(player for player in self.players if player.ship is ship)
        player.lose_life()
        if not self.ships:
            self.remove_enemy_shots()
        if self.over:
            self.report(Cue.GAME_OVER)
        else:
            self._leave_pod(player)

    def _leave_pod(self, player: Player) -> None:
        """If `player` has no lives, add a `LifePod` for a rescue, at most once in each wave."""
        if not player.lives and player in self._rescuable:
            self._rescuable.remove(player)
            self.add_scenery(LifePod(player))

    def _update_progress(self) -> None:
        """Update the players and the wait between waves. Check if the wave is won or lost."""
        for player in self.players:
            player.step(self)
        if self._pause:
            self._pause -= 1
            if self._pause == 0 and self.cleared:
                self._continue_after_wave()
        elif self.cleared:
            return
        elif not any(actor.blocks_wave_end for actor in self.actors):
            self._handle_empty_fleet()
        elif self.ships and (
            self.fleet.landed or (self.boss and self.boss.alive and self.boss.landed)
        ):
            self._land()

    def _land(self) -> None:
        """End the game, because the enemy has reached the ground."""
        self.landed = True
        for player in self.players:
            player.lives = 0
        for ship in self.ships:
            ship.die(self)

    def _handle_empty_fleet(self) -> None:
        """Mark the wave as won, because no enemies are left."""
        self.cleared, self._pause = True, CLEARED_STEPS
        self.remove_enemy_shots()
        self.report(Cue.CLEARED)

    def _begin(self, wave: Wave, boss: Boss | None, banner_steps: int = BANNER_STEPS) -> None:
        """Start `wave`: add new bunkers, the fleet and any boss, and show the wave's title."""
        self.wave, self.boss = wave, boss
        self.cleared, self._pause = False, banner_steps
        for actor in self._scenery:
            actor.alive = False
        self._scenery, self._rescuable = [], list(self.players)
        self.bunkers = [
            Bunker(WIDTH / 2 + (n - 1.5) * BUNKER_GAP, self.design.bunker_shape, self.tone)
            for n in range(4)
        ]
        self.add_scenery(*self.bunkers)
        for player in self.players:
            self._leave_pod(player)
        self._bring_fleet(wave.rows)
        if boss:
            self.actors.add(boss)
        self._saucer_in = SAUCER_STEPS // 2
        self.report(WaveBegan(self.wave_number, wave.name, boss is not None, banner_steps))

    def _bring_fleet(self, rows: Sequence[str]) -> None:
        self.fleet = self._make_fleet(rows)
        self.actors.add(*self.fleet.invaders)

    def _send_saucer(self) -> None:
        """Reduce the wait for the next flying saucer, and add the saucer when the wait ends."""
        self._saucer_in -= 1
        if (
            self._saucer_in <= 0
            and len(self.fleet.invaders) >= SAUCER_MIN_INVADERS
            and not self.boss
        ):
            self._saucer_in = SAUCER_STEPS
            self.actors.add(Saucer(self.rng.choice((-1, 1)), self.rng.choice(Saucer.PRIZES)))
