"""Rectangula's board on the screen."""

from functools import partial

from game.engine.model.marks import LOOK, TROUBLE, Kind, Mark
from game.engine.model.piece import eased
from game.engine.ui.actions import Action, Event, Pointer
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.dialogs.settings import SettingsDialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.card import Card
from game.puzzle.model.attempt import Change
from game.puzzle.ui.controls import BoardControls, FreePlay, Host
from game.rectangula.model.game import DRAW, ERASE, RectangulaGame
from game.rectangula.model.mistakes import check_page, mistakes
from game.rectangula.model.pointing import cells, shape
from game.rectangula.saves import HIDE_ERRORS
from game.rectangula.ui import exchange, settings
from game.rectangula.ui.editor import EDIT, EditorScene, Solver
from game.rectangula.ui.pen import Pen
from game.rectangula.ui.printing import PRINT, PrintDialog
from game.rectangula.ui.sides import draw_sides
from game.rectangula.ui.sweep import Sweep
from game.rectangula.ui.view import RectangulaView
from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect, holds

CHECK = Action("CHECK", "c")
SETTINGS = Action("SETTINGS", "o")
DRAG_SECONDS = 2.2  # of the pointer that shows a drag


class RectangulaControls(BoardControls[RectangulaGame, RectangulaView]):
    def __init__(self, host: Host[RectangulaGame], solver: Solver | None) -> None:
        super().__init__(host, RectangulaView(host.game.board, host.game.rects))
        self.solver, self._sweep = solver, Sweep()
        self.pen = Pen(self.view, partial(self.play, DRAW), self._erase_at)
        self._acted_out: Rect | None = None
        self._age = 0.0

    def _erase_at(self, cell: Cell) -> bool:
        if rect := self.game.rect_at(cell):
            self.play(ERASE, rect)
        return rect is not None

    def point_at(self, change: Change) -> Mark:
        self._acted_out, self._age = Rect(*change.moves[0]), 0
        return shape(self._acted_out, LOOK)

    @property
    def is_dragging(self) -> bool:
        return self.pen.anchor is not None

    def handle(self, event: Event) -> bool:
        return not (self.sides and isinstance(event, Pointer)) and self.pen.handle(event)

    def show_position(self) -> None:
        self.view.shows_errors = not self.app.settings[HIDE_ERRORS]
        self._acted_out = None
        self.host.scene.jobs.cancel("check")
        super().show_position()

    def menu(self, free: FreePlay[RectangulaGame]) -> list[MenuItem]:
        app, game, push = self.app, self.game, self.app.scenes.push

        def open_board(board: Board) -> None:
            free.begin(RectangulaGame(board))

        def come_back_to(board: Board) -> None:
            app.scenes.pop()
            open_board(board)

        return [
            MenuItem("Check", CHECK, None if game.finished else partial(self._check, free)),
            MenuItem(
                "Edit", EDIT, lambda: push(EditorScene(app, game.board, come_back_to, self.solver))
            ),
            *exchange.menu(app, game.board, open_board),
            MenuItem("Print", PRINT, lambda: push(PrintDialog(app, game))),
            MenuItem(
                "Settings", SETTINGS, lambda: push(SettingsDialog(app, [settings.section(app)]))
            ),
        ]

    def _check(self, free: FreePlay[RectangulaGame]) -> None:
        def tell(wrong: list[Rect] | None) -> None:
            free.say(Card("Check", "green" if wrong == [] else "red", check_page(wrong)))
            free.count_help()
            self.app.audio.play("hint" if wrong == [] else "wrong")

        self.host.scene.jobs.start(
            "check", partial(mistakes, self.game.board, self.game.boxes), tell
        )

    def celebrate(self) -> None:
        self._sweep.age = 0
        self.pen.rest()

    @property
    def moving(self) -> bool:
        return super().moving or self._sweep.moving or self._acted_out is not None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._sweep.age += seconds
        self._age += seconds
        if self.view.shows_errors == self.app.settings[HIDE_ERRORS]:
            self.show_position()

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        if self.sides:
            draw_sides(canvas, box, self.game, self.sides)
            return
        view, ruled_out = self.view, self._ruled_out()
        view.dimmed = any(mark.kind is not Kind.CELLS or mark.tone != LOOK for mark in view.marks)
        broken = self.game.broken if view.shows_errors else ()
        pointed = ruled_out.get(
            self.pen.cursor if self.pen.by_keyboard else view.cell_at(canvas.pointer), ()
        )
        view.marks = [
            *(cells(r, TROUBLE) for r in broken),
            *(shape(r, TROUBLE) for r in pointed),
            *view.marks,
        ]
        super().draw_board(canvas, box)
        with canvas.clipped(view.camera.box):
            self._sweep.draw(canvas, view)
            for row, col in filter(None, ruled_out):
                at = view.camera.view.point(col + 0.84, row + 0.16)
                canvas.icon("cross", at, max(6, view.camera.unit * 0.18), TROUBLE)
            if self._acted_out and not self.pen.anchor:
                self._draw_drag(canvas, self._acted_out)
        with canvas.clipped(box):
            self.pen.draw(canvas)

    def _ruled_out(self) -> dict[Cell | None, list[Rect]]:
        """By the cell of each number that still has no rectangle."""
        found: dict[Cell | None, list[Rect]] = {}
        for rect in self.game.position.ruled_out:
            for clue in self.game.board.clues:
                if holds(rect, clue.cell) and self.game.rect_at(clue.cell) not in self.game.rects:
                    found.setdefault(clue.cell, []).append(rect)
        return found

    def _draw_drag(self, canvas: Canvas, rect: Rect) -> None:
        """A pointer goes from corner to corner, below the middles of the cells."""
        share = 1 if canvas.calm else eased(min(1, max(0, self._age % DRAG_SECONDS - 0.4)))
        start, end = self.view.cell_box(rect.corner), self.view.cell_box(rect.far_corner)
        x = start.x + (end.x - start.x) * share + start.w * 0.74
        y = start.y + (end.y - start.y) * share + start.h * 0.7
        canvas.disc((x, y), 13, "ink", opacity=0.3)
        canvas.icon("pointer", (x, y), 64, "ink")
