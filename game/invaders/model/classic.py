"""The Classic game mode."""

from collections.abc import Sequence

from game.invaders.model.boss import Flagship
from game.invaders.model.fleet import Fleet
from game.invaders.model.player import Player
from game.invaders.model.run import Run
from game.invaders.model.score import StreakScore
from game.invaders.model.ship import Ship


class Classic(Run):
    """A game of endless waves, with a flagship (a boss) in every fifth wave."""

    def _make_player(self, index: int, x: float) -> Player:
        return Player(index, self.difficulty.lives, x, Ship, StreakScore())

    def _make_fleet(self, rows: Sequence[str]) -> Fleet:
        return Fleet(self, self.design, rows)

    def _start(self, number: int) -> None:
        self.wave_number = number
        wave = self.design.wave(number, self.difficulty)
        self._begin(wave, Flagship(wave) if wave.boss else None)

    def _continue_after_wave(self) -> None:
        self._start(self.wave_number + 1)
