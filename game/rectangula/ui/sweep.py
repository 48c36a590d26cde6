"""The light that runs across a finished board."""

import math

from game.engine.ui.canvas import Canvas
from game.rectangula.ui.painters import region_margins
from game.rectangula.ui.view import RectangulaView

SECONDS = 1.1
BAND = 0.3  # of the board's diagonal


class Sweep:
    def __init__(self) -> None:
        self.age = math.inf  # seconds since the win

    @property
    def moving(self) -> bool:
        return self.age < SECONDS

    def draw(self, canvas: Canvas, view: RectangulaView) -> None:
        if not self.moving or canvas.calm:
            return
        front = self.age / SECONDS * (1 + 2 * BAND) - BAND
        unit = view.camera.unit
        for rect, region in view.regions.standing.items():
            along = (region.x + region.y) / (view.cols + view.rows)
            glow = 1 - abs(along - front) / BAND
            if glow > 0:
                box = view.rect_box(rect).inset(-unit * 0.07 * glow)
                canvas.rounded(box, "green", region_margins(unit)[1], opacity=0.45 * glow)
