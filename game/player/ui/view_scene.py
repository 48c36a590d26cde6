"""A screen built round a puzzle's picture, which can be zoomed and panned."""

from typing import Generic, TypeVar

from game.engine.ui.actions import Away, Event
from game.engine.ui.scene import Commands, Scene
from game.player.ui.view import View

V = TypeVar("V", bound=View)


class ViewScene(Scene, Generic[V]):
    view: V

    def commands(self) -> Commands:
        return {**super().commands(), **self.view.camera.commands()}

    def handle(self, event: Event) -> bool:
        return super().handle(event) or self.view.handle(event)

    def on_top(self) -> None:
        # A mouse button may have come up over a dialog. Every drag already ends on Away.
        self.handle(Away())
