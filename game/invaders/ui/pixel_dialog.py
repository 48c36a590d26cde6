"""A dialog of the pixel world."""

from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.invaders.ui.pixel_canvas import PixelCanvas


class PixelDialog(Dialog):
    def draw(self, canvas: Canvas) -> None:
        super().draw(PixelCanvas.over(canvas))
