"""Pasting, dropping and copying puzzles in the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.engine.model.words import make_sentence
from game.engine.ui import actions
from game.engine.ui.actions import Action, Dropped
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.geometry import Box
from game.engine.ui.jobs import on_a_thread
from game.engine.ui.widgets.buttons import Button
from game.rectangula.content import read_puzzle_file
from game.rectangula.formats import Format, read_puzzles, write_puzzle
from game.rectangula.model.attempt import check_fits_on_screen
from game.rectangula.ui.pick import PickDialog
from solvers.rectangula.board import Board

COPY_AS = Action("COPY_AS", "ctrl+shift+c")
MAX_READ_AT_ONCE = 6_000  # a text with more characters than this is parsed in a separate thread
FORMAT_NAMES = {
    Format.TATHAM: "Tatham ID",
    Format.PUZZLINK: "puzz.link address",
    Format.GRID: "Grid",
}


def receive(app: App, on_board: Callable[[Board], object], dropped: Dropped | None = None) -> None:
    """Read a puzzle from a dropped file or text, and pass it to `on_board`.

    If `dropped` is None, read the clipboard. If there are several puzzles, let the player pick one.
    If reading fails, show the error.
    """

    def use_result(boards: list[Board] | ValueError) -> None:
        if isinstance(boards, ValueError):
            app.notify(f"That cannot be opened. {make_sentence(str(boards))}", problem=True)
        elif len(boards) > 1:
            app.scenes.push(PickDialog(app, boards, on_board))
        else:
            app.notify(f"Opened a puzzle of {boards[0].rows} × {boards[0].cols}.")
            on_board(boards[0])

    try:
        item = dropped.item if dropped else app.clipboard.paste()
        source = read_puzzle_file(item) if isinstance(item, Path) else item
    except ValueError as error:
        use_result(error)
        return
    if len(source) <= MAX_READ_AT_ONCE:
        use_result(_try_to_read(source))
    else:
        app.notify("Reading…")
        app.scenes.top.jobs.start(
            "read", lambda: on_a_thread(lambda: _try_to_read(source)), use_result
        )


def _try_to_read(source: str | bytes) -> list[Board] | ValueError:
    """Return the boards in `source`. If reading fails, return the error instead of raising it."""
    try:
        boards = read_puzzles(source)
        if len(boards) == 1:
            check_fits_on_screen(boards[0])
    except ValueError as error:
        return error
    return boards


def copy(app: App, board: Board, form: Format | None = None) -> None:
    """Copy the board to the clipboard, by default as a Tatham ID such as "2x2:2b2".

    Such an ID cannot contain a ? clue, so the default for a board with a ? is a puzz.link address.
    """
    form = form or (Format.PUZZLINK if board.unknowns else Format.TATHAM)
    try:
        app.copy(write_puzzle(board, form), FORMAT_NAMES[form])
    except ValueError as error:
        app.notify(make_sentence(str(error)), problem=True)


class CopyDialog(Dialog):
    """A dialog that asks in which format to copy the puzzle."""

    title = "Copy the puzzle"

    def __init__(self, app: App, board: Board) -> None:
        super().__init__(app)
        self.board = board
        self.form.focus = FORMAT_NAMES[Format.TATHAM]

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        room = self.note(canvas, room, "Only the numbers are copied, never your rectangles.")
        buttons = (
            Button(name, self.close_then(partial(copy, self.app, self.board, form)))
            for form, name in FORMAT_NAMES.items()
        )
        room = self.row(canvas, room, "", *buttons)
        return self.row(canvas, room, "", self.button("Cancel", actions.BACK))


def make_menu_items(app: App, board: Board, on_board: Callable[[Board], object]) -> list[MenuItem]:
    """Return the Copy and Paste menu items. A pasted board is passed to `on_board`."""
    return [
        MenuItem("Copy", actions.COPY, partial(copy, app, board)),
        MenuItem("Copy as…", COPY_AS, lambda: app.scenes.push(CopyDialog(app, board))),
        MenuItem("Paste", actions.PASTE, partial(receive, app, on_board)),
    ]
