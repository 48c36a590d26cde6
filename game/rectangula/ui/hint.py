"""A hint as it is shown: one step at a time, the reason first and the answer last."""

from collections.abc import Callable
from functools import partial

from game.engine.model.piece import USUAL_SECONDS, Pieces
from game.engine.model.words import Remark
from game.engine.ui.actions import Action, Commands
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.renderer import render
from game.engine.ui.scene import Scene
from game.engine.ui.theme import PADDING, SIDE_WIDTH, SMALL
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.puzzle.ui.puzzle_scene import HINT
from game.rectangula.model.advice import MISTAKE, RectangulaAdvice
from game.rectangula.model.marks import SUBJECT, SUPPOSED, TROUBLE, Mark, marks_of
from game.rectangula.model.region import Note, Region
from game.rectangula.model.steps import HintStep
from game.rectangula.ui import pointing
from game.rectangula.ui.painters import PAINTERS
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Rect

EARLIER = Action("EARLIER", ",")
LATER = Action("LATER", ".")
STEP_BACK = Action("STEP_BACK", "b")

PAGER_HEIGHT = 36
TEXT_WIDTH = SIDE_WIDTH - 2 * PADDING


class ShownHint:
    def __init__(self, scene: Scene, view: RectangulaView, advice: RectangulaAdvice) -> None:
        self.scene, self.view, self.advice = scene, view, advice
        self.index = self.case = 0
        self._pencilled: Pieces[Rect, Region] = Pieces()  # what the earlier steps have shown
        self._tallest = 0.0
        self.go(0)

    @property
    def step(self) -> HintStep:
        return self.advice.steps[self.index]

    @property
    def at_the_answer(self) -> bool:
        return self.index == len(self.advice.steps) - 1

    @property
    def notes(self) -> tuple[Rect, ...]:
        """What the player may write down just now."""
        return (*self.step.noted, self.step.note) if self.step.note else ()

    def go(self, steps: int) -> None:
        self.index, self.case = self.index + steps, 0
        step, marks = self.step, self._marks()
        drawn = {*self.view.regions.standing, *(mark.rect for mark in marks)}

        def make(rect: Rect) -> Region:
            piece = Region(rect, "supposed") if rect in step.supposed else Note(rect)
            piece.look.ring = SUPPOSED
            return piece

        shown = [rect for rect in (*step.noted, *step.supposed) if rect not in drawn]
        self._pencilled.arrange(shown, make, USUAL_SECONDS)
        for mark in reversed(marks):
            self.view.reveal(mark.rect.corner, margin=5)

    def commands(self) -> Commands:
        several = len(self.step.cases) > 1
        return {
            EARLIER: partial(self._turn, -1) if several else None,
            LATER: partial(self._turn, 1) if several else None,
            STEP_BACK: partial(self.go, -1) if self.index else None,
        }

    def _turn(self, cases: int) -> None:
        self.case = (self.case + cases) % len(self.step.cases)

    def update(self, seconds: float) -> None:
        self._pencilled.update(seconds)

    @property
    def moving(self) -> bool:
        return self._pencilled.moving

    def _marks(self) -> list[Mark]:
        return [mark for said in self.step.sentences(self.case) for mark in marks_of(said)]

    def draw_below_numbers(self, canvas: Canvas) -> None:
        render(canvas, self.view.camera.view, PAINTERS, self._pencilled)
        pointing.draw_marks(canvas, self.view, self._marks())

    def draw_badges(self, canvas: Canvas) -> None:
        pointing.draw_badges(canvas, self.view, self._marks())

    def card(self, canvas: Canvas, take_notes: Callable[[], object]) -> Card:
        """It is as high as its highest step, so that the buttons stay under the mouse."""
        advice, scene = self.advice, self.scene
        self._tallest = self._tallest or max(_height(canvas, step) for step in advice.steps)
        buttons: list[Widget] = [scene.button(self._next_words(), HINT, "yellow")]
        if self.notes:
            buttons.insert(0, Button("Note it", take_notes, "Enter"))
        elif self.index:
            buttons.insert(0, scene.button("Back", STEP_BACK))
        kicker = f"Hint · {self.step.rule or advice.kind}"
        if len(advice.steps) > 2:
            kicker += f" · {self.index + 1} of {len(advice.steps)}"
        tone = TROUBLE if advice.kind == MISTAKE else SUBJECT
        return Card(kicker, tone, Remark(""), tuple(buttons), self._tallest, self._draw_words)

    def _next_words(self) -> str:
        if self.advice.kind == MISTAKE:
            return "Remove it" if self.at_the_answer else "Then?"
        if self.at_the_answer:
            return "Place it"
        return "Show me" if self.index == len(self.advice.steps) - 2 else "Next"

    def _draw_words(self, canvas: Canvas, box: Box) -> None:
        pointing.write(canvas, self.step.sentences(self.case), box)
        if len(self.step.cases) > 1:
            buttons, words = box.cut_bottom(PAGER_HEIGHT)[0].cut_right(104)
            label = f"Blocked shape {self.case + 1} of {len(self.step.cases)}"
            canvas.text(label, words.mid_left, SMALL, "dim", fit=words.w)
            scene = self.scene
            pager = scene.icon_button("left", EARLIER), scene.icon_button("right", LATER)
            scene.form.show_row(canvas, buttons, *pager)


def _height(canvas: Canvas, step: HintStep) -> float:
    cases = range(max(1, len(step.cases)))
    words = max(pointing.height_of(canvas, step.sentences(case), TEXT_WIDTH) for case in cases)
    return words + (PAGER_HEIGHT if len(cases) > 1 else 0)
