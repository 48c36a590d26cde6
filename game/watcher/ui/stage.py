"""Draws the replay of a program: its code, call stack, call tree and data, and a text panel."""

import copy
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import Self

from game.engine.model.words import count, make_printable
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.widgets.card import Card, draw_panel
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import Pace
from game.playback.model.source import Listing
from game.playback.ui.code import draw_code, size_wanted
from game.playback.ui.lookup_table import LookupPanel, height_of_table
from game.playback.ui.stage import Stage
from game.playback.ui.tree import TreeWidget
from game.watcher.model.analysis import Analysis
from game.watcher.model.bugs import Bug
from game.watcher.model.call_tree import CallDiagram, CallNode
from game.watcher.model.figures import Figures
from game.watcher.model.finding import Finding
from game.watcher.model.inheritance.lookups import find_names_at_fault
from game.watcher.model.narration import narrate, narrate_the_end
from game.watcher.model.object_graph import NodeLinks
from game.watcher.model.pacing import ProgramPlayback
from game.watcher.model.recording import Call
from game.watcher.model.results import Verdict
from game.watcher.model.source import Source
from game.watcher.ui import printed, stack
from game.watcher.ui.board import draw_board
from game.watcher.ui.data import DataPanel
from game.watcher.ui.finding_card import FindingCard
from game.watcher.ui.layout import Needs, lay_out
from solvers.pauses import allow_pause

NARRATION_HEIGHT, TREE_ROW_HEIGHT = 88, 40
SAMPLED_MOMENTS = 24  # the panel sizes are chosen by measuring about this many recorded moments
TREE_FRAME = 48, 100  # the width and the height that the tree's panel adds around the tree
VERDICT_TONES = {Verdict.RIGHT: "green", Verdict.WRONG: "red"}


