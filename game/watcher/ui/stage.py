"""The picture of a program: its code, a card, the tree of its calls, and its variables."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Self

from game.engine.model.marks import page
from game.engine.model.words import count, printable
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import PANEL_GAP, Style
from game.engine.ui.widgets.card import Card, draw_panel
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import Pace
from game.playback.model.source import Listing
from game.playback.model.tree import Node
from game.playback.ui.code import draw_code
from game.playback.ui.stage import Stage
from game.playback.ui.tree import TreeWidget
from game.watcher.model.call_tree import CallDiagram
from game.watcher.model.figures import Depiction, Figures, tree_types
from game.watcher.model.film import Film
from game.watcher.model.finding import Finding
from game.watcher.model.narration import narrate
from game.watcher.model.pacing import ProgramPlayback
from game.watcher.model.recording import TOP_LEVEL, Call
from game.watcher.model.results import Verdict
from game.watcher.model.source import Source
from game.watcher.ui.board import draw_board
from game.watcher.ui.variables import VariablesPanel

LABEL, NAME, PRINTED = Style(16, "Mono"), Style(12, "Semibold"), Style(14, "Mono")
CARD_HEIGHT, TALL_CARD_HEIGHT = 176, 276
PRINTED_LINES = 3
FIX_TONES = {"−": "red", "+": "green", " ": "dim"}
TONES = {Verdict.RIGHT: "green", Verdict.WRONG: "red"}


class ProgramStage(Stage):
    playback: ProgramPlayback

    def __init__(self, playback: ProgramPlayback) -> None:
        self.playback, self.film = playback, playback.film
        self.title = printable(self.film.run.title or self.film.source.name)
        self.recording = playback.recording
        self.tree = TreeWidget(self._go_to)
        self.tree.diagram = CallDiagram(self.film.outline)
        self._trees = tree_types(self.recording)
        # With little to draw below it, the tree of calls gets the room.
        printed = 18 * PRINTED_LINES if self.recording.printed.values else 0
        needs_room = self.film.search or self._trees or len(self.recording.containers) > 3
        self._variables_height = math.inf if needs_room else 150 + printed
        self._listings: dict[Source, Listing] = {}
        self._variables: VariablesPanel | None = None
        self.chosen: Finding | None = None  # of those at one moment
        self.shows_code, self.shows_fix = True, False

    @classmethod
    def of(cls, film: Film) -> Self:
        return cls(ProgramPlayback(film, Pace()))

    def twin(self) -> Self:
        twin = self.of(self.film)
        twin.shows_code, twin.chosen, twin.shows_fix = self.shows_code, self.chosen, self.shows_fix
        return twin

    def _go_to(self, node: Node[Call | None]) -> None:
        """Go to the beginning of a call, or from there to its end."""
        if (call := node.value) is None:
            return
        is_there = self.playback.moment == call.began
        self.playback.seek(self.playback.index_of(call.ended if is_there else call.began))

    @property
    def ticks(self) -> Mapping[int, str]:
        return {self.playback.index_of(finding.moment): "red" for finding in self.film.findings}

    @property
    def moving(self) -> bool:
        return self.tree.moving

    @property
    def finding(self) -> Finding | None:
        """The one on the card. The end shows the verdict, unless a finding was asked for."""
        here = self.playback.findings_here()
        if self.chosen in here:
            return self.chosen
        return here[0] if here and not self.playback.at_end else None

    @property
    def _moment(self) -> int:
        """The end shows the variables as they last were."""
        return min(self.playback.moment, len(self.recording) - 1)

    def show(self, seconds: float) -> None:
        recording, moment, search = self.recording, self._moment, self.film.search
        self.tree.moment = self.playback.moment
        self.shows_fix = self.shows_fix and self.finding is not None
        if moment >= 0:
            figures = Figures(recording, self._trees, recording.call_at(moment), moment)
            on_the_board = [
                f.value
                for f in figures.all
                if search and search.variable in f.names and f.depiction is Depiction.GRID
            ]
            self._variables = VariablesPanel(figures, next(iter(on_the_board), None))

    def card(self, buttons: tuple[Widget, ...]) -> Card:
        film = self.film
        if finding := self.finding:
            kicker = f"Finding · line {finding.line}"
            if self.shows_fix:
                return Card(kicker, "red", page("One way to fix it:"), buttons)
            title = finding.case.title if finding.case and finding.moment is None else ""
            case = f"This fails: {title}." if title not in finding.text else ""
            words = finding.kind.headline, *finding.sentences, case
            return Card(kicker, "red", page(*map(printable, words)), buttons)
        if self.playback.at_end:
            said = page(*map(printable, (*film.remark, film.caveat)))
            tone = "red" if film.findings else TONES.get(film.verdict, "cyan")
            return Card("Finished", tone, said, buttons)
        kicker, said = narrate(film, self.playback.moment)
        lines = tuple(printable(str(line)) for line in said.lines)
        return Card(kicker, "cyan", page(printable(str(said.title)), *lines), buttons)

    def draw(self, canvas: Canvas, form: Form, room: Box, buttons: tuple[Widget, ...] = ()) -> None:
        is_tall = room.h > room.w
        height = TALL_CARD_HEIGHT if self.finding or self.playback.at_end else CARD_HEIGHT
        if is_tall:
            left, right = room.cut_top(room.h * 0.45 if self.shows_code else height, PANEL_GAP)
        else:
            left, right = room.cut_left(room.w * (0.43 if self.shows_code else 0.28), PANEL_GAP)
        words = left
        if self.shows_code:
            words, code = left.cut_bottom(min(height, left.h * 0.5), PANEL_GAP)
            self._draw_code(canvas, code)
        self.card(buttons).draw(canvas, form, words)
        if self.finding and self.shows_fix:
            _draw_fix(canvas, words.inset(24, 0).cut_top(86, gap=0)[1], self.finding)
        below, calls = right.cut_bottom(min(right.h * 0.43, self._variables_height), PANEL_GAP)
        self._draw_calls(canvas, form, calls)
        if search := self.film.search:
            side = min(below.w * 0.46, max(200, below.h * search.size[1] / search.size[0]))
            board, below = below.cut_left(side, PANEL_GAP)
            draw_board(
                canvas,
                draw_panel(canvas, board, "Board", printable(search.variable)),
                search,
                self._moment,
            )
        self._draw_variables(canvas, below)

    def _draw_code(self, canvas: Canvas, box: Box) -> None:
        recording, finding, moment = self.recording, self.finding, self.playback.moment
        call = None if self.playback.at_end else recording.call_at(moment)
        source = finding.source if finding else call.function.source if call else self.film.source
        line = finding.line if finding else recording.lines[moment] if call else 0
        chain = [call, *recording.ancestors(call)] if call else []
        waiting = {c.from_line for c, caller in pairwise(chain) if caller.function.source == source}
        if source not in self._listings:
            names = frozenset(c.function.name for c in self.film.outline.parents)
            self._listings[source] = Listing.of_text(source.name, source.text, 1, names)
        flagged = [each.line for each in self.film.findings if each.source == source]
        draw_code(canvas, box, self._listings[source], line, waiting, flagged)

    def _draw_calls(self, canvas: Canvas, form: Form, box: Box) -> None:
        outline = self.film.outline
        repeats = f" · {count(len(outline.repeats), 'call')} repeated" if outline.repeats else ""
        room = draw_panel(canvas, box, "Calls", printable(outline.legend()) + repeats)
        if outline.parents:
            self.tree.show_in(canvas, form, room)
        else:
            canvas.text(
                "No function of this file is called.", room.centre, paint="dim", align=CENTRE
            )

    def _draw_variables(self, canvas: Canvas, box: Box) -> None:
        printed, panel = self.recording.printed, self._variables
        room = box.inset(24, 14).cut_top(24, gap=10)[1]
        if printed.values:
            lines, room = room.cut_bottom(min(len(printed.values), PRINTED_LINES) * 18 + 6, gap=6)
        name = panel.figures.call.function.name if panel else TOP_LEVEL
        title = "Variables" if name == TOP_LEVEL else "Variables of this call"
        draw_panel(canvas, box, title, panel.aside(room) if panel else "")
        if panel:
            panel.draw(canvas, room)
        if end := printed.version(self.playback.moment) + 1:
            canvas.rounded(lines.inset(-8, -2), "ground", 8)
            label, lines = lines.inset(0, 3).cut_left(58)
            canvas.text("PRINTED", label.cut_top(18)[0].mid_left, NAME, "dim")
            for text in printed.values[max(0, end - PRINTED_LINES) : end]:
                row, lines = lines.cut_top(18, gap=0)
                canvas.text(canvas.shortened(text, row.w, PRINTED), row.mid_left, PRINTED)


def _draw_fix(canvas: Canvas, room: Box, finding: Finding) -> None:
    lines = [(sign, FIX_TONES[sign], text) for sign, text in finding.fix]
    texts = [text.expandtabs(4) for _, _, text in lines]
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    for (sign, tone, _), text in list(zip(lines, texts, strict=True))[:5]:
        row, room = room.cut_top(24, gap=0)
        text = canvas.shortened(printable(f"{sign} {text[indent:]}"), row.w * 1.35, LABEL)
        canvas.text(text, row.mid_left, LABEL, tone, fit=row.w)
