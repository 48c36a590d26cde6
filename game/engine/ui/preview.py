"""What the home screen asks of a game's card."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box


class Offer(NamedTuple):
    """Something that waits for the player, one press from the home screen."""

    label: str
    take: Callable[[], object]


class Preview(ABC):
    """A live picture, and a line on how far the player has come."""

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    def progress(self) -> str:
        return "Play"

    def offers(self) -> list[Offer]:
        return []
