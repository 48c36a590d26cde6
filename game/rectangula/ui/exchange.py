"""Puzzles in and out of the window: paste, drop and copy."""

from functools import partial
from pathlib import Path

from game.engine.model.words import sentence
from game.engine.ui import actions
from game.engine.ui.actions import Dropped
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button
from game.rectangula.content import read_puzzle_file
from game.rectangula.model.game import check_fits_on_screen
from solvers.rectangula.board import Board
from solvers.rectangula.formats import Format, read_puzzle, write_puzzle

NAMES = {Format.TATHAM: "Tatham ID", Format.PUZZLINK: "puzz.link link", Format.GRID: "Grid"}


def receive(app: App, dropped: Dropped | None = None) -> Board | None:
    """The puzzle that was dropped, or else the one on the clipboard. If none, say why."""
    try:
        item = dropped.item if dropped else app.clipboard.paste()
        board = read_puzzle_file(item) if isinstance(item, Path) else read_puzzle(item)
        check_fits_on_screen(board)
    except ValueError as error:
        app.notify(f"That cannot be opened. {sentence(str(error))}", problem=True)
        return None
    app.notify(f"Opened a puzzle of {board.rows} × {board.cols}.")
    return board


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


def copy_button(app: App, board: Board) -> Button:
    return Button("Copy as…", lambda: app.scenes.push(CopyDialog(app, board)))
