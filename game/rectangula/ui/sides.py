"""A what-if as two small boards side by side: the way that fails, and what is left."""

from collections.abc import Sequence

from game.engine.model.marks import TROUBLE
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import TITLE
from game.puzzle.model.hint import Side
from game.rectangula.model.game import RectangulaGame
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Rect, spanning

LEAST_CELLS = 8  # along a side, however small the marks are


def draw_sides(canvas: Canvas, box: Box, game: RectangulaGame, sides: Sequence[Side]) -> None:
    """Both show the same part of the board: that which holds all their marks."""
    canvas.panel(box)
    areas = [Rect(*mark.area) for side in sides for mark in side.marks]
    part = spanning(*(corner for rect in areas for corner in (rect.corner, rect.far_corner)))
    wide, tall = (
        min(whole, max(LEAST_CELLS, own + 2))
        for whole, own in ((game.board.cols, part.width), (game.board.rows, part.height))
    )
    room = box.inset(22, 14)
    ways = room.columns(2, gap=24), room.rows(2)
    places = max(ways, key=lambda way: min(way[0].w / wide, (way[0].h - 48) / tall))
    for side, place in zip(sides, places, strict=True):
        unit = min(place.w / wide, (place.h - 48) / tall)
        caption, picture = Box.around(place.centre, place.w, unit * tall + 48).cut_top(40, gap=8)
        used = canvas.text(side.caption, caption.centre, TITLE, side.tone, CENTRE, caption.w - 60)
        if side.tone == TROUBLE:
            canvas.sign(
                "cross", (caption.centre[0] - used / 2 - 20, caption.centre[1]), 11, TROUBLE
            )
        view = RectangulaView(game.board)
        view.notes, view.marks, view.dimmed, view.labelled = game.notes, side.marks, True, False
        view.show(game.rects, seconds=0)
        view.camera.least = unit
        view.camera.centre = part.col + part.width / 2, part.row + part.height / 2
        view.draw(canvas, Box.around(picture.centre, unit * wide, picture.h))