class ProgramStage(Stage):
    """All the panels that replay a program. Creating them is slow, so do it in the background.

    The sizes of the panels are chosen for the whole recording, so the panels rarely move.
    """

    playback: ProgramPlayback
    picture_size = 1280, 720

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.recording, outline = analysis, analysis.run.recording, analysis.outline
        self.title = make_printable(analysis.run.title or analysis.source.name)
        self._diagram = CallDiagram(
            outline, outline.children, analysis.search and analysis.search.function
        )
        self.listing_of = cache(self._make_listing)
        moments = range(self.recording.first, len(self.recording))
        moments = moments[:: max(1, len(moments) // SAMPLED_MOMENTS)]
        self._samples = [self._make_data_panel(self.recording.call_at(m), m) for m in moments]
        depths = (len(outline.list_stack(moment)) for moment in moments)
        self._deepest = max([self._diagram.rows, *depths])
        last, memory = analysis.run.last_variables, analysis.run.last_values.memory(0)
        self._last_data = DataPanel(
            Figures(NodeLinks(analysis.run.last_values), last, memory, memory),
            shows_grids=not analysis.search or self.recording.cut_short,
        )
        if analysis.run.error and outline.parents:
            # A failed run has no final values, so show the values of its last top-level call.
            call = outline.children[None][-1]
            self._last_data = self._make_data_panel(call, min(call.ended, len(self.recording) - 1))
        self._printed_height = printed.measure_height(
            "".join(self.recording.printed.values),
            is_alone=not (analysis.search or any(panel.shown for panel in self._samples)),
        )
        self.chosen: Finding | None = None  # the bug to show, if one moment has several bugs
        self.shows_code, self.shows_fix = True, False
        self._reset()

    def _reset(self) -> None:
        """Create `playback` and the widgets. A copy made by `make_twin` must not share them."""
        self.playback, self._shown = ProgramPlayback(self.analysis, Pace()), None
        self.tree = TreeWidget(self._go_to)
        self.tree.diagram = self._diagram
        self._stack: stack.StackPanel | None = None
        self._data: DataPanel | None = None
        self._data_call: Call | None = None  # the call whose variables are in `_data`
        self._chosen_call: Call | None = None
        self._lookup_panel = LookupPanel()
        self._printed, self._has_drawn_tree = "", False

    def make_twin(self) -> Self:
        twin = copy.copy(self)
        twin._reset()
        return twin

    def _make_listing(self, source: Source) -> Listing:
        names = frozenset(call.function.name for call in self.analysis.outline.parents)
        return Listing.from_text(source.name, source.text, 1, names)

    def _make_data_panel(self, call: Call, moment: int) -> DataPanel:
        allow_pause()
        search = self.analysis.search
        figures = Figures.from_call(self.recording, self.analysis.outline.links, call, moment)
        board = search.variable.value(self.recording, call, moment) if search else None
        return DataPanel(
            figures, board, in_the_table=self.analysis.outline.lookups.objects.get(call)
        )

    def _go_to(self, node: CallNode) -> None:
        """Go to the start of the call that `node` shows. If already there, go to the call's end."""
        if (call := node.value) is not None:
            is_there = self.playback.moment == call.began
            self.playback.seek(self.playback.index_of(call.ended if is_there else call.began))

    @property
    def stack_calls(self) -> list[Call]:
        return self._stack.calls if self._stack else []

    @property
    def call_shown(self) -> Call | None:
        """The call whose variables are shown. It is the running call, unless the user chose one."""
        calls = self.stack_calls
        return self._chosen_call if self._chosen_call in calls else next(reversed(calls), None)

    def choose_call(self, call: Call) -> None:
        self._chosen_call = None if call is self.stack_calls[-1] else call
        self.show(0)

    @property
    def ticks(self) -> Mapping[int, str]:
        return {self.playback.index_of(finding.moment): "red" for finding in self.analysis.findings}

    @property
    def moving(self) -> bool:
        return self._has_drawn_tree and self.tree.moving

    @property
    def finding(self) -> Finding | None:
        """The bug that the text panel explains now, or None.

        At the end of the replay this is None, unless the student has chosen a bug to see.
        """
        here = self.playback.list_current_findings()
        if self.chosen in here:
            return self.chosen
        return here[0] if here and not self.playback.at_end else None

    def show(self, seconds: float) -> None:
        moment = self.tree.moment = self.playback.moment
        self.shows_fix = self.shows_fix and self.finding is not None
        self._printed = self.recording.printed_between(-1, moment)
        self._stack, self._data, self._data_call = None, self._last_data, None
        if not self.playback.at_end and moment < len(self.recording):
            self._stack = stack.StackPanel(self.analysis.outline, moment, self._deepest)
            self._chosen_call = self._chosen_call if self._chosen_call in self.stack_calls else None
            # If the running call has no data to draw, try its caller, and then that call's caller.
            for call in [self._chosen_call] if self._chosen_call else self.stack_calls[:-4:-1]:
                self._data, self._data_call = self._make_data_panel(call, moment), call
                if self._data.shown:
                    break

    def _make_card(self, buttons: tuple[Widget, ...]) -> Card | FindingCard:
        analysis = self.analysis
        if finding := self.finding:
            return FindingCard(finding, analysis.findings, self.shows_fix, buttons)
        if self.playback.at_end:
            tone = "red" if analysis.findings else VERDICT_TONES.get(analysis.verdict, "cyan")
            return Card("Finished", tone, narrate_the_end(analysis), buttons)
        return Card("", "", narrate(analysis, self.playback.moment))

    def _measure_needs(self, canvas: Canvas, card: Card | FindingCard) -> Needs:
        search, diagram, data = self.analysis.search, self._diagram, self._data
        panels = [data, *(self._samples if self._stack else ())] if data and data.shown else []
        tree = (
            diagram.columns * diagram.narrowest_column + TREE_FRAME[0],
            diagram.rows * TREE_ROW_HEIGHT + TREE_FRAME[1],
        )

        def measure_data(width: float) -> Point:
            widths, heights = zip(*(panel.measure(width) for panel in panels), strict=True)
            return max(widths), max(heights)

        is_narrating = not (self.finding or self.playback.at_end)
        has_board = search and (self._stack or not self.recording.cut_short)
        listing = self.listing_of(self.analysis.source)
        rows = self.analysis.outline.lookups.most_rows
        return Needs(
            code=partial(size_wanted, canvas, listing) if self.shows_code else None,
            card=(lambda _: NARRATION_HEIGHT) if is_narrating else partial(card.height_in, canvas),
            stack=stack.measure_height(self._deepest) if self._stack else 0,
            tree=tree if self.analysis.outline.parents else None,
            data=measure_data if panels else None,
            board=search.size[0] / search.size[1] if search and has_board else 0,
            printed=self._printed_height if self._printed else 0,
            lookup=height_of_table(rows) if rows and self._stack else 0,
        )

    def draw(self, canvas: Canvas, form: Form, room: Box, buttons: tuple[Widget, ...] = ()) -> None:
        card, search = self._make_card(buttons), self.analysis.search
        places = lay_out(room, needs := self._measure_needs(canvas, card))
        card.draw(canvas, form, places["card"])
        if "code" in places:
            self._draw_code(canvas, places["code"])
        if "stack" in places and self._stack and (call := self.call_shown):
            self._stack.draw(canvas, form, places["stack"], call, self.choose_call)
        if "lookup" in places and (call := self.call_shown):
            self._draw_lookup(canvas, places["lookup"], call)
        if "tree" in places:
            self.draw_tree(canvas, form, places["tree"])
        if "board" in places and search:
            board = draw_panel(
                canvas, places["board"], "Board", make_printable(str(search.variable))
            )
            draw_board(canvas, board, search, self.playback.moment)
        if "data" in places and self._data and needs.data:
            box = places["data"]
            self._data.draw(canvas, box, self._choose_data_title(), needs.data(box.w))
        if "printed" in places:
            printed.draw_printed(canvas, places["printed"], self._printed)

    def _draw_lookup(self, canvas: Canvas, box: Box, shown: Call) -> None:
        lookups, moment = self.analysis.outline.lookups, self.playback.moment
        if call := lookups.call_in_sight(shown, moment):
            table, lit = lookups.table(call, moment), lookups.find_highlight(call, moment)
            if finding := self.finding:
                table = table._replace(flagged=find_names_at_fault(table, finding))
            self._lookup_panel.draw(canvas, box, table, lit)

    def _choose_data_title(self) -> str:
        if self._data_call is None:
            return "At the end"
        if self._data_call is self.stack_calls[-1]:
            return "Data"
        return "Data of the chosen call" if self._chosen_call else "Data of its caller"

    def _draw_code(self, canvas: Canvas, box: Box) -> None:
        recording, outline, call = self.recording, self.analysis.outline, self.call_shown
        source, first, line, waiting = self.analysis.source, 1, 0, set()
        if call:
            start = outline.find_line_start(call, self.playback.moment)
            source, first, running = call.function.source, call.function.line, self.stack_calls[-1]
            line = first if start is None else recording.lines[start]
            chain = pairwise([running, *recording.ancestors(running)])
            waiting = {c.from_line for c, caller in chain if caller.function.source == source}
        elif outermost := next(iter(outline.parents), None):
            source, first = outermost.function.source, outermost.function.line
        if finding := self.finding:
            source, line = finding.source, finding.line
            is_about_a_class = finding.kind in (Bug.MISSING_PARENT, Bug.WRONG_PARENT)
            first = line if is_about_a_class else source.start_of_function(line)
        flagged = [each.line for each in self.analysis.findings if each.source == source]
        listing = self.listing_of(source)
        draw_code(canvas, box, listing, (first, line or first), [line], waiting, flagged)

    def tree_size(self) -> Point:
        return self._diagram.size_with_labels

    def tree_steps(self) -> Sequence[int]:
        return sorted({*self.playback.call_indexes, self.playback.timeline.length})

    def draw_tree(self, canvas: Canvas, form: Form, room: Box) -> None:
        outline = self.analysis.outline
        is_whole = self.analysis.is_recorded and not self.recording.cut_short
        calls = count(len(outline.parents), "call")
        kicker = f"All {calls}" if is_whole else f"The first {calls}"
        room = draw_panel(canvas, room, kicker if len(outline.parents) > 1 else calls)
        legend = [("red", "failed"), ("green", "succeeded")] if self._diagram.has_outcomes else []
        if outline.repeats and not legend:
            legend = [("violet", f"{count(len(outline.repeats), 'call')} computed before")]
        self.tree.show_in(canvas, form, room, legend)
        self._has_drawn_tree = True
