"""Buttons, and widgets that choose among a few options."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from game.engine.ui import actions
from game.engine.ui.actions import Press
from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import KEY, LABEL, SMALL, Paint
from game.engine.ui.widgets.widget import Widget

T = TypeVar("T")

MAX_CENTRED_WIDTH = 126  # a button up to this width centres its label, unless it shows a key


class Button(Widget):
    """A button with a label, and the name of its key. It is disabled if `on_click` is None.

    `tone` is the name of its colour, "" for the normal colour, or "bare" for no background.
    """

    owns_enter, owns_sideways = True, False

    def __init__(
        self,
        label: str,
        on_click: Callable[[], object] | None,
        key: str = "",
        tone: str = "",
        name: str = "",
    ) -> None:
        super().__init__(name or label)
        self.label, self.on_click, self.key, self.tone = label, on_click, key, tone

    @property
    def enabled(self) -> bool:
        return self.on_click is not None

    def width_in(self, canvas: Canvas) -> float:
        """Return the width that the button needs for its label and its key."""
        return canvas.measure(self.label, LABEL) + canvas.measure(self.key, SMALL) + 50

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        accented = self.tone not in ("", "bare")
        if not self.enabled:
            if self.tone != "bare":
                canvas.draw_rounded_box(self.box, "line", self.radius, border=1)
            self.draw_face(canvas, "dim", "dim")
            return
        if pointer or self.tone != "bare":
            fill = self.tone if accented else "button"
            hovered = canvas.mix(fill, "ink" if accented else "cyan", 0.1)
            canvas.draw_rounded_box(self.box, hovered if pointer else fill, self.radius)
            if not accented:
                canvas.draw_rounded_box(self.box, "button_edge", self.radius, border=1)
        self.draw_face(
            canvas, "on_accent" if accented else "ink", "on_accent" if accented else "dim"
        )

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        """Draw what is on the button: the label in `paint`, and the key in `faint`."""
        inner = self.box.inset(min(16, self.box.w / 10), 0)
        if self.key or self.box.w > MAX_CENTRED_WIDTH:
            used = canvas.draw_text(self.key, inner.mid_right, KEY, faint, RIGHT)
            canvas.draw_text(self.label, inner.mid_left, LABEL, paint, fit=inner.w - used - 4)
        else:
            canvas.draw_text(self.label, inner.centre, LABEL, paint, CENTRE, fit=inner.w)

    def click(self, at: Point) -> None:
        if self.on_click:
            self.on_click()

    def press(self, press: Press) -> bool:
        if press.action not in (actions.CONFIRM, actions.SELECT):
            return False
        self.click(self.box.centre)
        return True


class IconButton(Button):
    """A button that shows an icon. Its `label` is the name of the icon."""

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        canvas.draw_icon(self.label, self.box.centre, min(22, self.box.h * 0.55), paint)


class Choice(Widget, Generic[T]):
    """A row of options, one of which is selected.

    Left and Right move the selection. Enter selects the next option (the first, after the last).
    """

    def __init__(
        self, name: str, labels: Mapping[T, str], value: T, on_change: Callable[[T], object]
    ) -> None:
        super().__init__(name)
        self.labels, self.value, self.on_change = labels, value, on_change

    def _lay_out(self) -> list[tuple[T, Box]]:
        """Return each option with its box on the screen."""
        return list(
            zip(self.labels, self.box.inset(4).columns(len(self.labels), gap=2), strict=True)
        )

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        canvas.draw_rounded_box(self.box, "cell", self.radius)
        for option, box in self._lay_out():
            chosen, hovered = option == self.value, pointer and box.contains(pointer)
            if chosen:
                canvas.draw_rounded_box(box, "cyan", self.radius - 3)
            paint = "on_accent" if chosen else "ink" if hovered else "dim"
            canvas.draw_text(self.labels[option], box.centre, LABEL, paint, CENTRE, fit=box.w - 8)

    def click(self, at: Point) -> None:
        self._choose(min(self._lay_out(), key=lambda place: abs(place[1].centre[0] - at[0]))[0])

    def press(self, press: Press) -> bool:
        options = list(self.labels)
        index = options.index(self.value) if self.value in options else -1
        if press.action in (actions.CONFIRM, actions.SELECT):
            self._choose(options[(index + 1) % len(options)])
        elif press.action in (actions.LEFT, actions.RIGHT):
            index += 1 if press.action is actions.RIGHT else -1
            self._choose(options[min(max(index, 0), len(options) - 1)])
        else:
            return False
        return True

    def _choose(self, option: T) -> None:
        if option != self.value:
            self.value = option
            self.on_change(option)


class Stepper(Widget):
    """A label between two buttons that call `less` and `more`. A button with None is disabled."""

    def __init__(
        self,
        name: str,
        label: str,
        less: Callable[[], object] | None,
        more: Callable[[], object] | None,
        icons: tuple[str, str] = ("left", "right"),
    ) -> None:
        super().__init__(name)
        self.label, self._callbacks, self._icons = label, (less, more), icons

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        ends = self.box.cut_left(28)[0], self.box.cut_right(28)[0]
        halves = self.box.columns(2, gap=0)
        for icon, callback, end, half in zip(
            self._icons, self._callbacks, ends, halves, strict=True
        ):
            if callback and pointer and half.contains(pointer):
                canvas.draw_disc(end.centre, 13, "cell")
            canvas.draw_icon(icon, end.centre, 14, "ink" if callback else "line")
        canvas.draw_text(self.label, self.box.centre, SMALL, "dim", CENTRE, fit=self.box.w - 56)

    def click(self, at: Point) -> None:
        self._activate(forwards=at[0] > self.box.centre[0])

    def press(self, press: Press) -> bool:
        if press.action not in (actions.LEFT, actions.RIGHT, actions.CONFIRM):
            return False
        self._activate(forwards=press.action is not actions.LEFT)
        return True

    def _activate(self, *, forwards: bool) -> None:
        less, more = self._callbacks
        callback = more if forwards else less
        if callback:
            callback()


def switch(
    name: str, value: bool, on_change: Callable[[bool], object], off: str = "Off", on: str = "On"
) -> Choice[bool]:
    """Return a choice between two options, for False and True."""
    return Choice(name, {False: off, True: on}, value, on_change)
