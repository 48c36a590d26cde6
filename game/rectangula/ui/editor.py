"""The board editor, which is also `playRectangula`."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from game.engine.ui import actions
from game.engine.ui.actions import (
    ARROWS,
    SECONDARY,
    Action,
    Commands,
    Dropped,
    Event,
    Phase,
    Pointer,
    Press,
)
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.buttons import Button, Stepper
from game.engine.ui.widgets.card import Card
from game.playback.ui.search_scene import SearchScene, Subject
from game.puzzle.model.attempt import Change
from game.puzzle.shelf import Shelf
from game.puzzle.ui.attempt_scene import NEW, AttemptScene
from game.puzzle.ui.board_scene import Status
from game.puzzle.ui.controls import BoardControls, Host
from game.rectangula.model.attempt import SCREEN_SIDE, board_key
from game.rectangula.model.draft import REPLACE, RESIZE, SET, Draft, Review, review
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.saves import DRAFTS, Known, known_of, remember
from game.rectangula.ui import exchange
from game.rectangula.ui.view import RectangulaView
from solvers.cells import Cell
from solvers.rectangula.board import UNKNOWN, Board, area_text

EDIT = Action("EDIT", "e")
EMPTY = Board(4, 4, ())
RESIZES = (
    ("Taller", Action("TALLER", "shift+down", repeats=True), (1, 0)),
    ("Shorter", Action("SHORTER", "shift+up", repeats=True), (-1, 0)),
    ("Wider", Action("WIDER", "shift+right", repeats=True), (0, 1)),
    ("Narrower", Action("NARROWER", "shift+left", repeats=True), (0, -1)),
)
LARGEST_CLUE = SCREEN_SIDE**2

Solver: TypeAlias = Callable[[App, Board], Scene]  # opens a student's own solver on a board


class DraftControls(BoardControls[Draft, RectangulaView]):
    def __init__(self, host: Host[Draft]) -> None:
        super().__init__(host, RectangulaView(host.attempt.board))
        self.cursor: Cell = (0, 0)
        self._typed = 0  # the number that the next digit carries on

    def show_position(self) -> None:
        super().show_position()
        self.cursor, self._typed = self.view.clamped(self.cursor), 0

    def commands(self) -> Commands:
        steps: Commands = {action: partial(self._step, *way) for action, way in ARROWS.items()}
        return steps | {actions.DELETE: self.clear}

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer) and event.phase is Phase.DOWN:
            if cell := self.view.cell_at(event.at):
                self.cursor, self._typed = cell, 0
                if event.button == SECONDARY:
                    self.clear()
            return cell is not None
        return False

    def _step(self, dx: int, dy: int) -> None:
        self.cursor, self._typed = self.view.moved(self.cursor, dx, dy), 0

    def type_sign(self, sign: str) -> str:
        area = UNKNOWN if sign == "?" else self._typed * 10 + int(sign)
        if area > LARGEST_CLUE:
            self.app.notify(
                f"{area:,} is past the limit: the largest board has {LARGEST_CLUE:,} cells."
            )
            area, self._typed = self._typed, 0
        else:
            self.play(SET, (*self.cursor, area))
            self._typed = max(0, area)
        return area_text(area)

    def clear(self) -> None:
        self.play(SET, (*self.cursor, 0))

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        super().draw_board(canvas, box)
        self.view.draw_cursor(canvas, self.cursor)


class EditorScene(AttemptScene[Draft]):
    help = "rectangula/editor"
    controls: DraftControls

    def __init__(
        self,
        app: App,
        board: Board,
        on_play: Callable[[Board], object],
        solver: Solver | None = None,
    ) -> None:
        self.on_play, self.solver, shelf = on_play, solver, Shelf(app.store, DRAFTS)
        super().__init__(app, shelf, shelf.open(Draft(board)))

    def controls_for(self, attempt: Draft) -> DraftControls:
        return DraftControls(Host(self, attempt, self._play))

    def _play(self, change: Change) -> None:
        self.change(partial(self.attempt.play, change.verb, *change.moves))

    @property
    def board(self) -> Board:
        return self.controls.view.board

    @property
    def takes_text(self) -> bool:
        """Only the system knows which keys make a ?."""
        return True

    def show_position(self) -> None:
        super().show_position()
        self.review = Review.counting(self.board)
        self.jobs.start("review", partial(review, self.board), partial(setattr, self, "review"))

    def _resizing(self, down: int, across: int) -> Callable[[], object] | None:
        rows, cols, _ = self.board
        size = tuple(min(max(side, 1), SCREEN_SIDE) for side in (rows + down, cols + across))
        return None if size == (rows, cols) else partial(self.controls.play, RESIZE, size)

    def _replace(self, board: Board) -> None:
        self.controls.play(REPLACE, (board.rows, board.cols), *board.clues)

    def menu(self) -> list[MenuItem]:
        empty = None if self.board == EMPTY else partial(self._replace, EMPTY)
        return [
            *(MenuItem(label, action, self._resizing(*way)) for label, action, way in RESIZES),
            *super().menu(),
            MenuItem("New, empty board", NEW, empty),
            *exchange.menu(self.app, self.board, self._replace),
        ]

    def commands(self) -> Commands:
        return {
            **super().commands(),
            actions.BACK: self._leave,
            actions.INCREASE: self._resizing(1, 1),
            actions.DECREASE: self._resizing(-1, -1),
            actions.CONFIRM: partial(self.on_play, self.board) if self.board.clues else None,
        }

    def _leave(self) -> None:
        if self.attempt.changes:
            self.app.notify("Your draft is kept on the editor’s shelf.")
        self.close()

    def handle(self, event: Event) -> bool:
        match event:
            case Press(_, text) if text and text in "0123456789?":
                self.controls.type_sign(text)
            case Press(actions.CONFIRM, key=None) if self.form.focus is None:  # a gamepad's A
                self.app.scenes.push(
                    KeypadDialog(self.app, self.controls.type_sign, self.controls.clear)
                )
            case Dropped():
                exchange.receive(self.app, self._replace, event)
            case _:
                return super().handle(event)
        return True

    def solve(self) -> None:
        # Watching the answer is help with this board, once it is played.
        key = board_key(self.board)
        remember(self.app.store, key, Known(known_of(self.app.store, key).hints + 1))
        subject = Subject(
            "Rectangula", RectangulaProblem(self.board), lambda p: RectangulaView(p.board)
        )
        self.app.scenes.push(
            self.solver(self.app, self.board) if self.solver else SearchScene(self.app, subject)
        )

    def solve_label(self) -> str:
        return "Run your solver" if self.solver else "Solve · counts as help"

    def heading(self) -> tuple[str, str]:
        return "Rectangula", "The editor"

    def status(self) -> Status:
        return Status("Your draft", self.attempt.title, self.attempt.progress)

    def card(self) -> Card:
        size = Stepper(
            "size", "size", self._resizing(-1, -1), self._resizing(1, 1), ("minus", "plus")
        )
        play = self.button("Play it", actions.CONFIRM, "cyan")
        return Card("This board", self.review.tone, self.review.page, (play,), size)


class KeypadDialog(Dialog):
    title = "Type a number"
    width = 420

    def __init__(
        self, app: App, type_sign: Callable[[str], str], clear: Callable[[], object]
    ) -> None:
        """`type_sign` returns what the cell then holds."""
        super().__init__(app)
        self._type_sign, self._clear = type_sign, clear
        self.form.focus = "1"

    def _press(self, sign: str) -> None:
        self.title = f"The cell has {self._type_sign(sign)}"

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for signs in ("1234", "5678", "90?"):
            room = self.row(canvas, room, "", *(Button(s, partial(self._press, s)) for s in signs))
        clear = Button("Clear", self.closing(self._clear))
        return self.row(canvas, room, "", clear, self.button("Done", actions.BACK, "cyan"))
