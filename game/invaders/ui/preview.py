"""The picture on the home screen's card: a bot at play."""

from collections.abc import Callable
from functools import partial

from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.preview import Offer, Preview
from game.invaders.saves import PROGRESS, SCORES
from game.invaders.ui.demo import Demo
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.title import TitleScene


class InvadersPreview(Preview):
    def __init__(self, app: App, title_scene: Callable[[App], TitleScene]) -> None:
        self.app, self._title_scene = app, title_scene
        self.demo = Demo()

    def update(self, seconds: float) -> None:
        self.demo.update(seconds)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.demo.field.draw(PixelCanvas.over(canvas), box)

    def progress(self) -> str:
        scores = self.app.store.load(SCORES)
        best = max(map(scores.best, scores.tables), default=0)
        return f"Best {best:,}" if best else "Set a first score"

    def offers(self) -> list[Offer]:
        runs = self.app.store.reload(PROGRESS).runs
        if not runs:
            return [Offer("Start the campaign", partial(self._play, None))]
        game = next(reversed(runs))
        return [Offer(f"Resume at wave {runs[game].wave}", partial(self._play, game))]

    def _play(self, game: str | None) -> None:
        title = self._title_scene(self.app)
        self.app.scenes.push(title)
        self.app.scenes.push(title.resumed(game) if game else title.campaign())
