"""The Rectangula screens that the home screen, the command line and `playRectangula` open."""

from collections.abc import Sequence

from game.engine.ui.actions import Dropped
from game.engine.ui.app import App
from game.engine.ui.scene import Scene
from game.engine.ui.screens import Screens
from game.playback.ui.preview import SearchPreview
from game.puzzle.ui.front import FrontScene
from game.puzzle.ui.puzzle_scene import PuzzleScene
from game.rectangula.formats import read_puzzle
from game.rectangula.model.attempt import RectangulaAttempt
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.results import make_times_table
from game.rectangula.ui.controls import make_settings_section
from game.rectangula.ui.editor import Solver
from game.rectangula.ui.pick import PickDialog
from game.rectangula.ui.programme import SMALL_BOARD
from game.rectangula.ui.puzzle import RectangulaPuzzle
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Board
from solvers.search import Strategy


def make_first_scenes(
    app: App, boards: Sequence[Board], strategy: str | None, *, solve: bool
) -> list[Scene]:
    """Return the stack of scenes that `oopy rectangula` opens for these boards and flags."""
    puzzle = RectangulaPuzzle(app)
    if not (boards or solve or strategy):
        return [FrontScene(puzzle)]
    scene = PuzzleScene(puzzle, RectangulaAttempt(boards[0]) if len(boards) == 1 else None)
    if len(boards) <= 1:
        return scene.opening(strategy, solve=solve)

    def on_pick(board: Board) -> None:
        scene.begin(RectangulaAttempt(board))
        if solve:
            app.scenes.push(scene.film())

    return [*scene.opening(strategy, solve=False), PickDialog(app, boards, on_pick)]


def open_editor_alone(app: App, solver: Solver | None) -> Scene:
    """Return the editor as the app's first screen, as `playRectangula` opens it."""
    puzzle = RectangulaPuzzle(app, solver)
    return puzzle.make_editor(lambda attempt: app.scenes.push(PuzzleScene(puzzle, attempt)))


def _make_preview(app: App) -> SearchPreview:
    board = read_puzzle(SMALL_BOARD)
    return SearchPreview(RectangulaView(board), RectangulaProblem(board), Strategy.PLAIN, 24)


def _receive(app: App, dropped: Dropped | None) -> None:
    """Open the puzzle that was dropped on the home screen, or pasted there."""
    puzzle = RectangulaPuzzle(app)
    puzzle.receive(dropped, lambda attempt: app.scenes.push(PuzzleScene(puzzle, attempt)))


SCREENS = Screens(
    first_scene=lambda app: FrontScene(RectangulaPuzzle(app)),
    preview=_make_preview,
    progress=lambda app: RectangulaPuzzle(app).progress(),
    records=make_times_table,
    settings=make_settings_section,
    receive=_receive,
)
