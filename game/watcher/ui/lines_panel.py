"""The scrolling panel that lists the lines of code that ran in the function call with the bug."""

from collections.abc import Sequence
from functools import cache
from textwrap import dedent
from typing import NamedTuple

from game.engine.ui import actions
from game.engine.ui.actions import Event, Press, Wheel
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Point
from game.engine.ui.theme import SMALL, Style
from game.engine.ui.widgets.scroll import WHEEL_ROWS, ScrolledRows
from game.engine.ui.widgets.widget import Widget
from game.playback.model.source import CodeLine, Listing
from game.playback.ui.code import columns_in, draw_rows
from game.watcher.model.asking.lines_run import LineRun

STYLES = Style(17, "Mono"), Style(15, "Mono")  # the smaller style is used if the rows do not fit
LINE_SPACING = 1.45  # the height of a row, as a multiple of the font size
GUTTER = 44  # the width of the column of line numbers


class CodeRow(NamedTuple):
    """One row of `LinesPanel`. It shows a line of code, or that line with its values filled in."""

    code: CodeLine
    number: int = 0  # the line number to show beside the row, or 0 for no number
    has_values: bool = False


class LinesPanel(Widget):
    """A list of lines of code. Below each line is the same line with its values filled in."""

    owns_arrows = True

    def __init__(self, runs: Sequence[tuple[Listing, LineRun]]) -> None:
        super().__init__("lines")
        self._runs, self._scrolled = runs, ScrolledRows()
        self._rows_in = cache(self._make_rows)

    def _make_rows(self, columns: int) -> list[CodeRow]:
        written = [
            listing.coloured[run.number - 1 : run.last_number] for listing, run in self._runs
        ]
        texts = dedent("\n".join(lines[0].text if lines else "" for lines in written)).split("\n")
        rows = []
        for (_, run), lines, text in zip(self._runs, written, texts, strict=True):
            margin = len(lines[0].text) - len(text) if lines else 0
            if run.follows_a_gap:
                rows.append(CodeRow(CodeLine.of(("… more loop iterations …", "dim"))))
            for number, line in enumerate(lines, run.number):
                first, *others = line.strip_margin(margin).wrap_rows(columns)
                rows += [CodeRow(first, number), *map(CodeRow, others)]
            indent = CodeLine(" " * (len(text) - len(text.lstrip())))
            values = (
                row for each in run.values for row in indent.join_lines(each).wrap_rows(columns)
            )
            rows += (CodeRow(each, has_values=True) for each in values)
        return rows

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        for style in STYLES:
            rows = self._rows_in(columns_in(canvas, self.box.w - GUTTER - 16, style))
            max_rows = max(1, int(self.box.h / (style.size * LINE_SPACING)))
            if len(rows) <= max_rows:
                break
        shown, room = self._scrolled.choose(len(rows), max_rows), self.box
        for row in rows[shown.start : shown.stop]:
            place, room = room.cut_top(style.size * LINE_SPACING, gap=0)
            gutter, text = place.cut_left(GUTTER - 16, gap=16)
            if row.has_values:
                canvas.fill(text._replace(x=text.x - 6, w=text.w - 6), "cell")
            canvas.draw_text(str(row.number or ""), gutter.mid_right, SMALL, "dim", RIGHT)
            draw_rows(canvas, text, [row.code], style)
        self._scrolled.draw_bar(canvas, self.box.cut_right(5)[0], "dim")

    def handle(self, event: Event) -> bool:
        if is_handled := isinstance(event, Wheel) and self.box.contains(event.at):
            self._scrolled.scroll(-round(event.notches * WHEEL_ROWS))
        return is_handled

    def press(self, press: Press) -> bool:
        direction = {actions.UP: -1, actions.DOWN: 1}.get(press.action, 0) if press.action else 0
        self._scrolled.scroll(direction * WHEEL_ROWS)
        return bool(direction)
