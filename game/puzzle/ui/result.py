"""The card for a finished puzzle: its stars, which land one by one, and what is next."""

from collections.abc import Sequence

from game.engine.model.words import Remark
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.puzzle.ui.levels_panel import draw_stars

SECONDS_A_STAR = 0.22
LANDING_SECONDS = 1  # by when all have landed
STAR_SIZE = 44


def result_card(remark: Remark, stars: int, age: float, buttons: Sequence[Widget]) -> Card:
    """`age` is the seconds since the puzzle was finished."""

    def draw(canvas: Canvas, box: Box) -> None:
        landed = stars if canvas.calm else int(min(stars, age / SECONDS_A_STAR))
        draw_stars(canvas, (box.centre[0], box.y + 8 + STAR_SIZE * 0.6), STAR_SIZE, landed)

    return Card("Solved", "place", remark, tuple(buttons), STAR_SIZE * 1.6, draw)
