"""Classic: waves without end, and a flagship in every fifth."""

from game.invaders.model.boss import Flagship
from game.invaders.model.run import Run


class Classic(Run):
    def _start(self, number: int) -> None:
        self.wave_number = number
        wave = self.design.wave(number, self.difficulty)
        self._begin(wave, Flagship(wave) if wave.boss else None)

    def _after_wave(self) -> None:
        self._start(self.wave_number + 1)
