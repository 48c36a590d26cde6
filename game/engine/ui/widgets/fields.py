"""Widgets that hold a value: a slider, a number, a line of text, and three initials."""

import string
from collections.abc import Callable

from game.engine.ui import actions
from game.engine.ui.actions import Press
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import BODY, CODE, HEADING, LABEL
from game.engine.ui.widgets.widget import Widget

STEPS = {actions.LEFT: -1, actions.RIGHT: 1, actions.DECREASE: -1, actions.INCREASE: 1}
LETTERS = string.ascii_uppercase + string.digits


class Slider(Widget):
    """Its value is a whole number from 0 to `top`."""

    KNOB = 8

    def __init__(self, name: str, value: int, top: int, on_change: Callable[[int], object]) -> None:
        super().__init__(name)
        self.value, self.top, self.on_change = value, top, on_change

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        track = Box.around(self.box.centre, self.box.w - 2 * self.KNOB, 5)
        share = self.value / self.top
        canvas.meter(track, share, "cyan")
        radius = self.KNOB + 1 if pointer else self.KNOB
        canvas.disc((track.x + track.w * share, track.centre[1]), radius, "ink")

    def drag(self, at: Point) -> None:
        self._set(round((at[0] - self.box.x - self.KNOB) / (self.box.w - 2 * self.KNOB) * self.top))

    def press(self, press: Press) -> bool:
        if press.action not in STEPS:
            return False
        self._set(self.value + STEPS[press.action])
        return True

    def _set(self, value: int) -> None:
        self.value = min(max(value, 0), self.top)
        self.on_change(self.value)


class NumberField(Widget):
    """Steps keep within the range. Typing may leave it, so that the owner can say what is wrong."""

    takes_text = True

    def __init__(self, name: str, value: int, least: int, most: int) -> None:
        super().__init__(name)
        self.value, self.least, self.most = value, least, most
        self._typing = False

    def _ends(self) -> tuple[Box, Box]:
        width = min(44, self.box.w / 3)
        return self.box.cut_left(width)[0], self.box.cut_right(width)[0]

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        if not self.focused:
            self._typing = False
        canvas.rounded(self.box, "cell", self.radius)
        for icon, box in zip(("minus", "plus"), self._ends(), strict=True):
            canvas.icon(icon, box.centre, 15, "ink" if pointer and box.contains(pointer) else "dim")
        valid = self.least <= self.value <= self.most
        canvas.text(str(self.value), self.box.centre, LABEL, "ink" if valid else "red", CENTRE)

    def click(self, at: Point) -> None:
        for step, box in zip((-1, 1), self._ends(), strict=True):
            if box.contains(at):
                self._step(step)

    def press(self, press: Press) -> bool:
        if press.text and press.text in string.digits:
            has_room = self._typing and self.value < max(100, self.most)
            self.value = (self.value * 10 if has_room else 0) + int(press.text)
            self._typing = True
        elif press.action is actions.DELETE:
            self.value, self._typing = self.value // 10, True
        elif press.action in STEPS:
            self._step(STEPS[press.action])
        else:
            return False
        return True

    def _step(self, step: int) -> None:
        self.value, self._typing = min(max(self.value + step, self.least), self.most), False


class TextField(Widget):
    takes_text = True
    LONGEST = 200

    def __init__(self, name: str, example: str = "") -> None:
        super().__init__(name)
        self.value, self._example = "", example

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        canvas.rounded(self.box, "cell", self.radius)
        inner = self.box.inset(14, 0)
        letters = int(inner.w / canvas.measure("m", CODE))
        if not self.value:
            canvas.text(self._example, (inner.x + 4, inner.centre[1]), BODY, "dim", fit=inner.w)
        used = canvas.text(self.value[-letters:], inner.mid_left, CODE)
        if self.focused:
            canvas.fill(Box(inner.x + used, inner.y + 11, 2, inner.h - 22), "cyan")

    def press(self, press: Press) -> bool:
        if press.action is actions.DELETE:
            self.value = self.value[:-1]
        elif press.text and press.text.isprintable():
            self.value = (self.value + press.text)[: self.LONGEST]
        else:
            return False
        return True


class Initials(Widget):
    """Three letters: typed, or turned like wheels with Up and Down."""

    takes_text = owns_enter = True

    def __init__(
        self, value: str, on_change: Callable[[str], object], on_done: Callable[[], object]
    ) -> None:
        super().__init__("initials")
        self.value, self.on_change, self.on_done = value, on_change, on_done
        self.place = 0

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        for index, box in enumerate(self.box.columns(3, gap=8)):
            active = self.focused and index == self.place
            canvas.rounded(box, "yellow" if active else "button", self.radius)
            paint = "on_accent" if active else "ink"
            canvas.text(self.value[index], box.centre, HEADING, paint, CENTRE)
            canvas.icon("up", (box.centre[0], box.y + 12), 13, paint)
            canvas.icon("down", (box.centre[0], box.bottom - 12), 13, paint)

    def click(self, at: Point) -> None:
        self.place = min(2, int((at[0] - self.box.x) / self.box.w * 3))
        self._turn(1 if at[1] < self.box.centre[1] else -1)

    def press(self, press: Press) -> bool:
        if len(letter := press.text.upper()) == 1 and letter in LETTERS:
            self._set(letter)
            self.place = min(2, self.place + 1)
        elif press.action in (actions.UP, actions.DOWN):
            self._turn(1 if press.action is actions.UP else -1)
        elif press.action in (actions.LEFT, actions.RIGHT, actions.DELETE):
            self.place = min(max(self.place + (1 if press.action is actions.RIGHT else -1), 0), 2)
        elif press.action is actions.CONFIRM:
            self.on_done()
        else:
            return False
        return True

    def _turn(self, step: int) -> None:
        self._set(LETTERS[(LETTERS.find(self.value[self.place]) + step) % len(LETTERS)])

    def _set(self, letter: str) -> None:
        self.value = self.value[: self.place] + letter + self.value[self.place + 1 :]
        self.on_change(self.value)
