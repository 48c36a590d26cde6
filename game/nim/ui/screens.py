"""What the home screen and the commands can open."""

from game.engine.ui.app import App
from game.engine.ui.scene import Scene
from game.engine.ui.screens import Screens
from game.nim.model.attempt import NimAttempt
from game.nim.records import table
from game.nim.ui.preview import NimPreview
from game.nim.ui.puzzle import NimPuzzle
from game.puzzle.ui.front import FrontScene
from game.puzzle.ui.puzzle_scene import PuzzleScene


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
