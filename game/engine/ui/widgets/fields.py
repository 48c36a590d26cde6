"""Widgets that hold a value: a slider, a number, a line of text, and three initials."""

import string
from collections.abc import Callable

from game.engine.ui import actions
from game.engine.ui.actions import Press
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import BODY, CODE, HEADING, LABEL
from game.engine.ui.widgets.widget import Widget

INCREMENTS = {actions.LEFT: -1, actions.RIGHT: 1, actions.DECREASE: -1, actions.INCREASE: 1}
LETTERS = string.ascii_uppercase + string.digits


class Slider(Widget):
    """A slider whose value is an integer from 0 to `top`."""

    KNOB_RADIUS = 8

    def __init__(self, name: str, value: int, top: int, on_change: Callable[[int], object]) -> None:
        super().__init__(name)
        self.value, self.top, self.on_change = value, top, on_change

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        track = Box.around(self.box.centre, self.box.w - 2 * self.KNOB_RADIUS, 5)
        share = self.value / self.top
        canvas.draw_meter(track, share, "cyan")
        radius = self.KNOB_RADIUS + 1 if pointer else self.KNOB_RADIUS
        canvas.draw_disc((track.x + track.w * share, track.centre[1]), radius, "ink")

    def drag(self, at: Point) -> None:
        self._set(
            round(
                (at[0] - self.box.x - self.KNOB_RADIUS)
                / (self.box.w - 2 * self.KNOB_RADIUS)
                * self.top
            )
        )

    def press(self, press: Press) -> bool:
        if press.action not in INCREMENTS:
            return False
        self._set(self.value + INCREMENTS[press.action])
        return True

    def _set(self, value: int) -> None:
        self.value = min(max(value, 0), self.top)
        self.on_change(self.value)


class NumberField(Widget):
    """A field for an integer, which the player types or changes with − and + buttons.

    The buttons keep the value in range. A typed value may be out of range, so that the dialog can
    explain what is wrong.
    """

    takes_text = True

    def __init__(self, name: str, value: int, least: int, most: int) -> None:
        super().__init__(name)
        self.value, self.least, self.most = value, least, most
        self._typing = False

    def _button_boxes(self) -> tuple[Box, Box]:
        """Return the boxes of the − and + buttons."""
        width = min(44, self.box.w / 3)
        return self.box.cut_left(width)[0], self.box.cut_right(width)[0]

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        if not self.focused:
            self._typing = False
        canvas.draw_rounded_box(self.box, "cell", self.radius)
        for icon, box in zip(("minus", "plus"), self._button_boxes(), strict=True):
            canvas.draw_icon(
                icon, box.centre, 15, "ink" if pointer and box.contains(pointer) else "dim"
            )
        valid = self.least <= self.value <= self.most
        canvas.draw_text(str(self.value), self.box.centre, LABEL, "ink" if valid else "red", CENTRE)

    def click(self, at: Point) -> None:
        for increment, box in zip((-1, 1), self._button_boxes(), strict=True):
            if box.contains(at):
                self._add(increment)

    def press(self, press: Press) -> bool:
        if press.text and press.text in string.digits:
            has_room = self._typing and self.value < max(100, self.most)
            self.value = (self.value * 10 if has_room else 0) + int(press.text)
            self._typing = True
        elif press.action is actions.DELETE:
            self.value, self._typing = self.value // 10, True
        elif press.action in INCREMENTS:
            self._add(INCREMENTS[press.action])
        else:
            return False
        return True

    def _add(self, increment: int) -> None:
        self.value, self._typing = min(max(self.value + increment, self.least), self.most), False


class TextField(Widget):
    """A field for one line of text. While it is empty, it shows `example` in a dim colour."""

    takes_text = True
    MAX_LENGTH = 200

    def __init__(self, name: str, example: str = "") -> None:
        super().__init__(name)
        self.value, self._example = "", example

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        canvas.draw_rounded_box(self.box, "cell", self.radius)
        inner = self.box.inset(14, 0)
        letters = int(inner.w / canvas.measure("m", CODE))
        if not self.value:
            canvas.draw_text(
                self._example, (inner.x + 4, inner.centre[1]), BODY, "dim", fit=inner.w
            )
        used = canvas.draw_text(self.value[-letters:], inner.mid_left, CODE)
        if self.focused:
            canvas.fill(Box(inner.x + used, inner.y + 11, 2, inner.h - 22), "cyan")

    def press(self, press: Press) -> bool:
        if press.action is actions.DELETE:
            self.value = self.value[:-1]
        elif press.text and press.text.isprintable():
            self.value = (self.value + press.text)[: self.MAX_LENGTH]
        else:
            return False
        return True


class Initials(Widget):
    """A field for three letters. The player types them, or changes each with Up and Down."""

    takes_text = owns_enter = True

    def __init__(
        self, value: str, on_change: Callable[[str], object], on_done: Callable[[], object]
    ) -> None:
        super().__init__("initials")
        self.value, self.on_change, self.on_done = value, on_change, on_done
        self.cursor = 0  # the index of the letter that is being edited

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        for index, box in enumerate(self.box.columns(3, gap=8)):
            active = self.focused and index == self.cursor
            canvas.draw_rounded_box(box, "yellow" if active else "button", self.radius)
            paint = "on_accent" if active else "ink"
            canvas.draw_text(self.value[index], box.centre, HEADING, paint, CENTRE)
            canvas.draw_icon("up", (box.centre[0], box.y + 12), 13, paint)
            canvas.draw_icon("down", (box.centre[0], box.bottom - 12), 13, paint)

    def click(self, at: Point) -> None:
        self.cursor = min(2, int((at[0] - self.box.x) / self.box.w * 3))
        self._cycle(1 if at[1] < self.box.centre[1] else -1)

    def press(self, press: Press) -> bool:
        if len(letter := press.text.upper()) == 1 and letter in LETTERS:
            self._set(letter)
            self.cursor = min(2, self.cursor + 1)
        elif press.action in (actions.UP, actions.DOWN):
            self._cycle(1 if press.action is actions.UP else -1)
        elif press.action in (actions.LEFT, actions.RIGHT, actions.DELETE):
            self.cursor = min(max(self.cursor + (1 if press.action is actions.RIGHT else -1), 0), 2)
        elif press.action is actions.CONFIRM:
            self.on_done()
        else:
            return False
        return True

    def _cycle(self, increment: int) -> None:
        """Change the current letter to the next letter (1) or the previous letter (-1)."""
        self._set(LETTERS[(LETTERS.find(self.value[self.cursor]) + increment) % len(LETTERS)])

    def _set(self, letter: str) -> None:
        self.value = self.value[: self.cursor] + letter + self.value[self.cursor + 1 :]
        self.on_change(self.value)
