"""The knight's screens, as the home screen and the command line open them."""

from game.engine.ui.app import App
from game.engine.ui.scene import Scene
from game.engine.ui.screens import Screens, Shortcut
from game.knight.model.attempt import KnightAttempt
from game.knight.model.problem import KnightProblem
from game.knight.records import make_records_table
from game.knight.ui.programme import watch_backtracking
from game.knight.ui.puzzle import WATCH, KnightPuzzle
from game.knight.ui.view import KnightView
from game.playback.ui.preview import SearchPreview
from game.puzzle.ui.front import FrontScene
from game.puzzle.ui.puzzle_scene import PuzzleScene
from solvers.knight.rules import TourSpec
from solvers.search import Strategy


def make_scenes(
    app: App, attempt: KnightAttempt | None, strategy: str | None, *, solve: bool, any_start: bool
) -> list[Scene]:
    """Return the scenes that `oopy knight` opens.

    With `any_start`, the latest saved attempt on the same board is continued, whatever its start.
    """
    puzzle = KnightPuzzle(app)
    if not (attempt or solve or strategy):
        return [FrontScene(puzzle)]
    attempt = puzzle.open_board(attempt.spec) if attempt and any_start else attempt
    return PuzzleScene(puzzle, attempt).opening(strategy, solve=solve)


def _make_preview(app: App) -> SearchPreview:
    """Return the animated picture that the home screen shows for the knight's tour."""
    view = KnightView(TourSpec(8, 8))
    view.path.numbered = False
    return SearchPreview(view, KnightProblem(view.spec, (0, 0)), Strategy.SMART, 36)


SCREENS = Screens(
    first_scene=lambda app: FrontScene(KnightPuzzle(app)),
    preview=_make_preview,
    progress=lambda app: KnightPuzzle(app).progress(),
    records=make_records_table,
    shortcut=Shortcut("Watch a knight’s tour", WATCH, watch_backtracking),
)
