"""The campaign: a world with sectors, reserves, giants, bonus stages, upgrades and an ending."""

from collections.abc import Sequence
from random import Random

from game.invaders.model.boss import Boss
from game.invaders.model.chain import ChainScore
from game.invaders.model.checkpoint import BONUS_STAGE, ENDING, Checkpoint, Pilot
from game.invaders.model.data import BOSS_EVERY, SHIP_Y, WIDTH, Sector, Wave
from game.invaders.model.design import Design
from game.invaders.model.enemy import Runner, targets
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
from game.invaders.model.tally import Count, bonus_tally, sector_tally, wave_tally
from game.invaders.model.upgrades import MOST_LINES, TOP_LEVEL, UPGRADES
from game.invaders.model.world import Body

TALLY_STEPS, GRADE_STEPS = 130, 400
SECTOR_BANNER_STEPS = 150  # also that of a giant's warning
UPGRADE_AFTER = (2, 5)  # of a sector's waves
BONUS_AFTER = 3
SQUADS, SQUAD_SIZE = 5, 6
THROWN_BACK = 90
GRAZE_REACH = 7  # beyond a ship's side
PAIR_HEALTH = 1.6  # of a giant
# Each retry slows a wave, so that weak upgrades are no dead end.
RETRY_TEMPO, MOST_SLOWINGS = 0.94, 6
LAP_TEMPO = 0.03  # more for each wave after the ending


