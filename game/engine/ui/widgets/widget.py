"""`Widget`, the base class of buttons, fields and other controls."""

from abc import ABC, abstractmethod
from typing import ClassVar

from game.engine.ui.actions import Event, Press
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import BUTTON_RADIUS


class Widget(ABC):
    """A control on the screen, such as a button.

    Most widgets are created again in every frame, so `Form` uses `name` to remember which widget
    has the keyboard focus.
    """

    takes_text: ClassVar[bool] = False  # if True, a click always gives the widget the focus
    owns_enter: ClassVar[bool] = False  # if False, Enter presses the scene's main button, if any
    owns_sideways: ClassVar[bool] = True  # if True, Left and Right change the value, not the focus
    # If True, the widget uses all four arrow keys, and Esc removes the focus from the widget.
    owns_arrows: ClassVar[bool] = False
    radius: ClassVar[float] = BUTTON_RADIUS

    def __init__(self, name: str) -> None:
        self.name = name
        self.box = Box(0, 0, 0, 0)
        self.focused = False
        self.share = 1.0  # the widget's width in a row, relative to the other widgets

    @property
    def enabled(self) -> bool:
        return True

    @abstractmethod
    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        """Draw the widget. `pointer` is the mouse position, or None if the mouse is elsewhere."""

    def drag(self, at: Point) -> None:  # noqa: B027
        """React to a drag: the mouse button was pressed on this widget, and is still down."""

    def click(self, at: Point) -> None:  # noqa: B027
        """React to a click: the mouse button was pressed and released on this widget."""

    def handle(self, event: Event) -> bool:
        """Handle an event before `Form` does, even without the focus. Return True if used."""
        return False

    def press(self, press: Press) -> bool:
        """Handle a key press while this widget has the focus. Return whether it was used."""
        return False
