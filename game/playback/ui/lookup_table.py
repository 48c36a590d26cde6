"""The table that shows where Python finds each name: one row per name, one column per class."""

from itertools import accumulate

from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import PADDING, SMALL, Style
from game.engine.ui.widgets.card import PANEL_FRAME, draw_panel
from game.engine.ui.widgets.scroll import ScrolledRows
from game.playback.model.lineage import Member
from game.playback.model.lookup import LitLookup, Lookup, LookupTable

NAME, VALUE, HEADING = Style(16, "Mono"), Style(15), Style(15, "Semibold")
MIN_ROW_HEIGHT, MAX_ROW_HEIGHT, HEADING_ROW, LEGEND = 26, 38, 28, 24
WIDEST_NAMES, NARROWEST_COLUMN, WIDEST_COLUMN, COLUMN_GAP = 190, 30, 130, 9
USUAL_VALUE = 54  # the width that a long value gets when space is short
WIDEST_VALUE = 150  # the width that a long value gets when there is enough space
DOT = 7  # the radius of the dot that is drawn for a method


def height_of_table(rows: int) -> float:
    """Return the minimum height of a panel that shows this many rows."""
    return PANEL_FRAME + HEADING_ROW + rows * MIN_ROW_HEIGHT + LEGEND + 1


