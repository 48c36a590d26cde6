"""The board editor. `playRectangula` opens this screen too."""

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
from game.playback.ui.search_scene import SearchScene
from game.puzzle.model.attempt import Change
from game.puzzle.shelf import Shelf
from game.puzzle.ui.attempt_scene import NEW, AttemptScene
from game.puzzle.ui.board_scene import Status
from game.puzzle.ui.controls import BoardControls, Host
from game.rectangula.model.attempt import MAX_SCREEN_SIDE, make_board_key
from game.rectangula.model.draft import (
    REPLACE,
    RESIZE,
    SET,
    Draft,
    make_waiting_review,
    review_board,
)
from game.rectangula.saves import DRAFTS, Known, load_known, remember
from game.rectangula.ui import exchange
from game.rectangula.ui.programme import make_subject
from game.rectangula.ui.view import RectangulaView
from solvers.cells import Cell
from solvers.rectangula.board import UNKNOWN, Board, area_text

EDIT = Action("EDIT", "e")
EMPTY_BOARD = Board(4, 4, ())
RESIZES = (
    ("Taller", Action("TALLER", "shift+down", repeats=True), (1, 0)),
    ("Shorter", Action("SHORTER", "shift+up", repeats=True), (-1, 0)),
    ("Wider", Action("WIDER", "shift+right", repeats=True), (0, 1)),
    ("Narrower", Action("NARROWER", "shift+left", repeats=True), (0, -1)),
)
LARGEST_CLUE = MAX_SCREEN_SIDE**2

Solver: TypeAlias = Callable[[App, Board], Scene]  # opens a student's own solver on a board


class DraftControls(BoardControls[Draft, RectangulaView]):
    """The board in the editor: a cursor selects a cell, and typing sets the cell's clue."""

    def __init__(self, host: Host[Draft]) -> None:
        super().__init__(host, RectangulaView(host.attempt.board))
        self.cursor: Cell = (0, 0)
        self._typed = 0  # the number typed so far, to which the next digit is added

    def show_position(self) -> None:
        super().show_position()
        self.cursor, self._typed = self.view.clamp_cell(self.cursor), 0

    def commands(self) -> Commands:
        moves: Commands = {
            action: partial(self._move_cursor, *way) for action, way in ARROWS.items()
        }
        return moves | {actions.DELETE: self.clear}

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer) and event.phase is Phase.DOWN:
            if cell := self.view.cell_at(event.at):
                self.cursor, self._typed = cell, 0
                if event.button == SECONDARY:
                    self.clear()
            return cell is not None
        return False

    def _move_cursor(self, dx: int, dy: int) -> None:
        self.cursor, self._typed = self.view.move_cursor(self.cursor, dx, dy), 0

    def type_character(self, character: str) -> str:
        """Type a digit or "?" into the selected cell, and return the cell's new text."""
        area = UNKNOWN if character == "?" else self._typed * 10 + int(character)
        if area > LARGEST_CLUE:
            self.app.notify(
                f"{area:,} is over the limit: the largest board has {LARGEST_CLUE:,} cells."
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
    """The screen on which the player makes a board, and sees whether it has a solution."""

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

    def make_controls(self, attempt: Draft) -> DraftControls:
        return DraftControls(Host(self, attempt, self._play))

    def _play(self, change: Change) -> None:
        self.change(partial(self.attempt.play, change.verb, *change.moves))

    @property
    def board(self) -> Board:
        return self.controls.view.board

    @property
    def takes_text(self) -> bool:
        """Always true: the editor needs text input, as the keys for "?" vary between keyboards."""
        return True

    def show_position(self) -> None:
        super().show_position()
        self.review = make_waiting_review(self.board)
        self.jobs.start(
            "review", partial(review_board, self.board), partial(setattr, self, "review")
        )

    def _make_resize_command(self, down: int, across: int) -> Callable[[], object] | None:
        """Return a command to add `down` rows and `across` columns, or None at the size limit."""
        rows, cols, _ = self.board
        size = tuple(min(max(side, 1), MAX_SCREEN_SIDE) for side in (rows + down, cols + across))
        return None if size == (rows, cols) else partial(self.controls.play, RESIZE, size)

    def _replace(self, board: Board) -> None:
        self.controls.play(REPLACE, (board.rows, board.cols), *board.clues)

    def list_menu_items(self) -> list[MenuItem]:
        empty = None if self.board == EMPTY_BOARD else partial(self._replace, EMPTY_BOARD)
        return [
            *(
                MenuItem(label, action, self._make_resize_command(*way))
                for label, action, way in RESIZES
            ),
            *super().list_menu_items(),
            MenuItem("New, empty board", NEW, empty),
            *exchange.make_menu_items(self.app, self.board, self._replace),
        ]

    def commands(self) -> Commands:
        return {
            **super().commands(),
            actions.BACK: self._leave,
            actions.INCREASE: self._make_resize_command(1, 1),
            actions.DECREASE: self._make_resize_command(-1, -1),
            actions.CONFIRM: partial(self.on_play, self.board) if self.board.clues else None,
        }

    def _leave(self) -> None:
        if self.attempt.changes:
            self.app.notify("Your draft is kept on the editor’s shelf.")
        self.close()

    def handle(self, event: Event) -> bool:
        match event:
            case Press(_, text) if text and text in "0123456789?":
                self.controls.type_character(text)
            # A gamepad has no digits, so its A button opens a keypad.
            case Press(actions.CONFIRM, key=None) if self.form.focus is None:
                self.app.scenes.push(
                    KeypadDialog(self.app, self.controls.type_character, self.controls.clear)
                )
            case Dropped():
                exchange.receive(self.app, self._replace, event)
            case _:
                return super().handle(event)
        return True

    def solve(self) -> None:
        # Seeing the solution counts as a hint if the player plays this board later.
        key = make_board_key(self.board)
        remember(self.app.store, key, Known(load_known(self.app.store, key).hints + 1))
        if self.solver:
            self.app.scenes.push(self.solver(self.app, self.board))
        else:
            self.app.scenes.push(SearchScene(self.app, make_subject(self.board)))

    def solve_label(self) -> str:
        return "Run your solver" if self.solver else "Solve · counts as help"

    def heading(self) -> tuple[str, str]:
        return "Rectangula", "The editor"

    def status(self) -> Status:
        return Status("Your draft", self.attempt.title, self.attempt.progress)

    def card(self) -> Card:
        size = Stepper(
            "size",
            "size",
            self._make_resize_command(-1, -1),
            self._make_resize_command(1, 1),
            ("minus", "plus"),
        )
        play = self.button("Play it", actions.CONFIRM, "cyan")
        return Card("This board", self.review.tone, self.review.page, (play,), size)


class KeypadDialog(Dialog):
    """An on-screen keypad, for typing a clue with a gamepad."""

    title = "Type a number"
    width = 420

    def __init__(
        self, app: App, type_character: Callable[[str], str], clear: Callable[[], object]
    ) -> None:
        """Create the keypad. `type_character` types one character, and returns the cell's text."""
        super().__init__(app)
        self._type_character, self._clear = type_character, clear
        self.form.focus = "1"

    def _press(self, character: str) -> None:
        self.title = f"The cell has {self._type_character(character)}"

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for characters in ("1234", "5678", "90?"):
            room = self.row(
                canvas, room, "", *(Button(s, partial(self._press, s)) for s in characters)
            )
        clear = Button("Clear", self.close_then(self._clear))
        return self.row(canvas, room, "", clear, self.button("Done", actions.BACK, "cyan"))
