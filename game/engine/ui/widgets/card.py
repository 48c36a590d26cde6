"""The card in which every screen speaks: a hint, a step of a search, a result."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.model.words import Remark
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, BUTTON_HEIGHT, GAP, KICKER, PADDING, TITLE
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget


class Card(NamedTuple):
    kicker: str
    tone: str
    remark: Remark
    buttons: tuple[Widget, ...] = ()
    inset_height: float = 0  # room below the text, which `draw_inset` fills
    draw_inset: Callable[[Canvas, Box], None] | None = None

    def height(self, canvas: Canvas, width: float) -> float:
        """What it needs, without its inset."""
        (title, because), width = self.remark, width - 2 * PADDING
        text_height = 26 + canvas.height_of(title, width, TITLE) + canvas.height_of(because, width)
        return 2 * PADDING - 4 + text_height + (BUTTON_HEIGHT + GAP if self.buttons else 0)

    def draw(self, canvas: Canvas, form: Form, room: Box, least_height: float = 0) -> Box:
        """Draw at the top of the room, and return what is left."""
        (title, because), needed = self.remark, self.height(canvas, room.w)
        inset_height = min(self.inset_height, room.h - needed - 4)
        height = max(least_height, needed + inset_height)
        box, rest = room.cut_top(height)
        canvas.panel(box)
        kicker, inner = box.inset(PADDING, PADDING - 2).cut_top(20, gap=4)
        canvas.text(self.kicker.upper(), kicker.mid_left, KICKER, self.tone, fit=kicker.w)
        inner = canvas.paragraph(title, inner, TITLE, "ink").cut_top(2, gap=0)[1]
        inner = canvas.paragraph(because, inner, BODY)
        if self.draw_inset:
            self.draw_inset(canvas, inner._replace(h=inset_height))
        if self.buttons:
            form.show_row(canvas, inner.cut_bottom(BUTTON_HEIGHT)[0], *self.buttons)
        return rest
