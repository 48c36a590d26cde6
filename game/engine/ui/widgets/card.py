"""`Card`, the panel in which a screen shows text, such as a hint or a result."""

from typing import NamedTuple

from game.engine.model.marks import Mark, Page
from game.engine.ui import sentences
from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BUTTON_HEIGHT, KICKER, PADDING, SMALL, Style
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget

# The font sizes to try, largest first. Each pair is for the title and for the other lines.
FONT_SIZES = ((27, 19), (24, 18), (22, 17), (20, 16), (18, 15), (16, 13))
PARAGRAPH_GAP = 0.3  # the space after a paragraph, as a fraction of the font size
PANEL_FRAME = 56  # the height that a panel's heading and margins use


def draw_panel(canvas: Canvas, box: Box, kicker: str, aside: str = "", tone: str = "dim") -> Box:
    """Draw a panel with a small heading, and `aside` at its top right. Return the space below."""
    canvas.draw_panel(box)
    top, room = box.inset(PADDING, 14).cut_top(24, gap=4)
    used = canvas.draw_text(kicker.upper(), top.mid_left, KICKER, tone, fit=top.w)
    canvas.draw_text(aside, top.mid_right, SMALL, "dim", RIGHT, fit=top.w - used - 12)
    return room


class Card(NamedTuple):
    """A panel with a small heading, a page of text, and up to two rows of buttons."""

    kicker: str  # the small heading at the top, in capitals
    tone: str  # the colour of the small heading
    page: Page
    buttons: tuple[Widget, ...] = ()
    corner: Widget | None = None  # a widget in the top right corner
    upper_row: tuple[Widget, ...] = ()  # a second row of widgets, above `buttons`

    def height_in(self, canvas: Canvas, width: float) -> float:
        """Return the height that this panel needs at this width, with a medium font size."""
        title_size, size = FONT_SIZES[2]
        blocks = self._lay_out_text(canvas, width - 2 * PADDING, title_size, size)
        rows = sum(BUTTON_HEIGHT + 10 for row in (self.upper_row, self.buttons) if row)
        text = sum(sentences.measure_height(*block) + PARAGRAPH_GAP * size for block in blocks)
        return PANEL_FRAME + text + rows + 4

    def _lay_out_text(
        self, canvas: Canvas, width: float, title_size: float, size: float
    ) -> list[tuple[list[sentences.Span], Style]]:
        """Position the words of the title and of each line. Return them with their text styles."""
        styles = Style(title_size), *[Style(size)] * len(self.page.lines)
        texts = zip((self.page.title, *self.page.lines), styles, strict=True)
        return [(sentences.lay_out(canvas, text, width, s), s) for text, s in texts if text]

    def draw(self, canvas: Canvas, form: Form, box: Box) -> None:
        """Draw this panel, with the largest font size at which its text fits in `box`."""
        room = draw_panel(canvas, box, self.kicker, tone=self.tone)
        if not self.kicker:
            room = box.inset(PADDING, 12)
        if self.corner:
            form.show(canvas, self.corner, Box(room.right - 100, box.y + 9, 112, 29))
        rows = [row for row in (self.upper_row, self.buttons) if row]
        if rows:
            foot, room = room._replace(h=room.h - 8).cut_bottom(
                len(rows) * (BUTTON_HEIGHT + 8) - 8, gap=6
            )
            for widgets, row in zip(rows, foot.rows(len(rows), gap=8), strict=True):
                form.show_row(canvas, row, *widgets, gap=8)
        for title_size, size in FONT_SIZES:
            blocks = self._lay_out_text(canvas, room.w, title_size, size)
            heights = [sentences.measure_height(*block) + PARAGRAPH_GAP * size for block in blocks]
            if sum(heights) + len(self.page.table) * size * 1.1 <= room.h + PARAGRAPH_GAP * size:
                break
        for (spans, style), height in zip(blocks, heights, strict=True):
            sentences.draw(canvas, spans, room, style)
            _, room = room.cut_top(height, gap=0)
        self._draw_table(canvas, room, Style(size - 1, "Semibold"))

    def _draw_table(self, canvas: Canvas, room: Box, style: Style) -> None:
        for cells in self.page.table:
            row, room = room.cut_top((style.size + 1) * 1.1, gap=0)
            name, row = row.cut_left(96)
            places = row._replace(w=min(row.w, 42 * len(cells))).columns(len(cells) - 1, gap=0)
            for cell, place in zip(cells, (name, *places), strict=True):
                text, tone = (cell.words, cell.tone) if isinstance(cell, Mark) else (cell, "dim")
                canvas.draw_text(text, place.centre, style, tone, CENTRE, fit=place.w)
