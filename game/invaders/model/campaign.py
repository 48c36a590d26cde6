"""The campaign game mode."""

from collections.abc import Sequence
from random import Random

from game.invaders.model.boss import Boss
from game.invaders.model.chain import ChainScore
from game.invaders.model.checkpoint import BONUS_STAGE, ENDING, Checkpoint, Pilot
from game.invaders.model.data import BOSS_EVERY, SHIP_Y, WIDTH, Sector, Wave
from game.invaders.model.design import Design
from game.invaders.model.enemy import Runner, find_targets
from game.invaders.model.events import Cue, Tally
from game.invaders.model.flight import PATHS, Flight
from game.invaders.model.giant import DEATH_STEPS, Giant
from game.invaders.model.giants import GIANTS
from game.invaders.model.player import Player
from game.invaders.model.run import BANNER_STEPS, Run
from game.invaders.model.scenery import SCENERY
from game.invaders.model.ship import Upgrade
from game.invaders.model.ships import SHIPS
from game.invaders.model.shots import Bolt
from game.invaders.model.squadron import Squadron
from game.invaders.model.tally import Count, make_bonus_tally, make_sector_tally, make_wave_tally
from game.invaders.model.upgrades import MAX_LINES, TOP_LEVEL, UPGRADES
from game.invaders.model.world import Body

# The results of a wave are shown for TALLY_STEPS, and those of a sector (5 waves) for GRADE_STEPS.
TALLY_STEPS, GRADE_STEPS = 130, 400
SECTOR_BANNER_STEPS = 150  # the title of a sector's first or last wave is shown for this long
UPGRADE_AFTER = (2, 5)  # an upgrade is offered after the 2nd and the 5th wave of each sector
BONUS_AFTER = 3  # a round of harmless enemies (the bonus stage) follows wave 3 of each sector
SQUADS, SQUAD_SIZE = 5, 6  # a bonus stage has 5 groups of 6 harmless enemies
THROWN_BACK = 90  # enemies that reach the ground are moved up by this many pixels
GRAZE_REACH = 7  # a shot that passes within this many pixels of a ship is a near miss
PAIR_HEALTH = 1.6  # a boss's health is multiplied by this when there are two players
# Each game over makes the same wave slower, so that a player with weak upgrades can still win.
RETRY_TEMPO, MAX_SLOWDOWNS = 0.94, 6
LAP_TEMPO = 0.03  # each wave after the campaign's ending adds 3% to the enemies' speed


