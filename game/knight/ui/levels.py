"""The knight's path of puzzles."""

from game.engine.model.words import Remark, clock
from game.knight.model.game import KnightGame, board_name
from game.puzzle.model.levels import Level, star_advice, stars_earned
from game.puzzle.ui.level_play import Levels
from solvers.knight.rules import TourSpec


class Puzzles(Levels[KnightGame, TourSpec]):
    title = "Puzzles"

    def key_of(self, attempt: KnightGame) -> str:
        return board_name(attempt.spec) if attempt.spec.givens else ""

    def attempt_at(self, level: Level[TourSpec]) -> KnightGame:
        return KnightGame(level.puzzle)

    def stars(self, level: Level[TourSpec]) -> int:
        game = self.scene.game
        return stars_earned(helped=game.hints > 0, in_par=int(game.seconds) <= level.par)

    def verdict(self, level: Level[TourSpec]) -> Remark:
        time = clock(self.scene.game.seconds)
        return Remark(f"Done in {time}.", star_advice(self.stars(level), level.par))
