"""What the home screen and the commands can open."""

from random import Random

from game.engine.model.records import Row, Table
from game.engine.storage.store import Store
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.screens import Preview, Screens
from game.nim.content import all_levels
from game.nim.model.attempt import NimAttempt, Opponent, Setup, computer_move
from game.nim.saves import RECORDS, STARS
from game.nim.ui.puzzle import NimPuzzle
from game.nim.ui.view import NimView
from game.puzzle.ui.front import FrontScene
from game.puzzle.ui.puzzle_scene import PuzzleScene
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


def table(store: Store) -> Table:
    stars = store.reload(STARS)
    rows = [Row(("Levels", all_levels().summary(stars)))] if stars else []
    for opponent, (won, lost) in store.reload(RECORDS).games.items():
        name = "Two people" if opponent == Opponent.PERSON else f"Against {opponent.title()}"
        rows.append(Row((name, f"won {won}, lost {lost}")))
    return Table("Nim", ("Games", "Result"), rows, "Finish a game, and it is counted here.")


def opening(
    app: App, attempt: NimAttempt | None, strategy: str | None, *, solve: bool
) -> list[Scene]:
    if not (attempt or solve or strategy):
        return [FrontScene(NimPuzzle(app))]
    return PuzzleScene(NimPuzzle(app), attempt).opening(strategy, solve=solve)


SCREENS = Screens(
    first_scene=lambda app: FrontScene(NimPuzzle(app)),
    preview=NimPreview,
    progress=lambda app: NimPuzzle(app).progress(),
    records=table,
)
