"""What the home screen asks of a game's card."""

from abc import ABC, abstractmethod

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box


class Preview(ABC):
    """A live picture, and a line on how far the player has come."""

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    def progress(self) -> str:
        return "Play"
