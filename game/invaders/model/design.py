"""The game's design: its waves, sectors, difficulties and kinds of invader."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from game.invaders.model.data import BOSS_EVERY, Difficulty, Sector, Wave
from game.invaders.model.invader import Invader


class Design(NamedTuple):
    """All the data from `assets/invaders/` that the rules need, and a student's own invaders."""

    kinds: Mapping[str, type[Invader]]  # the class for each letter in a wave's rows
    waves: Sequence[Wave]  # the waves of Classic mode
    difficulties: Mapping[str, Difficulty]
    bunker_shape: Sequence[str]
    sectors: Sequence[Sector]
    custom: Sequence[type[Invader]] = ()  # a student's own invader classes
    # A function that raises an error if an invader has an invalid value.
    check: Callable[[Invader], None] = lambda invader: None

    def wave(self, number: int, difficulty: Difficulty) -> Wave:
        """Return wave `number` of Classic mode. At the end, the last five waves repeat, faster."""
        beyond = max(0, number - len(self.waves))
        index = len(self.waves) - BOSS_EVERY + (beyond - 1) % BOSS_EVERY if beyond else number - 1
        wave = self.waves[index]
        measure = self.waves[-2] if beyond and not wave.boss else wave
        wave = wave._replace(
            pace=measure.pace, reload=measure.reload, shot_speed=measure.shot_speed
        )
        return wave.scale_tempo(difficulty.tempo * (1 + 0.09 * beyond))

    def choose_sector_waves(self, wave_number: int, seed: int) -> list[Wave]:
        """Return the five campaign waves of the sector that contains `wave_number`.

        The first four are picked at random, using `seed`. The fifth has the sector's boss.
        """
        sector = self.sector_of(wave_number)
        rng = Random(f"{seed} {(wave_number - 1) // BOSS_EVERY} waves")
        places = sorted(rng.sample(range(len(sector.pool)), BOSS_EVERY - 1))
        return [*(sector.pool[place] for place in places), sector.giant]

    def sector_of(self, wave_number: int) -> Sector:
        return self.sectors[(wave_number - 1) // BOSS_EVERY % len(self.sectors)]

    @property
    def last_wave(self) -> int:
        """The number of the campaign's last wave. After that wave, the sectors repeat, faster."""
        return BOSS_EVERY * len(self.sectors)
