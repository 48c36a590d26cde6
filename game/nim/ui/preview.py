"""The picture on the home screen's card: the computer against itself."""

from random import Random

from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.screens import Preview
from game.nim.model.attempt import Opponent, Setup, computer_move
from game.nim.ui.view import NimView
from solvers.nim.rules import Rules, Take

MOVE_SECONDS = 1.2


class NimPreview(Preview):
    def __init__(self, app: App) -> None:
        self.view, self.line = NimView(Setup((1, 3, 5))), tuple[Take, ...]()
        self.view.ground, self.view.labelled = "ground", False
        self._rng, self._waited = Random(1), 0.0

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        self._waited += seconds
        if self._waited > MOVE_SECONDS:
            piles, self._waited = self.view.piles, 0
            self.line = (
                (*self.line, computer_move(piles, Rules(), Opponent.FAIR, self._rng))
                if any(piles)
                else ()
            )
            self.view.show(self.line)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.view.draw(canvas, box.inset(6))
