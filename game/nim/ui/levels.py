"""Nim's path of games against the perfect player."""

from collections.abc import Callable
from random import Random

from game.engine.model.words import Remark
from game.nim.content import Challenge, random_setup
from game.nim.model.game import NimGame
from game.puzzle.model.levels import Level, stars_earned
from game.puzzle.ui.level_play import LevelPlay

ADVICE = "Win without help for a second star.", "Win without undo for the third star.", "Flawless."


class NimLevels(LevelPlay[NimGame, Challenge]):
    title = "Beat the perfect player"
    legend = "won", "without help", "and without undo"

    def key_of(self, attempt: NimGame) -> str:
        return attempt.key

    def attempt_at(self, level: Level[Challenge]) -> NimGame:
        return NimGame(level.puzzle.setup)

    def stars(self) -> int:
        game = self.scene.game
        return stars_earned(helped=game.hints > 0, in_par=not game.took_back)

    def verdict(self) -> Remark:
        return Remark("You win!", ADVICE[self.stars() - 1])

    def extras(self) -> dict[str, Callable[[], object]]:
        return {"A random position": self.open_random}

    def open_random(self) -> None:
        self.scene.begin(NimGame(random_setup(Random())))
