"""One attempt's par and result, as the playing screen keeps and tells them."""

from functools import partial

from game.engine.model.words import Remark
from game.engine.ui import actions
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card
from game.puzzle.ui.puzzle_scene import PuzzleScene
from game.puzzle.ui.result import result_card
from game.rectangula import daily, results
from game.rectangula.content import the_path
from game.rectangula.daily import DAYS
from game.rectangula.model.game import RectangulaGame
from game.rectangula.saves import Known, known_of, remember
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.hints.effort import par_of
from solvers.rectangula.hints.reasoning import grade_of


class Scorer:
    def __init__(self, scene: PuzzleScene[RectangulaGame, RectangulaView]) -> None:
        self._scene, self._game, self._store = scene, scene.game, scene.app.store
        self.level = the_path().find(self._game.key)
        self.following = the_path().after(self.level) if self.level else None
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

    def record(self) -> None:
        self._timed = results.enter(self._store, self._game, self.par)

    def card(self, since_won: float) -> Card:
        scene, game, store = self._scene, self._game, self._store
        label = "Another"
        if following := self.following:
            label = f"Next: {following.chapter if following.is_lesson else following.name}"
        buttons = [scene.button(label, actions.CONFIRM, "place")]
        if game.was_kept:
            because = "That sets no record. Undo gives your position back."
            return Card("Solved", "place", Remark("Solved by the search.", because), tuple(buttons))
        day, days = daily.day_of(game), store.load(DAYS)
        if day and day in days:
            share = partial(scene.app.copy, daily.result_text(days, day), "Your result")
            buttons.insert(0, Button("Copy result", share))
        remark = results.verdict(store, game, self.par, timed=self._timed)
        return result_card(remark, results.stars_of(game, self.par), since_won, buttons)
