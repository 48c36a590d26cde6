"""Small pictures of boards, for the lists of saved attempts and of pasted puzzles."""

from collections.abc import Sequence

from game.engine.storage.document import DAMAGE
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.theme import Style
from game.puzzle.slots import Slot
from game.rectangula.model.attempt import RectangulaAttempt
from game.rectangula.model.colours import COLOUR_COUNT
from game.rectangula.saves import PUZZLES
from game.rectangula.ui.painters import draw_grid_lines
from solvers.rectangula.board import Board, Rect, area_text

MIN_CELL_FOR_NUMBERS = 13  # the minimum cell size, in layout units, at which numbers are drawn


def draw_thumbnail(canvas: Canvas, box: Box, board: Board, rects: Sequence[Rect] = ()) -> None:
    view = Viewport.fit_into(box, board.cols, board.rows)
    whole, unit = view.box(0, 0, board.cols, board.rows), view.unit
    canvas.draw_rounded_box(whole, "cell" if unit >= MIN_CELL_FOR_NUMBERS else "ground", 5)
    if unit >= MIN_CELL_FOR_NUMBERS:
        draw_grid_lines(canvas, whole, board.rows, board.cols, "panel")
    for index, (row, col, width, height) in enumerate(rects):
        tile = view.box(col, row, width, height).inset(min(1, unit / 8))
        canvas.draw_rounded_box(
            tile, canvas.mix("panel", f"tile{(index * 3 + row) % COLOUR_COUNT}", 0.5), unit / 5
        )
    for row, col, area in board.clues:
        centre = view.point(col + 0.5, row + 0.5)
        if unit >= MIN_CELL_FOR_NUMBERS:
            canvas.draw_text(area_text(area), centre, Style(unit * 0.62, "Semibold"), "ink", CENTRE)
        else:
            canvas.draw_disc(centre, max(0.8, unit * 0.22), "dim")


class SlotThumbnails:
    """A callable that draws the thumbnail of a saved attempt. It caches each loaded attempt."""

    def __init__(self) -> None:
        self._attempts: dict[tuple[str, float], RectangulaAttempt | None] = {}

    def __call__(self, canvas: Canvas, box: Box, slot: Slot) -> None:
        name = slot.key, slot.played
        if name not in self._attempts:
            try:
                self._attempts[name] = PUZZLES.make_attempt(slot)
            except DAMAGE:
                self._attempts[name] = None  # the error is shown when the player opens this save
        if attempt := self._attempts[name]:
            draw_thumbnail(canvas, box, attempt.board, attempt.rects)
