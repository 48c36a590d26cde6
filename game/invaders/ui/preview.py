"""The picture on the home screen's card: a bot at play."""

from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.screens import Preview
from game.invaders.ui.demo import Demo
from game.invaders.ui.pixel_canvas import PixelCanvas


class InvadersPreview(Preview):
    def __init__(self, app: App) -> None:
        self.demo = Demo()

    def update(self, seconds: float) -> None:
        self.demo.update(seconds)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.demo.field.draw(PixelCanvas.over(canvas), box)
