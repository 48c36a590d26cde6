"""The controls that let the player draw on a Rectangula board, and their settings."""

import math
from functools import partial

from game.engine.model.marks import LOOK, TROUBLE, Kind, Mark, Page
from game.engine.model.piece import ease_out
from game.engine.storage.settings import HIDE_TIMER
from game.engine.ui.actions import Action, Commands, Device, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.dialogs.settings import Section, SettingsDialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.card import Card
from game.puzzle.model.attempt import Change
from game.puzzle.ui.controls import BoardControls, FreePlay, Host
from game.rectangula.model.attempt import ALLOW, DRAW, DROP, ERASE, SUPPOSE, RectangulaAttempt
from game.rectangula.model.mistakes import check_position
from game.rectangula.model.pointing import mark_cells, mark_shape
from game.rectangula.saves import HIDE_ERRORS
from game.rectangula.ui import exchange
from game.rectangula.ui.editor import EDIT, EditorScene, Solver
from game.rectangula.ui.painters import region_margins
from game.rectangula.ui.pen import Pen
from game.rectangula.ui.pencil import Pencil
from game.rectangula.ui.printing import PRINT, PrintDialog
from game.rectangula.ui.sides import draw_sides
from game.rectangula.ui.view import RectangulaView
from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect, holds

CHECK = Action("CHECK", "c")
SETTINGS = Action("SETTINGS", "o")
DRAG_SECONDS = 2.2  # the length of one loop of the animation that demonstrates a drag
GLOW_SECONDS = 1.1  # how long the green light takes to cross a finished board
GLOW_REACH = 0.3  # half the width of the green light, as a fraction of the board's diagonal
SWITCHES = (
    ("Timer", HIDE_TIMER, "Shown", "Hidden"),
    ("Broken rules", HIDE_ERRORS, "Marked at once", "Only on Check"),
)


def make_settings_section(app: App) -> Section:
    return Section(app, "Rectangula", SWITCHES)


