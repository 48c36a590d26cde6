"""Nim's screens, its picture on the home screen, and its table on the records page."""

from random import Random

from game.engine.model.records import Row, Table
from game.engine.storage.store import Store
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.screens import Preview, Screens
from game.nim.content import load_levels
from game.nim.model.attempt import Line, NimAttempt, Opponent, Setup, choose_computer_move
from game.nim.saves import RECORDS, STARS
from game.nim.ui.puzzle import NimPuzzle
from game.nim.ui.view import NimView
from game.puzzle.ui.front import FrontScene
from game.puzzle.ui.puzzle_scene import PuzzleScene
from solvers.nim.rules import Rules

MOVE_SECONDS = 1.2  # the time between two moves in the picture on the home screen


class NimPreview(Preview):
    """Nim's moving picture on the home screen, in which the computer plays against itself."""

    def __init__(self, app: App) -> None:
        self.view = NimView(Setup((1, 3, 5)))
        self.line: Line = ()
        self.view.ground, self.view.labelled = "ground", False
        self._rng, self._waited = Random(1), 0.0

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        self._waited += seconds
        if self._waited > MOVE_SECONDS:
            piles, self._waited = self.view.piles, 0
            if any(piles):
                self.line += (choose_computer_move(piles, Rules(), Opponent.FAIR, self._rng),)
            else:
                self.line = ()
            self.view.show(self.line)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.view.draw(canvas, box.inset(6))


def _make_records_table(store: Store) -> Table:
    """Return Nim's table for the records page: the stars, and the results against each opponent."""
    stars = store.reload(STARS)
    rows = [Row(("Levels", load_levels().summary(stars)))] if stars else []
    for opponent, (won, lost) in store.reload(RECORDS).games.items():
        name = "Two people" if opponent == Opponent.PERSON else f"Against {opponent.title()}"
        rows.append(Row((name, f"won {won}, lost {lost}")))
    return Table("Nim", ("Games", "Result"), rows, "Finish a game, and it is counted here.")


def make_scenes(
    app: App, attempt: NimAttempt | None, strategy: str | None, *, solve: bool
) -> list[Scene]:
    """Return the scenes that `oopy nim` opens."""
    if not (attempt or solve or strategy):
        return [FrontScene(NimPuzzle(app))]
    return PuzzleScene(NimPuzzle(app), attempt).opening(strategy, solve=solve)


SCREENS = Screens(
    first_scene=lambda app: FrontScene(NimPuzzle(app)),
    preview=NimPreview,
    progress=lambda app: NimPuzzle(app).progress(),
    records=_make_records_table,
)
