"""What every widget can do."""

from abc import ABC, abstractmethod
from typing import ClassVar

from game.engine.ui.actions import Event, Press
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import BUTTON_RADIUS


class Widget(ABC):
    """Most widgets are made afresh for each frame. The focus follows them by their name."""

    takes_text: ClassVar[bool] = False  # a click gives it the focus
    owns_enter: ClassVar[bool] = False  # else Enter is for the scene's main button, if it has one
    owns_sideways: ClassVar[bool] = True  # Left and Right change it, so they do not leave it
    owns_arrows: ClassVar[bool] = False  # it takes all four, so Esc leaves it and not the scene
    radius: ClassVar[float] = BUTTON_RADIUS

    def __init__(self, name: str) -> None:
        self.name = name
        self.box = Box(0, 0, 0, 0)
        self.focused = False
        self.share = 1.0  # of a row's width, beside the other widgets' shares

    @property
    def enabled(self) -> bool:
        return True

    @abstractmethod
    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        """`pointer` is where the mouse is, if it is over the widget."""

    def drag(self, at: Point) -> None:  # noqa: B027
        """The mouse button went down on the widget, and is still down."""

    def click(self, at: Point) -> None:  # noqa: B027
        """The mouse button went down on the widget, and came up on it."""

    def handle(self, event: Event) -> bool:
        """Any event, wherever the focus is, before the form has it. Return whether it was used."""
        return False

    def press(self, press: Press) -> bool:
        """A key, while the widget has the focus. Return whether it was used."""
        return False
