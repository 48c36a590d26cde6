"""All that `assets/invaders/` says about the game."""

from collections.abc import Mapping, Sequence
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

    def sector_of(self, wave_number: int) -> Sector:
        return self.sectors[(wave_number - 1) // BOSS_EVERY % len(self.sectors)]

    @property
    def last_wave(self) -> int:
        """Of the campaign. After it the sectors come round again, ever harder."""
        return BOSS_EVERY * len(self.sectors)
