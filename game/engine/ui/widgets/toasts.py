"""Short notices over the top of the screen, one at a time."""

from dataclasses import dataclass

from game.engine.model.words import printable
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, BUTTON_RADIUS

MOST_WAITING = 6


@dataclass
class Toast:
    text: str
    problem: bool
    lasting: bool  # it must be seen, so it waits behind newer notices
    seconds: float
    seen: bool = False  # on a screen that stayed for another frame


class Toasts:
    def __init__(self) -> None:
        self.waiting: list[Toast] = []
        self._shown: Toast | None = None

    def add(self, text: str, *, problem: bool = False, lasting: bool = False) -> None:
        text = printable(text[:400])
        older = [toast for toast in self.waiting if toast.lasting and toast.text != text]
        self.waiting = [*older[-MOST_WAITING:], Toast(text, problem, lasting, 2 + len(text) / 18)]

    def drop_chatter(self) -> None:
        """At a change of scene, a notice that has been seen is out of date."""
        self.waiting = [toast for toast in self.waiting if toast.lasting or not toast.seen]

    def update(self, seconds: float) -> bool:
        """Return whether another notice, or none, is now to be shown."""
        if self.waiting:
            self.waiting[-1].seen = self.waiting[-1] is self._shown
            self.waiting[-1].seconds -= seconds
            if self.waiting[-1].seconds <= 0:
                self.waiting.pop()
        return (self.waiting[-1] if self.waiting else None) is not self._shown

    def draw(self, canvas: Canvas) -> None:
        self._shown = toast = self.waiting[-1] if self.waiting else None
        if toast is None:
            return
        # It stands in the header, between the screen's title and its Help button.
        room = Box(310, 18, canvas.box.w - 450, 0)
        lines = canvas.wrap(toast.text, room.w - 36)
        width = min(room.w, 48 + max(canvas.measure(line, BODY) for line in lines))
        x = min(max(room.x, (canvas.box.w - width) / 2), room.right - width)
        box = Box(x, room.y, width, 21 + len(lines) * BODY.line_height)
        tone = "red" if toast.problem else "cyan"
        canvas.rounded(box, "panel", BUTTON_RADIUS)
        canvas.rounded(box, tone, BUTTON_RADIUS, border=1.5)
        for line, row in zip(lines, box.inset(18, 10).rows(len(lines), gap=0), strict=True):
            canvas.text(line, row.centre, BODY, "ink", CENTRE, fit=row.w)
