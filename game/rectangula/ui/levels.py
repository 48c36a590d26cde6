"""Rectangula's levels, and the par and the result of any board."""

from collections.abc import Callable
from functools import partial

from game.engine.model.words import Remark
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card
from game.puzzle.model.levels import Level
from game.puzzle.ui.level_play import LevelPlay
from game.puzzle.ui.puzzle_scene import NEW, PuzzleScene
from game.rectangula import daily, results
from game.rectangula.content import Puzzle, all_levels
from game.rectangula.daily import DAYS
from game.rectangula.model.game import RectangulaGame
from game.rectangula.saves import STARS, Known, known_of, remember
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Board
from solvers.rectangula.hints.effort import par_of
from solvers.rectangula.hints.reasoning import grade_of


class RectangulaLevels(LevelPlay[RectangulaGame, Puzzle]):
    title = "The path"

    def __init__(
        self,
        scene: PuzzleScene[RectangulaGame, RectangulaView],
        open_lesson: Callable[[Level[Puzzle]], object],
    ) -> None:
        super().__init__(scene, all_levels(), STARS)
        self._game, self._store, self._open_lesson = scene.game, scene.app.store, open_lesson
        self.par = self.level.par if self.level else results.rough_par(self._game.board)
        self._timed = False  # the player has just finished, with a time that counts
        self.recall_help()
        scene.jobs.start("measure", self._measure)

    def _measure(self) -> None:
        game = self._game
        game.grade = game.grade or grade_of(game.board)
        if game.grade and not self.level:
            self.par = par_of(game.board)

    def recall_help(self) -> None:
        """Until a board has been solved, help with it counts, wherever it was given."""
        game, known = self._game, known_of(self._store, self._game.key)
        if not game.finished and not known.answer_seen:
            game.hints = max(game.hints, known.hints)

    def note_help(self) -> None:
        remember(self._store, self._game.key, Known(self._game.hints))

    def note_position(self) -> None:
        if self._game.finished:
            remember(self._store, self._game.key, Known(self._game.hints, answer_seen=True))
        else:
            self._timed = False

    def key_of(self, attempt: RectangulaGame) -> str:
        return attempt.key

    def attempt_at(self, level: Level[Puzzle]) -> RectangulaGame:
        assert isinstance(level.puzzle, Board)
        return RectangulaGame(level.puzzle, name=level.name)

    def open(self, level: Level[Puzzle]) -> None:
        (self._open_lesson if level.is_lesson else super().open)(level)

    def extras(self) -> dict[str, Callable[[], object]]:
        return {"Another": partial(self.scene.perform, NEW)}

    def record_win(self) -> None:
        self._timed = results.enter(self._store, self._game, self.par)
        super().record_win()

    def stars(self) -> int:
        return results.stars_of(self._game, self.par)

    def verdict(self) -> Remark:
        return results.verdict(self._store, self._game, self.par, timed=self._timed)

    def card(self) -> Card:
        card, day, days = super().card(), daily.day_of(self._game), self._store.load(DAYS)
        if self._game.was_kept:
            because = "That sets no record. Undo gives your position back."
            return Card("Solved", "place", Remark("Solved by the search.", because), card.buttons)
        if day and day in days:
            share = partial(self.scene.app.copy, daily.result_text(days, day), "Your result")
            return card._replace(buttons=(Button("Copy result", share), *card.buttons))
        return card
