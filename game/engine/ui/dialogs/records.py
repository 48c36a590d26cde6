"""The Records dialog."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from game.engine.model.records import Row, Table
from game.engine.ui import actions
from game.engine.ui.actions import Action
from game.engine.ui.app import App
from game.engine.ui.canvas import CENTRE, LEFT, RIGHT, Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, KICKER, Style
from game.engine.ui.widgets.buttons import Button, Choice

SHOW_RECORDS = Action("SHOW_RECORDS", "r")
ROWS_PER_PAGE, ROW_HEIGHT = 10, 38


class RecordsDialog(Dialog):
    """A dialog that shows tables of records, one page of one table at a time."""

    title = "Records"
    width = 940

    def __init__(self, app: App, tables: Sequence[Table]) -> None:
        super().__init__(app)
        self.tables, self.table_index, self.page = tables, 0, 0
        self.form.focus = "table" if len(tables) > 1 else actions.BACK.name

    def _choose_table(self, index: int) -> None:
        self.table_index, self.page = index, 0

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        table = self.tables[self.table_index]
        if len(self.tables) > 1:
            titles = {index: each.title for index, each in enumerate(self.tables)}
            room = self.row(
                canvas, room, "", Choice("table", titles, self.table_index, self._choose_table)
            )
        row_count = min(ROWS_PER_PAGE, max(3, *(len(each.rows) for each in self.tables)))
        body, room = room.cut_top((row_count + 1) * ROW_HEIGHT)
        heading, *lines = body.rows(row_count + 1, gap=0)
        if table.rows:
            _draw_cells(
                canvas, heading, table, [text.upper() for text in table.headings], KICKER, "dim"
            )
        else:
            canvas.draw_text(table.if_empty, body.centre, BODY, "dim", CENTRE, fit=body.w)
        for row, line in zip(table.rows[self.page * ROWS_PER_PAGE :], lines, strict=False):
            canvas.fill(line._replace(h=1), "line")
            _draw_cells(canvas, line, table, row.cells, BODY, "ink")
            _draw_trend(canvas, _split_columns(line, table)[-1].inset(4, 8), row)
        buttons = [self.button("Close", actions.BACK, "cyan")]
        if (pages := math.ceil(len(table.rows) / ROWS_PER_PAGE)) > 1:
            next_page = partial(setattr, self, "page", (self.page + 1) % pages)
            buttons.insert(
                0, Button(f"Next page ({self.page + 1} of {pages})", next_page, name="page")
            )
        return self.row(canvas, room, "", *buttons)


def _split_columns(line: Box, table: Table) -> list[Box]:
    """Split one line of the table into a box for each column."""
    first, rest = line.cut_left(190)
    return [first, *rest.columns(len(table.headings) - 1)]


def _draw_cells(
    canvas: Canvas, line: Box, table: Table, cells: Sequence[str], style: Style, paint: str
) -> None:
    for index, (text, box) in enumerate(zip(cells, _split_columns(line, table), strict=False)):
        at, align = (box.mid_right, RIGHT) if index else (box.mid_left, LEFT)
        canvas.draw_text(text, at, style, paint, align, fit=box.w)


def _draw_trend(canvas: Canvas, box: Box, row: Row) -> None:
    """Draw a small line graph of `row.trend`, if it has at least two values."""
    if len(row.trend) < 2:
        return
    low, spread = min(row.trend), (max(row.trend) - min(row.trend)) or 1
    spacing = box.w / (len(row.trend) - 1)
    points = [
        (box.x + index * spacing, box.bottom - box.h * (value - low) / spread)
        for index, value in enumerate(row.trend)
    ]
    for start, end in pairwise(points):
        canvas.draw_line(start, end, "cyan", 2)
    canvas.draw_disc(points[-1], 3.5, "cyan")
