"""The text panel that explains one bug. It shows the lines of the fix if the student asks."""

from textwrap import dedent
from typing import NamedTuple

from game.engine.model.marks import page
from game.engine.model.words import make_printable
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import PADDING, Style
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.source import CodeLine
from game.playback.ui.code import columns_in, draw_rows
from game.watcher.model.finding import Finding

STYLE, ROW_HEIGHT, MAX_ROWS, FIX_TOP = Style(15, "Mono"), 21, 8, 84
FIX_TONES = {"−": "red", "+": "green", " ": "dim"}


class FindingCard(NamedTuple):
    """A text panel that explains one bug or shows its fix. It can be used in place of a `Card`."""

    finding: Finding
    all_findings: list[Finding]
    shows_fix: bool
    buttons: tuple[Widget, ...]

    def _make_card(self) -> Card:
        finding, total = self.finding, len(self.all_findings)
        number = f" {self.all_findings.index(finding) + 1} of {total}" if total > 1 else ""
        kicker = f"{'Suspect' if finding.rivals else 'Finding'}{number} · line {finding.line}"
        title = finding.case.title if finding.case and finding.moment is None else ""
        case = f"This fails: {title}." if title not in finding.text else ""
        words = ["One way to fix it:"] if self.shows_fix else [*finding.paragraphs, case]
        rows = self.buttons[-2:], None, self.buttons[:-2]
        return Card(kicker, "red", page(*map(make_printable, words)), *rows)

    def _make_fix_rows(self, canvas: Canvas, width: float) -> list[CodeLine]:
        fix = self.finding.fix if self.shows_fix else ()
        texts = dedent("\n".join(text.expandtabs(4) for _, text in fix)).split("\n")
        pairs = zip(fix, texts, strict=False)
        lines = (CodeLine.of((f"{sign} {text}", FIX_TONES[sign])) for (sign, _), text in pairs)
        columns = columns_in(canvas, width - 2 * PADDING, STYLE)
        return [row for line in lines for row in line.wrap_rows(columns)][:MAX_ROWS]

    def height_in(self, canvas: Canvas, width: float) -> float:
        fix_height = ROW_HEIGHT * len(self._make_fix_rows(canvas, width))
        return self._make_card().height_in(canvas, width) + fix_height + 8

    def draw(self, canvas: Canvas, form: Form, box: Box) -> None:
        self._make_card().draw(canvas, form, box)
        rows = self._make_fix_rows(canvas, box.w)
        draw_rows(
            canvas,
            Box(box.x + PADDING, box.y + FIX_TOP, box.w, ROW_HEIGHT * len(rows)),
            rows,
            STYLE,
        )
