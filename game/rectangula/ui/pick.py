"""The dialog for choosing one puzzle when a file or pasted text contains several."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.theme import SMALL, Paint
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.fields import NumberField
from game.rectangula.model.attempt import can_fit_on_screen
from game.rectangula.ui.thumbnail import draw_thumbnail
from solvers.rectangula.board import Board

ACROSS, DOWN = 4, 2  # the columns and rows of boards on one page
PER_PAGE = ACROSS * DOWN
TILE_HEIGHT = 176


class BoardButton(Button):
    """A button that shows a small picture of a board."""

    def __init__(self, number: int, board: Board, on_click: Callable[[], object]) -> None:
        label = f"{number:,} · {board.rows} × {board.cols}"
        super().__init__(
            label, on_click if can_fit_on_screen(board) else None, name=f"pick {number}"
        )
        self.board = board

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        caption, room = self.box.inset(10, 10).cut_bottom(22, gap=6)
        canvas.draw_text(self.label, caption.centre, SMALL, paint, CENTRE, fit=caption.w)
        if not self.enabled:
            canvas.draw_text("too large to play", room.centre, SMALL, faint, CENTRE, fit=room.w)
            return
        draw_thumbnail(canvas, room, self.board)


class PickDialog(Dialog):
    """A dialog that shows pages of boards, and passes the chosen board to `on_pick`."""

    width = 760

    def __init__(
        self, app: App, boards: Sequence[Board], on_pick: Callable[[Board], object]
    ) -> None:
        super().__init__(app)
        self.title = f"Which of these {len(boards):,} puzzles?"
        self.boards, self._on_pick = boards, on_pick
        self.pages = math.ceil(len(boards) / PER_PAGE)
        self.page = NumberField("page", 1, 1, self.pages)
        self.form.focus = "pick 1"

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        first = (min(max(self.page.value, 1), self.pages) - 1) * PER_PAGE
        tiles: list[Box] = []
        for _ in range(min(DOWN, math.ceil(len(self.boards) / ACROSS))):
            row, room = room.cut_top(TILE_HEIGHT)
            tiles += row.columns(ACROSS)
        for index, board in enumerate(self.boards[first : first + PER_PAGE]):
            button = BoardButton(
                first + index + 1, board, self.close_then(partial(self._on_pick, board))
            )
            self.form.show(canvas, button, tiles[index])
        cancel = self.button("Cancel", actions.BACK)
        if self.pages > 1:
            return self.row(canvas, room, f"Page, of {self.pages:,}", self.page, cancel)
        return self.row(canvas, room, "", cancel)