class Campaign(Run):
    fleet: Squadron

    def __init__(self, design: Design, start: Checkpoint) -> None:
        self.checkpoint = start
        self.offer: tuple[Player, list[type[Upgrade]]] | None = None  # it waits for `choose`
        self.at_the_ending = False  # it waits for `fly_on`
        self.in_bonus_stage = False
        self._tally: Tally | None = None  # until it is shown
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
        """Before the first giant, losses calm the enemy; a last ship gets a shield and a spare."""
        return self.difficulty.is_forgiving and self.wave_number < BOSS_EVERY

    def _new_player(self, index: int, x: float) -> Player:
        pilot, chain = self.checkpoint.pilots[index], self.chains[index]
        chain.points, chain.links, chain.specials = pilot.points, pilot.links, pilot.specials
        player = Player(index, pilot.lives, x, SHIPS[pilot.ship], chain)
        player.ship.alive = pilot.lives > 0
        for name in pilot.upgrades:
            player.take(UPGRADES[name])
        return player

    def _new_fleet(self, rows: Sequence[str]) -> Squadron:
        return Squadron(self, self.design, rows, self._pause)

    def _counts(self, since: Sequence[Count]) -> list[Count]:
        return [
            Count(p.kills, c.hits, c.misses, p.losses, c.steps, c.steps_kept).since(before)
            for p, c, before in zip(self.players, self.chains, since, strict=True)
        ]

    # Between waves

    def _start(self, number: int) -> None:
        self._before_sector = [Count().since(pilot.sector) for pilot in self.checkpoint.pilots]
        self._prepare(number, self.checkpoint.interlude)

    def _prepare(self, number: int, interlude: str = "") -> None:
        """Begin this wave, or first whatever comes before it: an interlude, or an upgrade."""
        self._save(number, interlude)
        self.wave_number = number - 1 if interlude else number
        self.in_bonus_stage, self.at_the_ending = interlude == BONUS_STAGE, interlude == ENDING
        self.offer = None if interlude else self._next_offer()
        self.wave, self.tone = self._wave(), self.sector.tone
        self.rng = Random(f"{self.checkpoint.seed} {number} {self.checkpoint.retries}")
        if self.offer or self.at_the_ending:
            self.boss, self.cleared = None, True
            self._bring_fleet(())
        elif self.in_bonus_stage:
            self._begin_bonus_stage()
        else:
            self._begin_wave()

    def _next_offer(self) -> tuple[Player, list[type[Upgrade]]] | None:
        won = range(1, self.wave_number)
        owed = sum((wave - 1) % BOSS_EVERY + 1 in UPGRADE_AFTER for wave in won)
        for player in self.players:
            taken = sum(upgrade.level for upgrade in player.upgrades)
            if taken < owed and (lines := self._lines_for(player, taken)):
                return player, lines
        return None

    def _lines_for(self, player: Player, taken: int) -> list[type[Upgrade]]:
        levels = {line: player.level_of(line) for line in UPGRADES.values()}
        has_room = len(player.upgrades) < MOST_LINES
        lines = [line for line, n in levels.items() if n < TOP_LEVEL and (n or has_room)]
        dice = Random(f"{self.checkpoint.seed} {player.index} {taken}")
        return dice.sample(lines, min(3, len(lines)))

    def _save(self, number: int, interlude: str) -> None:
        """Make the checkpoint resume before this wave, with all that the players have now."""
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
                self.players, self.chains, self._counts(self._before_sector), strict=True
            )
        )
        retries = self.checkpoint.retries if number == self.checkpoint.wave else 0
        self.checkpoint = self.checkpoint._replace(
            wave=number, pilots=pilots, retries=retries, interlude=interlude
        )

    def lose_ship(self, ship: Body) -> None:
        """It is lost in the checkpoint too, so that leaving and resuming refunds nothing."""
        super().lose_ship(ship)
        pilots = list(self.checkpoint.pilots)
        for index, (pilot, player) in enumerate(zip(pilots, self.players, strict=True)):
            if player.ship is ship:
                sector = pilot.sector._replace(losses=pilot.sector.losses + 1)
                pilot = pilot._replace(lives=pilot.lives - 1, links=0, sector=sector)
                player.is_next_ship_shielded = self._helps_newcomers and player.lives == 1
            # A life that was earned or rescued in this wave may be all that is left.
            pilots[index] = pilot._replace(lives=min(player.lives, max(1, pilot.lives)))
        self.checkpoint = self.checkpoint._replace(pilots=tuple(pilots))
        if self._helps_newcomers:
            self.wave = self._wave()
            self.fleet.change_wave(self.wave)

    def choose(self, line: type[Upgrade]) -> None:
        assert self.offer
        player, _ = self.offer
        player.take(line)
        self._prepare(self.wave_number)

    def fly_on(self) -> None:
        self._prepare(self.checkpoint.wave)

    @property
    def _next_interlude(self) -> str:
        if self.wave_number == self.design.last_wave:
            return ENDING
        return BONUS_STAGE if self.wave_in_sector == BONUS_AFTER and not self.in_bonus_stage else ""

    def _move_on(self) -> None:
        super()._move_on()
        if not (self.cleared and self._pause):
            return
        # At every step until the next wave, since a last shot may still score.
        self._save(self.wave_number + 1, self._next_interlude)
        if self._tally and self._pause <= GRADE_STEPS:  # a giant has finished exploding
            self.report(self._tally)
            self._tally = None

    def _after_wave(self) -> None:
        self._prepare(self.wave_number + 1, self._next_interlude)
        if self.at_the_ending:
            self.report(Cue.VICTORY)

    # A wave

    def _wave(self) -> Wave:
        design, index, seed = self.design, self.wave_in_sector - 1, self.checkpoint.seed
        wave = design.waves_drawn(self.wave_number, seed)[index]
        if beyond := max(0, self.wave_number - design.last_wave):
            # A second lap is measured from the last sector, so that it never gets easier.
            last = design.waves_drawn(design.last_wave, seed)[index]
            measures = ("pace", "reload", "shot_speed", "boss_health", "rest", "squad")
            wave = wave._replace(**{name: getattr(last, name) for name in measures})
        won = min(self.wave_number, design.last_wave) - 1
        tempo = self.difficulty.campaign_tempo + self.difficulty.tempo_a_wave * won
        slowing = RETRY_TEMPO ** min(self.checkpoint.retries, MOST_SLOWINGS)
        wave = wave.quickened(tempo * (1 + LAP_TEMPO * beyond) * slowing)
        if len(self.players) > 1:
            health = round(wave.boss_health * PAIR_HEALTH)
            wave = wave.quickened(self.difficulty.pair_tempo)._replace(boss_health=health)
        if self._helps_newcomers:
            wave = wave.calmed(max(count.losses for count in self._counts(self._before_sector)))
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
        self._before_wave = self._counts([Count()] * len(self.players))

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
        super()._move_actors()
        for shot in self.all(Bolt):
            for ship in self.ships if shot.last_y < SHIP_Y + 7 <= shot.y else ():
                if abs(shot.x - ship.x) < (ship.width + shot.width) / 2 + GRAZE_REACH:
                    ship.graze(self)
        if self.in_bonus_stage or (self.steps % 10 == 0 and not targets(self)):
            for chain in self.chains:
                chain.hold()

    def _land(self) -> None:
        """It costs each ship a life, and the enemy is thrown back."""
        self.fleet.throw_back(THROWN_BACK)
        if isinstance(self.boss, Giant):
            self.boss.sunk -= THROWN_BACK
        for ship in self.ships:
            ship.die(self)

    def _none_left(self) -> None:
        if self._reserves:
            paths = sorted(PATHS)
            self.wave = self.wave._replace(path=paths[paths.index(self.wave.path) - 1])
            self._bring_fleet(self._reserves.pop(0))
            return
        self.cleared, self._pause = True, DEATH_STEPS + GRADE_STEPS if self.boss else TALLY_STEPS
        self.remove_enemy_shots()
        self._award_bonuses()

    def _award_bonuses(self) -> None:
        counts, multipliers = self._counts(self._before_wave), [c.multiplier for c in self.chains]
        if self.boss:
            self._tally, bonuses = sector_tally(self._counts(self._before_sector))
            self._before_sector = self._counts([Count()] * len(self.players))
        elif self.in_bonus_stage:
            self._tally, bonuses = bonus_tally(counts, multipliers, SQUADS * SQUAD_SIZE)
        else:
            self._tally, bonuses = wave_tally(counts, multipliers)
        for player, bonus in zip(self.players, bonuses, strict=True):
            player.add_points(bonus, self)
            if self._helps_newcomers and player.lives == 1:
                player.gain_life(self)
