"""The picture on the home screen's card: the plain search at work."""

from random import Random

from game.engine.storage.shelf import Shelf
from game.engine.ui.app import App
from game.player.ui.preview import SearchPreview
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.saves import PUZZLES
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.generator import generate
from solvers.rectangula.reasoning import Grade
from solvers.search import Strategy, finish


class RectangulaPreview(SearchPreview):
    def __init__(self, app: App) -> None:
        board = finish(generate(7, 7, Grade.EASY, Random(102)))  # a starter board would be spoiled
        self.app = app
        super().__init__(RectangulaView(board), RectangulaProblem(board), Strategy.PLAIN, 24)

    def progress(self) -> str:
        slot = Shelf(self.app.store, PUZZLES).latest_slot()
        if slot is None:
            return "Start with 7 × 7"
        size = slot.key.split()[0].replace("x", " × ")
        return f"{'Solved' if slot.finished else 'Continue'} {size}"
