"""The picture on the home screen's card: a bot at play."""

from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.preview import Preview
from game.invaders.saves import SCORES
from game.invaders.ui.demo import Demo


class InvadersPreview(Preview):
    def __init__(self, app: App) -> None:
        self.app = app
        self.demo = Demo()

    def update(self, seconds: float) -> None:
        self.demo.update(seconds)

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.rounded(box, "space", 12)
        self.demo.field.draw(canvas, box)

    def progress(self) -> str:
        scores = self.app.store.load(SCORES)
        best = max(map(scores.best, scores.tables), default=0)
        return f"Best {best:,}" if best else "Set a first score"