class Campaign(Run):
    """A game with upgrades, an ending, and five sectors (groups of waves that end with a boss)."""

    fleet: Squadron

    def __init__(self, design: Design, start: Checkpoint) -> None:
        self.checkpoint = start
        # A player and the upgrades to pick from. If this is set, the game waits for `choose()`.
        self.offer: tuple[Player, list[type[Upgrade]]] | None = None
        self.at_the_ending = False  # while this is True, the game waits for a call to `fly_on`
        self.in_bonus_stage = False
        self._tally: Tally | None = None  # results that are waiting to be shown
        difficulty = design.difficulties[start.difficulty]
        self.chains = [ChainScore(len(start.pilots), difficulty) for _ in start.pilots]
        super().__init__(design, difficulty, start.seed, start.wave, len(start.pilots))

    @property
    def sector(self) -> Sector:
        return self.design.sector_of(self.wave_number)

    @property
    def wave_in_sector(self) -> int:
        return (self.wave_number - 1) % BOSS_EVERY + 1

    @property
    def place_name(self) -> str:
        lap, sector = divmod((self.wave_number - 1) // BOSS_EVERY, len(self.design.sectors))
        return f"Endless, lap {lap}" if lap else f"Sector {sector + 1}"

    @property
    def _helps_newcomers(self) -> bool:
        """Whether beginners get help now: before the first boss, on Easy and Normal.

        Each lost ship then makes the enemy easier. A player's last ship starts with a shield, and
        earns an extra life by winning the wave.
        """
        return self.difficulty.is_forgiving and self.wave_number < BOSS_EVERY

    def _make_player(self, index: int, x: float) -> Player:
        pilot, chain = self.checkpoint.pilots[index], self.chains[index]
        chain.points, chain.links, chain.specials = pilot.points, pilot.links, pilot.specials
        player = Player(index, pilot.lives, x, SHIPS[pilot.ship], chain)
        player.ship.alive = pilot.lives > 0
        for name in pilot.upgrades:
            player.take(UPGRADES[name])
        return player

    def _make_fleet(self, rows: Sequence[str]) -> Squadron:
        return Squadron(self, self.design, rows, self._pause)

    def _make_counts(self, since: Sequence[Count]) -> list[Count]:
        """Return each player's statistics, minus the earlier statistics in `since`."""
        return [
            Count(p.kills, c.hits, c.misses, p.losses, c.steps, c.steps_kept).subtract(before)
            for p, c, before in zip(self.players, self.chains, since, strict=True)
        ]

    # Methods for the time between waves

    def _start(self, number: int) -> None:
        # `_before_sector` is subtracted later, so negative values here add the saved statistics.
        self._before_sector = [Count().subtract(pilot.sector) for pilot in self.checkpoint.pilots]
        self._prepare(number, self.checkpoint.interlude)

    def _prepare(self, number: int, interlude: str = "") -> None:
        """Start wave `number`.

        If a choice of upgrade, a bonus stage or the ending comes first, start that instead.
        """
        self._save(number, interlude)
        self.wave_number = number - 1 if interlude else number
        self.in_bonus_stage, self.at_the_ending = interlude == BONUS_STAGE, interlude == ENDING
        self.offer = None if interlude else self._find_next_offer()
        self.wave, self.tone = self._make_wave(), self.sector.tone
        self.rng = Random(f"{self.checkpoint.seed} {number} {self.checkpoint.retries}")
        if self.offer or self.at_the_ending:
            self.boss, self.cleared = None, True
            self._bring_fleet(())
        elif self.in_bonus_stage:
            self._begin_bonus_stage()
        else:
            self._begin_wave()

    def _find_next_offer(self) -> tuple[Player, list[type[Upgrade]]] | None:
        """Return a player who has earned a new upgrade, and the upgrades to offer, or None."""
        won = range(1, self.wave_number)
        owed = sum((wave - 1) % BOSS_EVERY + 1 in UPGRADE_AFTER for wave in won)
        for player in self.players:
            taken = sum(upgrade.level for upgrade in player.upgrades)
            if taken < owed and (lines := self._pick_lines(player, taken)):
                return player, lines
        return None

    def _pick_lines(self, player: Player, taken: int) -> list[type[Upgrade]]:
        """Pick at most three upgrades to offer to `player`. The same seed picks the same ones."""
        levels = {line: player.level_of(line) for line in UPGRADES.values()}
        has_room = len(player.upgrades) < MAX_LINES
        lines = [line for line, n in levels.items() if n < TOP_LEVEL and (n or has_room)]
        rng = Random(f"{self.checkpoint.seed} {player.index} {taken}")
        return rng.sample(lines, min(3, len(lines)))

    def _save(self, number: int, interlude: str) -> None:
        """Update the checkpoint, so that a resumed game starts just before wave `number`."""
        pilots = tuple(
            Pilot(
                chain.points,
                player.lives,
                tuple(each.name for each in player.upgrades for _ in range(each.level)),
                player.ship.name,
                int(chain.links),
                int(chain.specials),
                count,
            )
            for player, chain, count in zip(
                self.players, self.chains, self._make_counts(self._before_sector), strict=True
            )
        )
        retries = self.checkpoint.retries if number == self.checkpoint.wave else 0
        self.checkpoint = self.checkpoint._replace(
            wave=number, pilots=pilots, retries=retries, interlude=interlude
        )

    def lose_ship(self, ship: Body) -> None:
        """Remove a life from the player and from the saved game, so quitting cannot restore it."""
        super().lose_ship(ship)
        pilots = list(self.checkpoint.pilots)
        for index, (pilot, player) in enumerate(zip(pilots, self.players, strict=True)):
            if player.ship is ship:
                sector = pilot.sector._replace(losses=pilot.sector.losses + 1)
                pilot = pilot._replace(lives=pilot.lives - 1, links=0, sector=sector)
                player.is_next_ship_shielded = self._helps_newcomers and player.lives == 1
            # The checkpoint keeps at least one life for a player who is still alive, because the
            # player may have gained a life during this wave.
            pilots[index] = pilot._replace(lives=min(player.lives, max(1, pilot.lives)))
        self.checkpoint = self.checkpoint._replace(pilots=tuple(pilots))
        if self._helps_newcomers:
            self.wave = self._make_wave()
            self.fleet.change_wave(self.wave)

    def choose(self, line: type[Upgrade]) -> None:
        """Give the upgrade class `line` to the player who is choosing, and continue the game."""
        assert self.offer
        player, _ = self.offer
        player.take(line)
        self._prepare(self.wave_number)

    def fly_on(self) -> None:
        """Continue the game after the ending."""
        self._prepare(self.checkpoint.wave)

    @property
    def _next_interlude(self) -> str:
        """What comes before the next wave: ENDING, BONUS_STAGE, or "" for nothing."""
        if self.wave_number == self.design.last_wave:
            return ENDING
        return BONUS_STAGE if self.wave_in_sector == BONUS_AFTER and not self.in_bonus_stage else ""

    def _update_progress(self) -> None:
        super()._update_progress()
        if not (self.cleared and self._pause):
            return
        # Save in every step between waves, because a shot that is still flying may score points.
        self._save(self.wave_number + 1, self._next_interlude)
        if self._tally and self._pause <= GRADE_STEPS:  # wait for a boss to finish exploding
            self.report(self._tally)
            self._tally = None

    def _continue_after_wave(self) -> None:
        self._prepare(self.wave_number + 1, self._next_interlude)
        if self.at_the_ending:
            self.report(Cue.VICTORY)

    # Methods for one wave

    def _make_wave(self) -> Wave:
        """Return the current wave, adjusted for the difficulty, the retries and the players."""
        design, index, seed = self.design, self.wave_in_sector - 1, self.checkpoint.seed
        wave = design.choose_sector_waves(self.wave_number, seed)[index]
        if beyond := max(0, self.wave_number - design.last_wave):
            # After the ending, use the settings of the last sector, so the game never gets easier.
            last = design.choose_sector_waves(design.last_wave, seed)[index]
            measures = ("pace", "reload", "shot_speed", "boss_health", "rest", "squad")
            wave = wave._replace(**{name: getattr(last, name) for name in measures})
        won = min(self.wave_number, design.last_wave) - 1
        tempo = self.difficulty.campaign_tempo + self.difficulty.tempo_per_wave * won
        slowing = RETRY_TEMPO ** min(self.checkpoint.retries, MAX_SLOWDOWNS)
        wave = wave.scale_tempo(tempo * (1 + LAP_TEMPO * beyond) * slowing)
        if len(self.players) > 1:
            health = round(wave.boss_health * PAIR_HEALTH)
            wave = wave.scale_tempo(self.difficulty.pair_tempo)._replace(boss_health=health)
        if self._helps_newcomers:
            wave = wave.make_easier(
                max(count.losses for count in self._make_counts(self._before_sector))
            )
        return wave

    def _begin_wave(self) -> None:
        giant = GIANTS[self.wave.boss](self.wave) if self.wave.boss else None
        has_more_to_read = giant or self.wave_in_sector == 1
        self._begin(self.wave, giant, SECTOR_BANNER_STEPS if has_more_to_read else BANNER_STEPS)
        if giant:
            self.actors.add(*giant.parts, *giant.joints)
        else:
            self.add_scenery(*SCENERY[self.sector.key]())

    def _begin(self, wave: Wave, boss: Boss | None, banner_steps: int = BANNER_STEPS) -> None:
        super()._begin(wave, boss, banner_steps)
        self._reserves = list(wave.reserves)
        self._before_wave = self._make_counts([Count()] * len(self.players))

    def _begin_bonus_stage(self) -> None:
        self._begin(self.wave._replace(name="Hit all 30", rows=(), reserves=()), None)
        for bunker in self.bunkers:
            bunker.alive = False
        for squad, path in enumerate(self.rng.sample(sorted(PATHS), SQUADS)):
            mirrored = squad % 2 == 1
            exit_at = (-16 if mirrored else WIDTH + 16, 40 + 15 * squad)
            for turn in range(SQUAD_SIZE):
                delay = 70 + 170 * squad + 20 * turn
                flight = Flight.along(path, exit_at, delay, 250, mirrored=mirrored)
                self.actors.add(Runner(flight, self.wave.colours[squad]))

    def _move_actors(self) -> None:
        """Move the actors, and reward each player whom a shot only just missed.

        In a bonus stage, and while there is nothing to shoot, stop score multipliers from falling.
        """
        super()._move_actors()
        for shot in self.find_all(Bolt):
            if shot.last_y < SHIP_Y + 7 <= shot.y:
                for ship in self.ships:
                    if abs(shot.x - ship.x) < (ship.width + shot.width) / 2 + GRAZE_REACH:
                        ship.graze(self)
        if self.in_bonus_stage or (self.steps % 10 == 0 and not find_targets(self)):
            for chain in self.chains:
                chain.hold()

    def _land(self) -> None:
        """Destroy every ship, and move the enemy back up, because the enemy has landed."""
        self.fleet.throw_back(THROWN_BACK)
        if isinstance(self.boss, Giant):
            self.boss.sunk -= THROWN_BACK
        for ship in self.ships:
            ship.die(self)

    def _handle_empty_fleet(self) -> None:
        """Add the wave's next grid of invaders. If the wave has no more, end the wave."""
        if self._reserves:
            paths = sorted(PATHS)
            self.wave = self.wave._replace(path=paths[paths.index(self.wave.path) - 1])
            self._bring_fleet(self._reserves.pop(0))
            return
        self.cleared, self._pause = True, DEATH_STEPS + GRADE_STEPS if self.boss else TALLY_STEPS
        self.remove_enemy_shots()
        self._award_bonuses()

    def _award_bonuses(self) -> None:
        counts, multipliers = (
            self._make_counts(self._before_wave),
            [c.multiplier for c in self.chains],
        )
        if self.boss:
            self._tally, bonuses = make_sector_tally(self._make_counts(self._before_sector))
            self._before_sector = self._make_counts([Count()] * len(self.players))
        elif self.in_bonus_stage:
            self._tally, bonuses = make_bonus_tally(counts, multipliers, SQUADS * SQUAD_SIZE)
        else:
            self._tally, bonuses = make_wave_tally(counts, multipliers)
        for player, bonus in zip(self.players, bonuses, strict=True):
            player.add_points(bonus, self)
            if self._helps_newcomers and player.lives == 1:
                player.gain_life(self)
