"""Playing Rectangula."""

import math
from functools import partial

from game.engine.model.words import clock, count
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Dropped, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.menu import MenuDialog, MenuItem
from game.engine.ui.dialogs.settings import SettingsDialog
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.playback.ui.search_scene import Subject
from game.puzzle.model.levels import Level
from game.puzzle.shelf import Shelf
from game.puzzle.ui.attempt_scene import OPEN_SHELF, REDO, RESTART, SOLVE, UNDO
from game.puzzle.ui.puzzle_scene import HINT, NEW, PuzzleScene, Status
from game.puzzle.ui.shelf_dialog import Thumbnail
from game.puzzle.ui.stopwatch import Stopwatch
from game.rectangula.content import Puzzle, all_levels, starter_boards
from game.rectangula.model.game import DRAW, ERASE, RectangulaGame
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.saves import (
    HIDE_ERRORS,
    HIDE_TIMER,
    PUZZLES,
)
from game.rectangula.ui import exchange, settings
from game.rectangula.ui.editor import EMPTY, EditorScene, Solver
from game.rectangula.ui.hint_controls import HintControls
from game.rectangula.ui.lesson import LessonScene
from game.rectangula.ui.levels import RectangulaLevels
from game.rectangula.ui.new import NewPuzzleDialog
from game.rectangula.ui.pen import Pen
from game.rectangula.ui.printing import PRINT, PrintDialog
from game.rectangula.ui.sweep import Sweep
from game.rectangula.ui.thumbnail import SlotPictures
from game.rectangula.ui.view import RectangulaView
from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect

CHECK = Action("CHECK", "c")
EDIT = Action("EDIT", "e")
COPY_AS = Action("COPY_AS", "ctrl+shift+c")
SETTINGS = Action("SETTINGS", "o")
RARE = (
    MenuItem("New puzzle", NEW),
    MenuItem("The shelf", OPEN_SHELF),
    MenuItem("Restart", RESTART),
    MenuItem("Edit", EDIT),
    MenuItem("Copy as…", COPY_AS),
    MenuItem("Paste", actions.PASTE),
    MenuItem("Print", PRINT),
    MenuItem("Settings", SETTINGS),
)


