"""The call stack panel. Each call shows its current line, with the known values filled in."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from game.engine.model.words import count
from game.engine.ui import actions
from game.engine.ui.actions import Press
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import SMALL, Style
from game.engine.ui.widgets.card import PANEL_FRAME, draw_panel
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.source import CodeLine
from game.playback.ui.code import columns_in, draw_rows
from game.watcher.model.call_stack import StackEntry, describe_call
from game.watcher.model.outline import Outline
from game.watcher.model.recording import Call

INDENT, MAX_INDENTS, SIDE_PADDING = 7, 5, 12
GAP_HEIGHT = 22  # the height of the row that says how many calls are hidden
MAX_LINE_ROWS, MAX_VARIABLE_ROWS = 3, 3


class Spacing(NamedTuple):
    """The font and the spacing of the entries in the stack panel."""

    style: Style
    row: float  # the height of one row of text
    padding: float
    gap: float

    def height_of(self, rows: int) -> float:
        return rows * self.row + 2 * self.padding + self.gap


SPACINGS = (
    Spacing(Style(17, "Mono"), 27, 8, 8),
    Spacing(Style(16, "Mono"), 22, 4, 5),
    Spacing(Style(15, "Mono"), 19, 3, 4),
    Spacing(Style(14, "Mono"), 18, 3, 4),
)


def measure_height(depth: int, spacing: Spacing = SPACINGS[-1]) -> float:
    """Return the height that the panel needs to show `depth` calls with two rows each."""
    return PANEL_FRAME + depth * spacing.height_of(2)


class StackRow(Widget):
    """The entry of one call in the stack panel. Clicking the entry shows the call's variables."""

    def __init__(
        self,
        name: str,
        rows: list[CodeLine],
        spacing: Spacing,
        tone: str,
        choose: Callable[[], object],
    ) -> None:
        super().__init__(name)
        self._rows, self._spacing, self._tone, self._choose = rows, spacing, tone, choose

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        canvas.draw_rounded_box(self.box, "cell", 9)
        if tone := self._tone or ("grid" if pointer else ""):
            canvas.draw_rounded_box(self.box, tone, 9, border=2)
        room = self.box.inset(SIDE_PADDING, self._spacing.padding)
        draw_rows(canvas, room, self._rows, self._spacing.style)

    def click(self, at: Point) -> None:
        self._choose()

    def press(self, press: Press) -> bool:
        if press.action is actions.CONFIRM:
            self._choose()
        return press.action is actions.CONFIRM


class StackPanel:
    """The panel that shows the call stack at one moment of the recording.

    If there is too little space, some calls get only one row of text, and some may be hidden.
    """

    def __init__(self, outline: Outline, moment: int, deepest: int) -> None:
        self.calls, self._deepest = outline.list_stack(moment), deepest
        self._entry_of = cache(partial(describe_call, outline, moment=moment))

    def draw(
        self, canvas: Canvas, form: Form, box: Box, chosen: Call, choose: Callable[[Call], object]
    ) -> None:
        note = "click a call for its variables" if form.is_live and len(self.calls) > 1 else ""
        room = draw_panel(canvas, box, "Call stack", note)
        fitting = (each for each in SPACINGS if measure_height(self._deepest, each) <= box.h + 8)
        spacing = next(fitting, SPACINGS[-1])
        room = room._replace(h=room.h + spacing.gap + 4)
        indent = 0 if spacing is SPACINGS[-1] else INDENT
        widths = (room.w - 2 * SIDE_PADDING - indent * each for each in range(MAX_INDENTS + 1))
        columns = [columns_in(canvas, width, spacing.style) for width in widths]
        rows = self._choose_rows(self.calls.index(chosen), columns, spacing, room.h)
        following = 0
        with canvas.clip_to(box):
            for index in sorted(rows):
                if index > following:
                    place, room = room.cut_top(GAP_HEIGHT, gap=0)
                    words = f"… {count(index - following, 'more waiting call')} …"
                    canvas.draw_text(words, (place.centre[0], place.y + 8), SMALL, "dim", CENTRE)
                call, following = self.calls[index], index + 1
                height = spacing.height_of(len(rows[index])) - spacing.gap
                place, room = room.cut_top(height, spacing.gap)
                tone = "yellow" if call is self.calls[-1] else "ink" if call is chosen else ""
                row = StackRow(f"call {index}", rows[index], spacing, tone, partial(choose, call))
                form.show(
                    canvas, row, place.cut_left(indent * min(index, MAX_INDENTS), 0)[1], last=True
                )

    def _choose_rows(
        self, chosen: int, columns: list[int], spacing: Spacing, room: float
    ) -> dict[int, list[CodeLine]]:
        """Return the rows of text for each call that fits, by the call's index in the stack."""
        last = len(self.calls) - 1
        nearest = sorted(range(last + 1), key=lambda index: abs(index - chosen))
        wanted = list(dict.fromkeys([chosen, last, *nearest[1:2], 0, *nearest]))
        rows: dict[int, list[CodeLine]] = {}

        def try_to_show(index: int, own: list[CodeLine]) -> bool:
            new = rows | {index: own}
            gaps = len([each for each in new if each and each - 1 not in new])
            height = sum(spacing.height_of(len(each)) for each in new.values()) + gaps * GAP_HEIGHT
            if fits := height <= room or not rows:
                rows[index] = own
            return fits

        def entry_at(index: int) -> tuple[StackEntry, int]:
            return self._entry_of(self.calls[index]), columns[min(index, MAX_INDENTS)]

        max_rows = max(2, int((room - GAP_HEIGHT - spacing.height_of(0)) / spacing.row))
        try_to_show(chosen, _write_in_full(*entry_at(chosen), has_every_variable=True)[:max_rows])
        for index in wanted[1:]:
            if not try_to_show(index, [_write_in_one_row(*entry_at(index))]):
                break
        for index in (each for each in wanted[1:] if each in rows):
            if not try_to_show(index, _write_in_full(*entry_at(index))):
                break
        return rows


def _write_in_full(
    entry: StackEntry, columns: int, *, has_every_variable: bool = False
) -> list[CodeLine]:
    """Return the rows for one call: first its name and variables, then its current line of code."""
    free = columns - len(entry.title.text) - 2
    variables, below = entry.variables, list[CodeLine]()
    if len(variables.text) > free and has_every_variable:
        variables, below = CodeLine(""), _wrap(variables, columns, MAX_VARIABLE_ROWS)
    variables = variables.shorten(free) if free > 5 else CodeLine("")
    space = CodeLine(" " * (columns - len(entry.title.text) - len(variables.text)))
    head = entry.title.join_lines(space, variables).shorten(columns)
    return [head, *_wrap(entry.line, columns, MAX_LINE_ROWS), *below]


def _wrap(line: CodeLine, columns: int, max_rows: int) -> list[CodeLine]:
    rows = line.wrap_rows(columns) if line.text else []
    if len(rows) > max_rows:
        rows[max_rows - 1 :] = [rows[max_rows - 1].join_lines(CodeLine(" …")).shorten(columns)]
    return rows


def _write_in_one_row(entry: StackEntry, columns: int) -> CodeLine:
    return entry.title.join_lines(CodeLine("  "), entry.line).shorten(columns)
