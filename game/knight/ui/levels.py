"""The knight's path of puzzles."""

from game.engine.model.words import Remark, clock
from game.knight.model.game import KnightGame, board_name
from game.puzzle.model.levels import Level, star_advice, stars_earned
from game.puzzle.ui.level_play import LevelPlay
from solvers.knight.rules import TourSpec


class KnightLevels(LevelPlay[KnightGame, TourSpec]):
    title = "Puzzles"

    def key_of(self, attempt: KnightGame) -> str:
        return board_name(attempt.spec) if attempt.spec.givens else ""

    def attempt_at(self, level: Level[TourSpec]) -> KnightGame:
        return KnightGame(level.puzzle)

    @property
    def _par(self) -> float:
        return self.level.par if self.level else 0

    def stars(self) -> int:
        game = self.scene.game
        return stars_earned(helped=game.hints > 0, in_par=int(game.seconds) <= self._par)

    def verdict(self) -> Remark:
        time = clock(self.scene.game.seconds)
        return Remark(f"Done in {time}.", star_advice(self.stars(), self._par))