class RectangulaScene(PuzzleScene[RectangulaGame, RectangulaView]):
    title = "Rectangula"
    help = "rectangula/rectangula"

    def __init__(
        self, app: App, solver: Solver | None = None, fresh: RectangulaGame | None = None
    ) -> None:
        """With no `fresh` puzzle, it opens the one that was last played."""
        self.solver = solver
        shelf = Shelf(app.store, PUZZLES)
        game = shelf.open_latest(lambda: fresh or _first_puzzle())
        super().__init__(app, shelf, game, lambda game: RectangulaView(game.board, game.rects))
        self.hint_controls = HintControls(self)
        self._stopwatch, self._sweep = Stopwatch(app, shelf), Sweep()
        self._set_up()
        if fresh:
            self.begin(fresh)

    def _set_up(self) -> None:
        """For each attempt that is opened."""
        self.view.underlay = self._draw_below_numbers
        self.pen = Pen(self.view, self._draw, self._erase_at)
        self.levels = RectangulaLevels(self, self._open_lesson)
        self._sweep.age = math.inf

    def begin(self, fresh: RectangulaGame, key_start: str = "") -> None:
        super().begin(fresh, key_start)
        self.game.name = fresh.name or self.game.name  # it may have been begun from a paste

    def switch_to(self, attempt: RectangulaGame) -> None:
        super().switch_to(attempt)
        self._set_up()

    def on_top(self) -> None:
        super().on_top()
        self.levels.recall_help()
        if self.view.shows_errors == self.app.settings[HIDE_ERRORS]:
            self.show_position()

    def show_position(self) -> None:
        self.view.shows_errors = not self.app.settings[HIDE_ERRORS]
        super().show_position()
        self.hint_controls.forget()
        self.levels.note_position()

    def open_board(self, board: Board | None) -> None:
        if board:
            self.begin(RectangulaGame(board))

    def count_help(self) -> None:
        super().count_help()
        self.levels.note_help()
        self.pen.rest()

    def commands(self) -> Commands:
        app, game, hint, push = self.app, self.game, self.hint_controls.hint, self.app.scenes.push
        commands: Commands = {
            **super().commands(),
            NEW: lambda: push(NewPuzzleDialog(app, self.begin, game)),
            HINT: None if game.finished else self.hint_controls.press_hint,
            CHECK: None if game.finished else self.hint_controls.check,
            EDIT: self._edit,
            PRINT: lambda: push(PrintDialog(app, game)),
            SETTINGS: lambda: push(SettingsDialog(app, [settings.section(app)])),
            COPY_AS: lambda: push(exchange.CopyDialog(app, game.board)),
            actions.COPY: partial(exchange.copy, app, game.board),
            actions.PASTE: partial(exchange.receive, app, self.open_board),
            actions.PAUSE: lambda: push(MenuDialog(app, self, RARE)),
        }
        if game.finished:
            commands[actions.CONFIRM] = self.levels.go_on
        elif hint:
            commands |= {**hint.commands(), actions.BACK: self.hint_controls.forget}
            if hint.notes and not self.pen.by_keyboard:
                commands[actions.CONFIRM] = self.hint_controls.take_notes
        return commands

    def handle(self, event: Event) -> bool:
        self._stopwatch.wake()
        if isinstance(event, Dropped):
            exchange.receive(self.app, self.open_board, event)
            return True
        if self.pen.anchor and self.pen.handle(event):  # a drag comes before the screen
            return True
        return super().handle(event) or self.pen.handle(event)

    def _edit(self) -> None:
        def come_back_to(board: Board) -> None:
            self.app.scenes.pop()
            self.open_board(board)

        self.app.scenes.push(EditorScene(self.app, self.game.board, come_back_to, self.solver))

    def _draw(self, rect: Rect) -> None:
        self.play(DRAW, rect)
        if rect in self.game.broken and self.view.shows_errors:
            self.app.audio.play("wrong")

    def _erase_at(self, cell: Cell) -> bool:
        if rect := self.game.rect_at(cell):
            self.play(ERASE, rect, sound="undo")
        return rect is not None

    def _open_lesson(self, level: Level[Puzzle]) -> None:
        self.app.scenes.replace(level_scene(self.app, level))

    def search_scene(self) -> Scene:
        if self.solver is None:
            return super().search_scene()
        self.count_help()
        return self.solver(self.app, self.game.board)

    def subject(self) -> Subject[list[Rect]]:
        game = self.game
        problem = RectangulaProblem(game.board, () if game.finished else tuple(game.rects))
        return Subject(self.title, problem, lambda p: RectangulaView(p.board, p.drawn), self.keep)

    def record_result(self) -> None:
        self.levels.record_win()

    def celebrate(self) -> None:
        self.app.audio.play("win")
        self._sweep.age = 0
        self.pen.rest()

    def thumbnails(self) -> Thumbnail:
        return SlotPictures()

    @property
    def moving(self) -> bool:
        hint = self.hint_controls.hint
        return super().moving or self._sweep.moving or (hint is not None and hint.moving)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._stopwatch.run(self.game, seconds)
        self._sweep.age += seconds
        self.levels.update(seconds)
        if self.hint_controls.hint:
            self.hint_controls.hint.update(self.app.animation_seconds(seconds))

    def details(self) -> str:
        game, level = self.game, self.levels.level
        time = "" if self.app.settings[HIDE_TIMER] else clock(game.seconds)
        return " · ".join(filter(None, (level.chapter if level else "", game.title, time)))

    def card(self) -> Card:
        if self.game.finished:
            return self.levels.card()
        return self.hint_controls.card(self.app.canvas())

    def status(self) -> Status:
        game, total = self.game, len(self.game.board.clues)
        placed = game.placed if self.view.shows_errors else len(game.rects)
        hints = f"helped {count(game.hints, 'time')}" if game.hints else ""
        return Status(f"{placed} of {total} placed", hints, placed / total if total else 1)

    def button_rows(self) -> list[list[Widget]]:
        return [
            [self.button("Undo", UNDO), self.button("Redo", REDO), self.button("Check", CHECK)],
            [self.button("Solve", SOLVE), self.button("More…", actions.PAUSE)],
        ]

    def main_button(self) -> None:
        """The loudest button here is the card's Hint."""

    def draw(self, canvas: Canvas) -> None:
        self.view.dimmed = self.hint_controls.hint is not None
        super().draw(canvas)

    def _draw_below_numbers(self, canvas: Canvas) -> None:
        self.hint_controls.draw_below_numbers(canvas)
        self._sweep.draw(canvas, self.view)

    def draw_marks(self, canvas: Canvas) -> None:
        self.hint_controls.draw_badges(canvas)
        self.pen.draw(canvas)


def _first_puzzle() -> RectangulaGame:
    name, board = next(iter(starter_boards().items()))
    return RectangulaGame(board, name=name)


def playing(app: App, board: Board | None, solver: Solver | None = None) -> RectangulaScene:
    """The screen with this board open, or else with the one that was last played."""
    return RectangulaScene(app, solver, RectangulaGame(board) if board else None)


def level_scene(app: App, level: Level[Puzzle]) -> Scene:
    if isinstance(level.puzzle, Board):
        return RectangulaScene(app, fresh=RectangulaGame(level.puzzle, name=level.name))
    first = all_levels().after(level)
    assert first, "every lesson has puzzles"
    return LessonScene(
        app, level, level.puzzle, lambda: app.scenes.replace(level_scene(app, first))
    )


def editor_alone(app: App, solver: Solver | None) -> EditorScene:
    """An editor with no board below it, so Play opens one above."""
    return EditorScene(
        app, EMPTY, lambda board: app.scenes.push(playing(app, board, solver)), solver
    )
