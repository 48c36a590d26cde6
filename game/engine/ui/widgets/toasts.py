"""Toasts: short notices that appear at the top of the window, one at a time."""

from dataclasses import dataclass

from game.engine.model.words import make_printable
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, BUTTON_RADIUS

MAX_WAITING = 6


@dataclass
class Toast:
    """One notice."""

    text: str
    problem: bool
    lasting: bool  # if True, a newer notice only delays this notice, and does not replace it
    seconds: float  # the time left to show the notice
    seen: bool = False  # whether the notice has been on the screen for a whole frame


class Toasts:
    """The notices that are waiting to be shown. The newest is shown first."""

    def __init__(self) -> None:
        self.waiting: list[Toast] = []
        self._shown: Toast | None = None

    def add(self, text: str, *, problem: bool = False, lasting: bool = False) -> None:
        text = make_printable(text[:400])
        older = [toast for toast in self.waiting if toast.lasting and toast.text != text]
        self.waiting = [*older[-MAX_WAITING:], Toast(text, problem, lasting, 2 + len(text) / 18)]

    def drop_seen(self) -> None:
        """Remove the ordinary notices that were already seen. Call this when the scene changes."""
        self.waiting = [toast for toast in self.waiting if toast.lasting or not toast.seen]

    def update(self, seconds: float) -> bool:
        """Reduce the time left for the current notice. Return whether to redraw the window."""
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
        # The notice goes in the header, between the screen's title and its Help button.
        room = Box(310, 18, canvas.box.w - 450, 0)
        lines = canvas.wrap(toast.text, room.w - 36)
        width = min(room.w, 48 + max(canvas.measure(line, BODY) for line in lines))
        x = min(max(room.x, (canvas.box.w - width) / 2), room.right - width)
        box = Box(x, room.y, width, 21 + len(lines) * BODY.line_height)
        tone = "red" if toast.problem else "cyan"
        canvas.draw_rounded_box(box, "panel", BUTTON_RADIUS)
        canvas.draw_rounded_box(box, tone, BUTTON_RADIUS, border=1.5)
        for line, row in zip(lines, box.inset(18, 10).rows(len(lines), gap=0), strict=True):
            canvas.draw_text(line, row.centre, BODY, "ink", CENTRE, fit=row.w)
