"""The campaign: a world with sectors, reserves, giants, bonus stages, upgrades and an ending."""

from random import Random

from game.invaders.model.boss import Boss
from game.invaders.model.checkpoint import Checkpoint, Pilot
from game.invaders.model.data import BOSS_EVERY, WIDTH, Sector, Wave
from game.invaders.model.design import Design
from game.invaders.model.enemy import Runner
from game.invaders.model.events import Cue
from game.invaders.model.flight import PATHS, Flight
from game.invaders.model.giant import Giant
from game.invaders.model.giants import GIANTS
from game.invaders.model.player import Player
from game.invaders.model.run import Run
from game.invaders.model.scenery import SCENERY
from game.invaders.model.ship import Upgrade
from game.invaders.model.tally import Count, bonus_tally, wave_tally
from game.invaders.model.upgrades import UPGRADES, Shipyard

TALLY_STEPS = 200
UPGRADE_AFTER = (2, 5)  # of a sector's waves
BONUS_AFTER = 3
SQUADS, SQUAD_SIZE = 5, 6
THROWN_BACK = 90
PAIR_HEALTH = 1.4  # of a giant
MERCY, MOST_MERCIES = 0.94, 6  # each retry slows a wave, so that weak upgrades are no dead end
STEEPNESS = 2.3  # the difficulties lie further apart than in Classic, since upgrades blunt them
LAP_TEMPO = 0.03  # more for each wave after the ending


class Campaign(Run):
    MOST_VOLLEYS = 2

    def __init__(self, design: Design, start: Checkpoint) -> None:
        self.checkpoint = start
        self.offer: tuple[Player, list[Upgrade]] | None = None  # the world waits for `choose`
        self.at_the_ending = False  # the world waits for `fly_on`
        self.in_bonus_stage = False
        difficulty = design.difficulties[start.difficulty]
        super().__init__(design, difficulty, start.seed, start.wave, len(start.pilots))

    @property
    def sector(self) -> Sector:
        return self.design.sector_of(self.wave_number)

    @property
    def wave_in_sector(self) -> int:
        return (self.wave_number - 1) % BOSS_EVERY + 1

    def _start(self, number: int) -> None:
        by_name = {upgrade.name: upgrade for upgrade in UPGRADES}
        for player, pilot in zip(self.players, self.checkpoint.pilots, strict=True):
            player.score.points, player.lives = pilot.points, pilot.lives
            player.ship.alive = pilot.lives > 0
            for name in pilot.upgrades:
                player.take(by_name[name]())
        self._prepare(number)

    def _prepare(self, number: int) -> None:
        """Offer whatever upgrades are owed before this wave, and then begin it."""
        self.wave_number, self.in_bonus_stage, self.offer = number, False, None
        self.tone = self.sector.tone
        self.rng = Random(f"{self.checkpoint.seed} {number}")
        self._save()
        owed = sum((wave - 1) % BOSS_EVERY + 1 in UPGRADE_AFTER for wave in range(1, number))
        for player in self.players:
            held = {type(upgrade) for upgrade in player.upgrades}
            others = [upgrade for upgrade in UPGRADES if upgrade not in held]
            if len(held) < owed and len(others) >= 3:
                dice = Random(f"{self.checkpoint.seed} {player.index} {len(held)}")
                self.offer = player, [upgrade() for upgrade in dice.sample(others, 3)]
                self._wait()
                return
        self._begin_wave()

    def _wait(self) -> None:
        self.wave, self.boss, self._cleared = self._wave(), None, True
        self._bring_fleet(())

    def _save(self) -> None:
        pilots = tuple(
            Pilot(player.score.points, player.lives, tuple(each.name for each in player.upgrades))
            for player in self.players
        )
        retries = self.checkpoint.retries if self.wave_number == self.checkpoint.wave else 0
        self.checkpoint = self.checkpoint._replace(
            wave=self.wave_number, pilots=pilots, retries=retries
        )

    def choose(self, upgrade: Upgrade) -> None:
        assert self.offer
        player, _ = self.offer
        player.take(upgrade)
        self._prepare(self.wave_number)

    def fly_on(self) -> None:
        self.at_the_ending = False
        self._prepare(self.wave_number + 1)

    def _wave(self) -> Wave:
        beyond = max(0, self.wave_number - self.design.last_wave)
        # A second lap is measured from the last sector, so that it never gets easier.
        wave = self.sector.waves[self.wave_in_sector - 1]
        if beyond:
            last = self.design.sectors[-1].waves[self.wave_in_sector - 1]
            wave = wave._replace(
                pace=last.pace,
                reload=last.reload,
                shot_speed=last.shot_speed,
                boss_health=last.boss_health,
            )
        mercy = MERCY ** min(self.checkpoint.retries, MOST_MERCIES)
        wave = wave.quickened(self.difficulty.tempo**STEEPNESS * (1 + LAP_TEMPO * beyond) * mercy)
        if len(self.players) > 1:
            health = round(wave.boss_health * PAIR_HEALTH)
            wave = wave._replace(boss_health=health).quickened(self.difficulty.pair_tempo)
        return wave

    def _begin_wave(self) -> None:
        wave = self._wave()
        giant = GIANTS[wave.boss](wave) if wave.boss else None
        self._begin(wave, giant)
        if giant:
            self.actors.add(*giant.parts, *giant.joints)
        else:
            self.add_scenery(*SCENERY[self.sector.key]())
        for player in self.players:
            if giant and any(isinstance(upgrade, Shipyard) for upgrade in player.upgrades):
                player.gain_life(self)

    def _begin(self, wave: Wave, boss: Boss | None) -> None:
        super()._begin(wave, boss)
        self._reserves = list(wave.reserves)
        self._before = [Count.of(player) for player in self.players]

    def _begin_bonus_stage(self) -> None:
        self.in_bonus_stage = True
        self._begin(self.wave._replace(name="Hit all 30", rows=(), reserves=()), None)
        for shield in self.shields:
            shield.alive = False
        for squad, path in enumerate(self.rng.sample(sorted(PATHS), SQUADS)):
            mirrored = squad % 2 == 1
            exit_at = (-16 if mirrored else WIDTH + 16, 40 + 15 * squad)
            for turn in range(SQUAD_SIZE):
                delay = 110 + 230 * squad + 20 * turn
                flight = Flight.along(path, exit_at, delay, 270, mirrored=mirrored)
                self.actors.add(Runner(flight, self.wave.colours[squad]))

    def _move_actors(self) -> None:
        super()._move_actors()
        if isinstance(self.boss, Giant) and self.boss.alive:
            self.boss.arrange()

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
        super()._none_left()
        self._pause = TALLY_STEPS
        counts = [Count.of(p).since(was) for p, was in zip(self.players, self._before, strict=True)]
        if self.in_bonus_stage:
            tally, bonuses = bonus_tally(counts, SQUADS * SQUAD_SIZE)
        else:
            tally, bonuses = wave_tally(counts, "Sector clear" if self.boss else "Wave clear")
        for player, bonus in zip(self.players, bonuses, strict=True):
            player.add_points(bonus, self)
        self.report(tally)

    def _after_wave(self) -> None:
        if self.wave_number == self.design.last_wave:
            self.at_the_ending = True
            self.report(Cue.VICTORY)
        elif self.wave_in_sector == BONUS_AFTER and not self.in_bonus_stage:
            self._begin_bonus_stage()
        else:
            self._prepare(self.wave_number + 1)
