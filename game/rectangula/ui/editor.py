"""The board editor, which is also `playRectangula`."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from game.engine.model.words import Remark
from game.engine.ui import actions
from game.engine.ui.actions import (
    ARROWS,
    PRIMARY,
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
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, BUTTON_HEIGHT
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.playback.ui.search_scene import SearchScene, Subject
from game.puzzle.model.attempt import Move
from game.puzzle.shelf import Shelf
from game.puzzle.ui.attempt_scene import SOLVE, AttemptScene
from game.rectangula.model.draft import REPLACE, RESIZE, SET, Draft, clue_balance
from game.rectangula.model.game import SCREEN_SIDE, board_key
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.saves import DRAFTS, Known, known_of, remember
from game.rectangula.ui import exchange
from game.rectangula.ui.view import RectangulaView
from solvers.cells import Cell
from solvers.rectangula.board import UNKNOWN, Board
from solvers.rectangula.questions import count_solutions

PLAY = Action("PLAY", "p")
CLEAR_ALL = Action("CLEAR_ALL", "n")
TALLER = Action("TALLER", "shift+down", repeats=True)
SHORTER = Action("SHORTER", "shift+up", repeats=True)
WIDER = Action("WIDER", "shift+right", repeats=True)
NARROWER = Action("NARROWER", "shift+left", repeats=True)

EMPTY = Board(4, 4, ())
RESIZES = {
    actions.MORE: (1, 1), actions.LESS: (-1, -1),
    TALLER: (1, 0), SHORTER: (-1, 0), WIDER: (0, 1), NARROWER: (0, -1),
}  # fmt: skip
VERDICTS = {
    None: ("dim", "Counting solutions…"),
    0: ("undo", "No solution."),
    1: ("place", "Exactly one solution."),
    2: ("yellow", "Several solutions."),
}
LARGEST_CLUE = SCREEN_SIDE**2


Solver: TypeAlias = Callable[[App, Board], Scene]  # opens a student's own solver on a board


class EditorScene(AttemptScene[Draft, RectangulaView]):
    title = "Rectangula editor"
    help = "rectangula/editor"

    def __init__(
        self, app: App, board: Board, on_play: Callable[[Board], None], solver: Solver | None = None
    ) -> None:
        shelf = Shelf(app.store, DRAFTS)
        super().__init__(
            app, shelf, shelf.open(Draft(board)), lambda draft: RectangulaView(draft.board)
        )
        self.on_play, self.solver = on_play, solver
        self.cursor: Cell = (0, 0)
        self.solutions: int | None = None
        self._typed = 0  # the number that the next digit carries on
        self.say_if_carried_on()

    @property
    def board(self) -> Board:
        return self.view.board

    @property
    def takes_text(self) -> bool:
        """Only the system knows which keys make a ?."""
        return True

    def _change(self, verb: str, *moves: Move) -> None:
        self.change(partial(self.game.play, verb, *moves))

    def show_position(self) -> None:
        super().show_position()
        self.cursor, self.solutions, self._typed = self.view.clamped(self.cursor), None, 0
        self.jobs.start(
            "count", partial(count_solutions, self.board), partial(setattr, self, "solutions")
        )

    def _leave(self) -> None:
        if self.game.changes:
            self.app.notify("Your draft is kept on the editor’s shelf.")
        self.close()

    def commands(self) -> Commands:
        rows, cols, _ = self.board
        sizes = {
            action: (_within(rows + down), _within(cols + across))
            for action, (down, across) in RESIZES.items()
        }
        return {
            **super().commands(),
            **{
                action: partial(self._change, RESIZE, size) if size != (rows, cols) else None
                for action, size in sizes.items()
            },
            **{action: partial(self._step, *way) for action, way in ARROWS.items()},
            actions.BACK: self._leave,
            actions.DELETE: partial(self._set, 0),
            CLEAR_ALL: partial(self._replace, EMPTY) if self.board != EMPTY else None,
            actions.COPY: partial(exchange.copy, self.app, self.board),
            actions.PASTE: partial(exchange.receive, self.app, self._replace),
            PLAY: partial(self.on_play, self.board) if self.board.clues else None,
            SOLVE: self._solve,
        }

    def handle(self, event: Event) -> bool:
        match event:
            case Press(_, text) if text and text in "0123456789?":
                self._type(text)
            case Dropped():
                exchange.receive(self.app, self._replace, event)
            case Pointer() if self.form.handle(event):
                pass
            case Pointer(Phase.DOWN, at, button) if button in (PRIMARY, SECONDARY) and (
                cell := self.view.cell_at(at)
            ):
                self.cursor, self._typed, self.form.focus = cell, 0, None
                if button == SECONDARY:
                    self._set(0)
            case _:
                return super().handle(event)
        return True

    def _step(self, dx: int, dy: int) -> None:
        self.cursor, self._typed = self.view.moved(self.cursor, dx, dy), 0

    def _type(self, sign: str) -> None:
        area = UNKNOWN if sign == "?" else self._typed * 10 + int(sign)
        if area > LARGEST_CLUE:
            self.app.notify(
                f"{area:,} is past the limit: the largest board has {LARGEST_CLUE:,} cells."
            )
            self._typed = 0
            return
        self._set(area)
        self._typed = max(0, area)

    def _set(self, area: int) -> None:
        self._change(SET, (*self.cursor, area))

    def _replace(self, board: Board) -> None:
        self._change(REPLACE, (board.rows, board.cols), *board.clues)

    def _solve(self) -> None:
        # Watching the answer is help with this board, once it is played.
        key = board_key(self.board)
        remember(self.app.store, key, Known(known_of(self.app.store, key).hints + 1))
        if self.solver:
            self.app.scenes.push(self.solver(self.app, self.board))
        else:
            subject = Subject(
                "Rectangula",
                RectangulaProblem(self.board),
                lambda p: RectangulaView(p.board),
            )
            self.app.scenes.push(SearchScene(self.app, subject))

    def draw_marks(self, canvas: Canvas) -> None:
        self.view.draw_cursor(canvas, self.cursor)

    def button_rows(self) -> list[list[Widget]]:
        return [
            *super().button_rows(),
            [exchange.copy_button(self.app, self.board), self.button("Paste", actions.PASTE)],
            [self.button("Empty 4 × 4", CLEAR_ALL), self.button("Play", PLAY, "place")],
        ]

    def main_button(self) -> Widget:
        return self.button("Run your solver" if self.solver else "Solve", SOLVE, "cyan")

    def draw_panel(self, canvas: Canvas, room: Box) -> None:
        board, form = self.board, self.form
        tone, title = VERDICTS[self.solutions]
        side = Card("This board", tone, Remark(title, clue_balance(board))).draw(
            canvas, form, room, least_height=146
        )
        keypad, side = side.cut_top(3 * BUTTON_HEIGHT + 20, gap=18)
        for signs, row in zip(("1234", "5678", "90?"), keypad.rows(3, gap=10), strict=True):
            keys = [Button(sign, partial(self._type, sign)) for sign in signs]
            if len(keys) < 4:
                keys.append(Button("Clear", partial(self._set, 0)))
            form.show_row(canvas, row, *keys)
        sizes, side = side.cut_top(BUTTON_HEIGHT)
        self._draw_stepper(canvas, sizes.columns(2)[0], f"{board.rows} high", SHORTER, TALLER)
        self._draw_stepper(canvas, sizes.columns(2)[1], f"{board.cols} wide", NARROWER, WIDER)

    def _draw_stepper(
        self, canvas: Canvas, box: Box, label: str, less: Action, more: Action
    ) -> None:
        self.form.show(canvas, self.icon_button("minus", less), box.cut_left(44)[0])
        self.form.show(canvas, self.icon_button("plus", more), box.cut_right(44)[0])
        canvas.text(label, box.centre, BODY, "ink", CENTRE)


def _within(side: int) -> int:
    return min(max(side, 1), SCREEN_SIDE)