class RectangulaControls(BoardControls[RectangulaAttempt, RectangulaView]):
    """The board during play: it turns input into moves, and draws the board and any hints."""

    def __init__(self, host: Host[RectangulaAttempt], solver: Solver | None) -> None:
        super().__init__(host, RectangulaView(host.attempt.board, host.attempt.rects))
        self.solver = solver
        self.pencil = Pencil(host.attempt, self.play)
        self.pen = Pen(self.view, self._draw_box, self._erase_at, self._is_supposing)
        self._demo_rect: Rect | None = None  # the box that the animated pointer demonstrates
        self._demo_seconds = 0.0
        self._seconds_since_win = math.inf

    def _is_supposing(self) -> bool:
        """Return whether a new box would be only a test: the pencil is on, or Shift is pressed."""
        return (self.pencil.is_on or self.app.input.holds_shift) and not self.attempt.finished

    def _draw_box(self, rect: Rect) -> None:
        if self._is_supposing():
            self.pencil.suppose(rect)
        else:
            self.play(DRAW, rect)

    def _erase_at(self, cell: Cell) -> bool:
        """Remove the top item at `cell`, and return whether there was one.

        A pencil box is removed first, then a real box, then the crossed-out shapes of a clue there.
        """
        attempt = self.attempt
        if supposed := [rect for rect in attempt.supposed if holds(rect, cell)]:
            self.play(DROP, supposed[-1])
        elif rect := attempt.rect_at(cell):
            self.play(ERASE, rect)
        elif cell in attempt.crosses:
            self.play(ALLOW, *attempt.crosses[cell])
        else:
            return False
        return True

    def point_at(self, change: Change) -> Mark:
        """Return an outline of the box in `change`, and start to show how to drag that box."""
        rect = Rect(*change.moves[0])
        self._demo_rect, self._demo_seconds = rect if change.verb in (DRAW, SUPPOSE) else None, 0
        return mark_shape(rect, LOOK)

    def commands(self) -> Commands:
        return {item.action: item.command for item in self.pencil.make_menu_items()}

    def add_tools(self, card: Card) -> Card:
        if self.host.free:
            card = self.pencil.make_card() or card
        if not (self.offers_tools or self.pencil.is_on or self.attempt.supposed):
            return card
        return self.pencil.add_buttons(card, self.host.scene)

    @property
    def is_dragging(self) -> bool:
        return self.pen.anchor is not None

    def handle(self, event: Event) -> bool:
        return not self.sides and self.pen.handle(event)

    def show_position(self) -> None:
        self.view.shows_errors = not self.app.settings[HIDE_ERRORS]
        self._demo_rect = None
        self.pencil.show_position()
        self.host.scene.jobs.cancel("check")
        super().show_position()

    def list_menu_items(self, free: FreePlay[RectangulaAttempt]) -> list[MenuItem]:
        app, attempt, push = self.app, self.attempt, self.app.scenes.push

        def open_board(board: Board) -> None:
            free.begin(RectangulaAttempt(board))

        def return_from_editor(board: Board) -> None:
            app.scenes.pop()
            open_board(board)

        def open_settings() -> None:
            push(SettingsDialog(app, [make_settings_section(app)]))

        ask_to_check = partial(
            free.confirm_then, "Check shows your mistakes.", CHECK, partial(self._check, free)
        )
        return [
            *self.pencil.make_menu_items(),
            MenuItem(free.add_price("Check"), CHECK, None if attempt.finished else ask_to_check),
            MenuItem(
                "Edit",
                EDIT,
                lambda: push(EditorScene(app, attempt.board, return_from_editor, self.solver)),
            ),
            *exchange.make_menu_items(app, attempt.board, open_board),
            MenuItem("Print", PRINT, lambda: push(PrintDialog(app, attempt))),
            MenuItem("Settings", SETTINGS, open_settings),
        ]

    def _check(self, free: FreePlay[RectangulaAttempt]) -> None:
        """Look for mistakes in the background, and then show the result in the text panel."""

        def show_result(result: tuple[bool, Page]) -> None:
            is_correct, message = result
            if self.attempt.supposed:
                message = message.and_then(
                    "Only real boxes are checked, not those that you suppose."
                )
            free.say(Card("Check", "green" if is_correct else "red", message))
            free.count_help()
            self.app.audio.play("hint" if is_correct else "wrong")

        work = partial(check_position, self.attempt.board, self.attempt.position)
        self.host.scene.jobs.start("check", work, show_result)

    def celebrate(self) -> None:
        self._seconds_since_win = 0
        self.pen.hide_cursor()

    @property
    def moving(self) -> bool:
        is_glowing = self._seconds_since_win < GLOW_SECONDS
        return super().moving or is_glowing or self._demo_rect is not None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._seconds_since_win += seconds
        self._demo_seconds += seconds
        if self.view.shows_errors == self.app.settings[HIDE_ERRORS]:
            self.show_position()

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        view, crosses = self.view, self.attempt.crosses
        view.dimmed = any(mark.kind is not Kind.CELLS or mark.tone != LOOK for mark in view.marks)
        if self.sides:
            draw_sides(canvas, box, view, self.sides)
            return
        broken = self.attempt.broken if view.shows_errors else ()
        cell = self.pen.cursor if self.pen.by_keyboard else view.cell_at(canvas.pointer)
        view.marks = [
            *(mark_cells(rect, TROUBLE) for rect in broken),
            *(() if self.shows_hint else self.pencil.marks),  # a hint hides the pencil boxes
            *(mark_shape(rect, TROUBLE) for rect in (crosses.get(cell, ()) if cell else ())),
            *view.marks,
        ]
        super().draw_board(canvas, box)
        with canvas.clip_to(view.camera.box):
            self._draw_glow(canvas)
            # Skip the clue under the cursor, because its crossed-out shapes are drawn in full.
            for row, col in crosses.keys() - {cell}:
                at = view.camera.view.point(col + 0.84, row + 0.16)
                canvas.draw_icon("cross", at, max(6, view.camera.unit * 0.18), TROUBLE)
            if self._demo_rect and not self.pen.anchor and self.app.input.device is Device.MOUSE:
                self._draw_drag(canvas, self._demo_rect)
        with canvas.clip_to(box):
            self.pen.draw(canvas)

    def _draw_glow(self, canvas: Canvas) -> None:
        """Draw the green light that moves across the board after a win."""
        if self._seconds_since_win >= GLOW_SECONDS or canvas.calm:
            return
        view, unit = self.view, self.view.camera.unit
        middle = self._seconds_since_win / GLOW_SECONDS * (1 + 2 * GLOW_REACH) - GLOW_REACH
        for rect, region in view.regions.standing.items():
            along = (region.x + region.y) / (view.cols + view.rows)
            glow = 1 - abs(along - middle) / GLOW_REACH
            if glow > 0:
                box = view.rect_box(rect).inset(-unit * 0.07 * glow)
                canvas.draw_rounded_box(box, "green", region_margins(unit)[1], opacity=0.45 * glow)

    def _draw_drag(self, canvas: Canvas, rect: Rect) -> None:
        """Draw an animated pointer that drags across `rect`, just below the cells' centres."""
        progress = (
            1 if canvas.calm else ease_out(min(1, max(0, self._demo_seconds % DRAG_SECONDS - 0.4)))
        )
        start, end = self.view.cell_box(rect.corner), self.view.cell_box(rect.far_corner)
        x = start.x + (end.x - start.x) * progress + start.w * 0.74
        y = start.y + (end.y - start.y) * progress + start.h * 0.7
        canvas.draw_disc((x, y), 13, "ink", opacity=0.3)
        canvas.draw_icon("pointer", (x, y), 64, "ink")
