"""All that `assets/invaders/` says about the game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from game.invaders.model.data import BOSS_EVERY, Difficulty, Sector, Wave
from game.invaders.model.invader import Invader


class Design(NamedTuple):
    kinds: Mapping[str, type[Invader]]
    waves: Sequence[Wave]
    difficulties: Mapping[str, Difficulty]
    shield: Sequence[str]
    sectors: Sequence[Sector]
    custom: Sequence[type[Invader]] = ()  # a student's own
    check: Callable[[Invader], None] = lambda invader: None  # raises if a student's has bad values

    def wave(self, number: int, difficulty: Difficulty) -> Wave:
        """Of Classic. After the designed waves the last five come round again, ever harder."""
        beyond = max(0, number - len(self.waves))
        index = len(self.waves) - BOSS_EVERY + (beyond - 1) % BOSS_EVERY if beyond else number - 1
        wave = self.waves[index]
        measure = self.waves[-2] if beyond and not wave.boss else wave
        wave = wave._replace(
            pace=measure.pace, reload=measure.reload, shot_speed=measure.shot_speed
        )
        return wave.quickened(difficulty.tempo * (1 + 0.09 * beyond))

    def waves_drawn(self, wave_number: int, seed: int) -> list[Wave]:
        """Of the campaign: those of this wave's sector, in a run with this seed."""
        sector, dice = (
            self.sector_of(wave_number),
            Random(f"{seed} {(wave_number - 1) // BOSS_EVERY} waves"),
        )
        places = sorted(dice.sample(range(len(sector.pool)), BOSS_EVERY - 1))
        return [*(sector.pool[place] for place in places), sector.giant]

    def sector_of(self, wave_number: int) -> Sector:
        return self.sectors[(wave_number - 1) // BOSS_EVERY % len(self.sectors)]

    @property
    def last_wave(self) -> int:
        """Of the campaign. After it the sectors come round again, ever harder."""
        return BOSS_EVERY * len(self.sectors)
