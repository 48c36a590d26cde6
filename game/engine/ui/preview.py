"""What the home screen asks of a game's card."""

from abc import ABC, abstractmethod

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box


class Preview(ABC):
    """A live picture."""

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...
