"""`Form`, which manages the widgets of one scene."""

from collections.abc import Callable

from game.engine.ui import actions
from game.engine.ui.actions import ARROWS, PRIMARY, Away, Event, Phase, Pointer, Press
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import GAP
from game.engine.ui.widgets.widget import Widget


class Form:
    """The widgets that a scene is showing. It passes events to them, and tracks the focus."""

    def __init__(
        self, on_click: Callable[[], object], *, arrows: bool, is_live: bool = True
    ) -> None:
        self.is_live = is_live  # False if the widgets are only drawn for a saved picture
        self._on_click = on_click  # called at every click on a widget
        self.arrows = arrows  # whether the arrow keys move the focus
        self.focus: str | None = None  # the name of the widget that has the focus
        self._first: list[Widget] = []
        self._last: list[Widget] = []
        self._pressed: str | None = None  # the name of the widget that the mouse is pressing

    @property
    def widgets(self) -> list[Widget]:
        """The enabled widgets, in the order in which Tab visits them."""
        return self._first + self._last

    @property
    def owns_enter(self) -> bool:
        """Whether the widget that has the focus uses the Enter key itself."""
        focused = self._find(self.focus)
        return focused is not None and focused.owns_enter

    def begin(self) -> None:
        """Forget the previous frame's widgets, before the scene shows its widgets again."""
        self._first, self._last = [], []

    def let_go(self) -> None:
        """Cancel a click that has started, so that releasing the mouse button does nothing."""
        self._pressed = None

    def show(self, canvas: Canvas, widget: Widget, box: Box, *, last: bool = False) -> None:
        """Draw a widget in `box`, and let it get events. `last` puts it late in the Tab order."""
        widget.box, widget.focused = box, widget.name == self.focus
        pointer = canvas.pointer
        widget.draw(canvas, pointer if widget.enabled and box.contains(pointer) else None)
        if widget.enabled:
            (self._last if last else self._first).append(widget)
            if widget.focused:
                canvas.draw_rounded_box(box.inset(-4), "cyan", widget.radius + 4, border=2.5)

    def show_row(self, canvas: Canvas, box: Box, *widgets: Widget, gap: float = GAP) -> None:
        """Show widgets side by side. Each gets a part of the width in proportion to its `share`."""
        one_share = (box.w - gap * (len(widgets) - 1)) / sum(widget.share for widget in widgets)
        for widget in widgets:
            place, box = box.cut_left(one_share * widget.share, gap)
            self.show(canvas, widget, place)

    def handle(self, event: Event) -> bool:
        """Pass an event to the widgets, and return whether it was used."""
        if any(widget.handle(event) for widget in self.widgets):
            return True
        match event:
            case Pointer():
                return self._handle_pointer(event)
            case Press():
                return self._handle_press(event)
            case Away():
                self.let_go()
        return False

    def _find(self, name: str | None) -> Widget | None:
        return next((widget for widget in self.widgets if widget.name == name), None)

    def _handle_pointer(self, event: Pointer) -> bool:
        if event.phase is Phase.DOWN and event.button == PRIMARY:
            hit = next((widget for widget in self.widgets if widget.box.contains(event.at)), None)
            self._pressed = hit.name if hit else None
            if hit and (hit.takes_text or self.arrows):
                self.focus = hit.name
            elif not self.arrows:
                self.focus = None
        widget = self._find(self._pressed)
        if event.phase is Phase.UP and event.button == PRIMARY:
            self._pressed = None
            if widget and widget.box.contains(event.at):
                self._on_click()
                widget.click(event.at)
        elif widget:
            widget.drag(event.at)
        return widget is not None

    def _handle_press(self, press: Press) -> bool:
        focused, widgets = self._find(self.focus), self.widgets
        # On a screen with a board, Space acts on the board, even while a button has the focus.
        if focused and (self.arrows or press.action is not actions.SELECT) and focused.press(press):
            return True
        if focused and focused.owns_arrows and press.action is actions.BACK:
            self.focus = None
            return True
        if press.action in (actions.NEXT_WIDGET, actions.PREVIOUS_WIDGET) and widgets:
            direction = 1 if press.action is actions.NEXT_WIDGET else -1
            index = widgets.index(focused) + direction if focused else min(0, direction)
            self.focus = widgets[index % len(widgets)].name
            return True
        if press.action not in ARROWS:
            return False
        if not self.arrows:
            self.focus = None
        elif widgets:
            target = self._find_neighbour(focused, *ARROWS[press.action]) if focused else widgets[0]
            self.focus = target.name
        return self.arrows

    def _find_neighbour(self, start: Widget, dx: int, dy: int) -> Widget:
        """Return the nearest widget in the direction (dx, dy), or `start` if there is none.

        An input field uses Left and Right itself, so Up and Down also move along a row of fields.
        """
        if dy and start.owns_sideways:
            row = [widget for widget in self.widgets if widget.box.y == start.box.y]
            if 0 <= (index := row.index(start) + dy) < len(row):
                return row[index]

        def measure_gaps(other: Widget) -> tuple[float, float]:
            """Return the distances to `other`: forwards (negative if behind), and sideways."""
            a, b = start.box, other.box
            across, down = max(b.x - a.right, a.x - b.right), max(b.y - a.bottom, a.y - b.bottom)
            ahead = (b.centre[0] - a.centre[0]) * dx + (b.centre[1] - a.centre[1]) * dy > 0
            along, aside = (across, down) if dx else (down, across)
            return (along if ahead else -1), max(0, aside)

        def cost(other: Widget) -> float:
            along, aside = measure_gaps(other)
            return along + aside * (3 if dx else 0.1)

        candidates = [widget for widget in self.widgets if measure_gaps(widget)[0] >= 0]
        return min(candidates, key=cost, default=start)