class LookupPanel:
    """Draws a lookup table, and remembers where its rows and columns are on screen."""

    def __init__(self) -> None:
        self.box = Box(0, 0, 0, 0)
        self.rows = ScrolledRows()
        # The greatest width so far of a value in the `self` column. It never shrinks, so that the
        # columns rarely move.
        self._widest_own = 0.0
        self._places: dict[str, Box] = {}
        self._columns: list[Box] = []

    def place_of(self, name: str, column: int) -> Point:
        return self._columns[column].centre[0], self._places[name].centre[1]

    def cell_at(self, point: Point) -> tuple[str, int] | None:
        """Return the row's name and the column number at a screen point, or None.

        A point on the name at the left of a row is in column 0.
        """
        column = len([box for box in self._columns[1:] if box.x <= point[0]])
        return next(
            ((name, column) for name, row in self._places.items() if row.contains(point)), None
        )

    def draw(self, canvas: Canvas, box: Box, table: LookupTable, lit: LitLookup | None) -> None:
        self.box = box
        room = draw_panel(
            canvas, box, "Where each name is found", "Python looks from left to right"
        )
        legend, room = room.cut_bottom(LEGEND, gap=0)
        lookups = [Lookup(table.lineage, name) for name in table.names]
        widest = max((canvas.measure(each.label, NAME) for each in lookups), default=0)
        names_width = min(widest + 10, WIDEST_NAMES, room.w * 0.3)
        room = self._draw_headings(canvas, room, names_width, table, lookups)
        name = min(table.just_set, default=lit.name if lit else table.hidden)
        index = table.names.index(name) if name in table.names else None
        rows = self.rows.choose(len(lookups), int(room.h // MIN_ROW_HEIGHT), index, name)
        shown = lookups[rows.start : rows.stop]
        height = min(
            MAX_ROW_HEIGHT, max(MIN_ROW_HEIGHT, room.h / max(1, len(shown), table.room_for))
        )
        self._places = {}
        for index, lookup in enumerate(shown):
            row = self._places[lookup.name] = Box(room.x, room.y + index * height, room.w, height)
            is_lit = lit is not None and lit.name == lookup.name
            self._draw_row(canvas, row, names_width, table, lookup, lit if is_lit else None)
        _draw_legend(canvas, legend, has_setters=bool(table.setters))
        self.rows.draw_bar(canvas, Box(box.right - 9, room.y, 4, room.h))

    def _draw_headings(
        self, canvas: Canvas, room: Box, left: float, table: LookupTable, lookups: list[Lookup]
    ) -> Box:
        """Lay out the columns, draw their headings, and return the space below.

        If the headings do not fit on one line, they alternate between two lines.
        """
        free = room.w - left + PADDING / 2
        headings = [canvas.measure(each.name, HEADING) + COLUMN_GAP for each in table.lineage]
        values = [
            max((_width_of(canvas, each.members.get(column)) for each in lookups), default=0)
            for column in range(len(headings))
        ]
        values[0] = self._widest_own = max(values[0], self._widest_own)
        minimums = [max(NARROWEST_COLUMN, min(value, USUAL_VALUE)) for value in values]
        lines = 1 if sum(map(max, headings, minimums)) <= free * 1.1 else 2
        widths = [
            max(heading / lines, each) for heading, each in zip(headings, minimums, strict=True)
        ]
        widths = _fit_widths(widths, list(map(max, widths, values)), free)
        widths = _fit_widths(widths, [max(WIDEST_COLUMN, width) for width in widths], free)
        lefts = accumulate(widths, initial=room.x + left)
        self._columns = [Box(x, room.y, w, room.h) for x, w in zip(lefts, widths, strict=False)]
        for index, (namespace, column) in enumerate(zip(table.lineage, self._columns, strict=True)):
            at = column.centre[0], room.y + 13 + 17 * (index % lines)
            if lines > 1:  # a vertical line shows which column each heading belongs to
                canvas.draw_rule((at[0], at[1] + 11), (at[0], room.bottom), "cell")
            to_the_edge = self.box.right - at[0] - 4
            fit = min(min(widths[max(0, index - 1) : index + 2]) if lines > 1 else 0, column.w)
            fit = min(column.w + fit - 4, 2 * to_the_edge)
            canvas.draw_text(namespace.name, at, HEADING, "cyan" if index else "dim", CENTRE, fit)
        return room.cut_top(HEADING_ROW + 17 * (lines - 1), gap=0)[1]

    def _draw_row(
        self,
        canvas: Canvas,
        row: Box,
        names_width: float,
        table: LookupTable,
        lookup: Lookup,
        lit: LitLookup | None,
    ) -> None:
        name, is_flagged = lookup.name, lookup.name in table.flagged
        ground = canvas.mix("panel", "yellow_tint", 0.13) if lit else canvas.colour("panel")
        if lit or name == table.hidden:
            canvas.draw_rounded_box(row.inset(-12, 1), ground, 7)
            canvas.draw_rounded_box(row.inset(-12, 1), "yellow", 7, border=1.5)
        indent = 12 if is_flagged else 0
        label, at = canvas.shorten(lookup.label, names_width * 1.25, NAME), row.mid_left
        tone, fit = "red" if is_flagged else "ink", names_width - 4 - indent
        canvas.draw_text(label, (at[0] + indent, at[1] - 1), NAME, tone, fit=fit)
        if is_flagged:
            canvas.draw_sign("cross", at, 7, "red")
        if name == table.hidden:
            for column in range(1, len(self._columns)):
                canvas.draw_text("?", self.place_of(name, column), HEADING, "yellow", CENTRE)
            return
        if name in table.setters:
            x, y = self.place_of(name, table.setters[name])
            canvas.draw_dashed_line([(self._columns[0].right, y), (x, y)], "grid", 1, dash=3)
            canvas.draw_icon(
                "diamond", (x, y), 12, "yellow" if name in table.just_set else "violet"
            )
        reached = [0] if name in table.just_set else self._draw_path(canvas, lookup, lit)
        for column, member in lookup.members.items():
            tone = "yellow" if column in reached else "red" if is_flagged else "cyan"
            cell = Box.around(self.place_of(name, column), self._columns[column].w - 3, 20)
            behind = Box.around(cell.centre, min(cell.w, _width_of(canvas, member)), 16)
            canvas.draw_rounded_box(behind, ground, 8)
            _draw_member(canvas, cell, member, "dim" if column in lookup.overridden else tone)
            if lit and column == lit.chosen:
                canvas.draw_rounded_box(behind.inset(-4, -3), "ink", 11, border=1.5)

    def _draw_path(self, canvas: Canvas, lookup: Lookup, lit: LitLookup | None) -> list[int]:
        """Draw the lines that show how Python searches the classes for one name.

        Return the columns that Python uses and that the animated yellow line has already reached.
        """
        places = [self.place_of(lookup.name, column) for column in range(len(self._columns))]
        if len(lookup.used) > 1:
            canvas.draw_line(places[lookup.used[0]], places[lookup.used[-1]], "cyan", 2)
        columns = (lit.columns or lookup.used) if lit else ()
        if not (lit and columns) or columns[-1] == 0:
            return list(columns)
        start, y = places[0][0] - 14, places[0][1]
        end, found = start + (places[max(columns)][0] - start) * lit.share, places[min(columns)][0]
        canvas.draw_dashed_line([(start, y), (min(end, found), y)], "yellow", 1, dash=3)
        if end > found:
            canvas.draw_line((found, y), (end, y), "yellow", 2)
        for place in places[: min(columns)]:
            if place[0] <= end:
                canvas.draw_icon("right", place, 13, "yellow")
        return [column for column in columns if places[column][0] <= end + 0.5]


def _fit_widths(widths: list[float], wanted: list[float], total: float) -> list[float]:
    """Return `widths` moved towards `wanted`, so that their sum is at most `total`."""
    if sum(widths) >= total:
        return [width * total / sum(widths) for width in widths]
    share = min(1, (total - sum(widths)) / max(1, sum(wanted) - sum(widths)))
    return [old + (new - old) * share for old, new in zip(widths, wanted, strict=True)]


def _width_of(canvas: Canvas, member: Member | None) -> float:
    if member is None or member.is_code:
        return 2 * DOT
    return min(WIDEST_VALUE, canvas.measure(member.text or member.sketch, VALUE) + 6)


def _draw_member(canvas: Canvas, cell: Box, member: Member, tone: str) -> None:
    """Draw a method as a dot, and a value as text.

    An overridden method is a ring. An overridden value has a line through it.
    """
    (x, y), is_overridden = cell.centre, tone == "dim"
    if member.is_code:
        canvas.draw_disc(cell.centre, DOT, tone, border=1.5 if is_overridden else 0)
        return
    text = canvas.shorten(member.text or member.sketch, cell.w * 1.25, VALUE)
    half = canvas.draw_text(text, cell.centre, VALUE, tone, CENTRE, cell.w) / 2 + 2
    if is_overridden:
        canvas.draw_rule((x - half, y), (x + half, y), "dim")


def _draw_legend(canvas: Canvas, box: Box, *, has_setters: bool) -> None:
    """Draw the legend below the table. A narrow panel gets shorter text."""
    x, y = box.x, box.centre[1] + 5

    def write(words: str, sign_width: float) -> float:
        return x + sign_width + 19 + canvas.draw_text(words, (x + sign_width + 5, y), SMALL, "dim")

    canvas.draw_icon("right", (x + 4, y), 13, "yellow")
    x = write("not here", 8)
    canvas.draw_disc((x + 6, y), 6, "cyan")
    x = write("used", 12)
    canvas.draw_disc((x + 6, y), 6, "dim", border=1.5)
    x = write("overridden", 12)
    canvas.draw_line((x, y), (x + 20, y), "cyan", 2)
    x = write(
        "goes on with super()" if box.right - x > (260 if has_setters else 160) else "super()", 20
    )
    if has_setters:
        canvas.draw_icon("diamond", (x + 6, y), 12, "violet")
        write("set here", 12)
