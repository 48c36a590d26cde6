"""Hints and Check, as the playing screen gives them."""

from collections.abc import Sequence
from functools import partial

from game.engine.model.words import Remark, sentence
from game.engine.ui.canvas import Canvas
from game.engine.ui.widgets.card import Card
from game.puzzle.ui.puzzle_scene import HINT, PuzzleScene
from game.rectangula.model import advice
from game.rectangula.model.game import DRAW, ERASE, RectangulaGame
from game.rectangula.model.marks import Sentence, marks_of
from game.rectangula.ui import pointing
from game.rectangula.ui.hint import ShownHint
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Rect


class HintControls:
    """What it says is about one position, and is forgotten with the next."""

    def __init__(self, scene: PuzzleScene[RectangulaGame, RectangulaView]) -> None:
        self._scene = scene
        self.forget()

    def forget(self) -> None:
        self.hint: ShownHint | None = None
        self.in_the_way: Sequence[Rect] = ()
        self._said: Card | None = None  # the answer to Check, or to a hint that has none

    def press_hint(self) -> None:
        scene, hint = self._scene, self.hint
        if hint is None:
            scene.seek_advice(
                partial(advice.advise, scene.game.board, scene.game.position), self._advised
            )
        elif not hint.at_the_answer:
            hint.go(1)
        elif hint.advice.kind == advice.MISTAKE:
            scene.play(ERASE, hint.advice.rect, sound="undo")
        else:
            scene.play(DRAW, hint.advice.rect)

    def take_notes(self) -> None:
        if self.hint:
            self._scene.play(DRAW, *self.hint.notes)

    def _advised(self, found: advice.RectangulaAdvice | None) -> None:
        self.forget()
        if found is None:
            self._said = Card("Hint", "undo", advice.NO_SOLUTION)
            return
        self.hint = ShownHint(self._scene, self._scene.view, found)
        self._scene.count_help()
        self._scene.app.audio.play("hint")

    def check(self) -> None:
        game = self._scene.game
        self._scene.jobs.start(
            "advice", partial(advice.mistakes, game.board, game.position), self._checked
        )

    def _checked(self, wrong: list[Rect] | None) -> None:
        self.forget()
        self.in_the_way = wrong or ()
        self._said = Card("Check", "place" if wrong == [] else "undo", advice.check_remark(wrong))
        self._scene.count_help()
        self._scene.app.audio.play("hint" if wrong == [] else "wrong")

    def card(self, canvas: Canvas) -> Card:
        scene, game = self._scene, self._scene.game
        buttons = (scene.button("Hint", HINT, "yellow"),)
        if "advice" in scene.jobs:
            return Card("Hint", "yellow", Remark("Thinking…"))
        if self.hint:
            return self.hint.card(canvas, self.take_notes)
        if self._said:
            return self._said._replace(buttons=buttons)
        if said := self._objection():
            return pointing.speaking_card(canvas, "Against the rules", "undo", [said], buttons)
        if game.broken and len(game.rects) >= len(game.board.clues):
            remark = Remark("Something is amiss.", "Check shows what.")
            return Card("Not yet", "undo", remark, buttons)
        if game.missing and len(game.rects) == len(game.board.clues):
            return Card(
                "Not yet", "undo", Remark("A gap is left.", sentence(game.missing)), buttons
            )
        how = "Drag a box of that many cells round it. A smaller box is a note. Click to remove."
        return Card("Your move", "cyan", Remark("Box every number.", how), buttons)

    def _objection(self) -> Sentence:
        game = self._scene.game
        if self.hint or self._said or not (game.broken and self._scene.view.shows_errors):
            return ()
        return advice.against_the_rules(game.board, next(reversed(game.broken)))

    def draw_below_numbers(self, canvas: Canvas) -> None:
        view = self._scene.view
        if self.hint:
            self.hint.draw_below_numbers(canvas)
            return
        for rect in (*(self._scene.game.broken if view.shows_errors else ()), *self.in_the_way):
            view.mark_ruled_out(canvas, rect)

    def draw_badges(self, canvas: Canvas) -> None:
        if self.hint:
            self.hint.draw_badges(canvas)
        else:
            pointing.draw_badges(canvas, self._scene.view, marks_of(self._objection()))
