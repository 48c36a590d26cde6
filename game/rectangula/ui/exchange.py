"""Puzzles in and out of the window: paste, drop and copy."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.engine.model.words import sentence
from game.engine.ui import actions
from game.engine.ui.actions import Action, Dropped
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.geometry import Box
from game.engine.ui.jobs import on_a_thread
from game.engine.ui.widgets.buttons import Button
from game.rectangula.content import puzzle_file_bytes
from game.rectangula.formats import Format, read_puzzles, write_puzzle
from game.rectangula.model.attempt import check_fits_on_screen
from game.rectangula.ui.pick import PickDialog
from solvers.rectangula.board import Board

COPY_AS = Action("COPY_AS", "ctrl+shift+c")
READ_AT_ONCE = 6_000  # characters; a longer text could hold up the window
NAMES = {Format.TATHAM: "Tatham ID", Format.PUZZLINK: "puzz.link link", Format.GRID: "Grid"}


def receive(app: App, then: Callable[[Board], object], dropped: Dropped | None = None) -> None:
    """Hand on the puzzle that was dropped, or else the one on the clipboard. If none, say why."""

    def offer(boards: list[Board] | ValueError) -> None:
        if isinstance(boards, ValueError):
            app.notify(f"That cannot be opened. {sentence(str(boards))}", problem=True)
        elif len(boards) > 1:
            app.scenes.push(PickDialog(app, boards, then))
        else:
            app.notify(f"Opened a puzzle of {boards[0].rows} × {boards[0].cols}.")
            then(boards[0])

    try:
        item = dropped.item if dropped else app.clipboard.paste()
        source = puzzle_file_bytes(item) if isinstance(item, Path) else item
    except ValueError as error:
        offer(error)
        return
    if len(source) <= READ_AT_ONCE:
        offer(_boards_in(source))
    else:
        app.notify("Reading…")
        app.scenes.top.jobs.start("read", lambda: on_a_thread(lambda: _boards_in(source)), offer)


def _boards_in(source: str | bytes) -> list[Board] | ValueError:
    try:
        boards = read_puzzles(source)
        if len(boards) == 1:
            check_fits_on_screen(boards[0])
    except ValueError as error:
        return error
    return boards


def copy(app: App, board: Board, form: Format | None = None) -> None:
    form = form or (Format.PUZZLINK if board.unknowns else Format.TATHAM)
    try:
        app.copy(write_puzzle(board, form), NAMES[form])
    except ValueError as error:
        app.notify(sentence(str(error)), problem=True)


class CopyDialog(Dialog):
    title = "Copy the puzzle"

    def __init__(self, app: App, board: Board) -> None:
        super().__init__(app)
        self.board = board
        self.form.focus = NAMES[Format.TATHAM]

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        room = self.note(canvas, room, "Only the numbers are copied, never your rectangles.")
        buttons = (
            Button(name, self.closing(partial(copy, self.app, self.board, form)))
            for form, name in NAMES.items()
        )
        room = self.row(canvas, room, "", *buttons)
        return self.row(canvas, room, "", self.button("Cancel", actions.BACK))


def menu(app: App, board: Board, then: Callable[[Board], object]) -> list[MenuItem]:
    return [
        MenuItem("Copy", actions.COPY, partial(copy, app, board)),
        MenuItem("Copy as…", COPY_AS, lambda: app.scenes.push(CopyDialog(app, board))),
        MenuItem("Paste", actions.PASTE, partial(receive, app, then)),
    ]
