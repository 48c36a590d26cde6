"""The screen that finds a bug by asking the student whether each function call is right."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.engine.model.marks import Page, page
from game.engine.model.words import count, make_printable
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Press
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import PANEL_GAP
from game.engine.ui.widgets.card import Card, draw_panel
from game.playback.model.source import Listing
from game.playback.ui.code import draw_code, size_wanted
from game.playback.ui.tree import TreeWidget
from game.watcher.model.analysis import Analysis
from game.watcher.model.asking.diagram import SuspectDiagram
from game.watcher.model.asking.lines_run import list_lines_run
from game.watcher.model.asking.search import BugSearch, Judgement
from game.watcher.model.asking.wording import write_cause, write_question
from game.watcher.model.figures import Depiction, Figures
from game.watcher.model.recording import Call
from game.watcher.model.run import RESULT
from game.watcher.model.source import Source
from game.watcher.ui.data import DataPanel
from game.watcher.ui.lines_panel import LinesPanel

ANSWERS = {
    Judgement.RIGHT: Action("YES", "y"),
    Judgement.WRONG: Action("NO", "n"),
    Judgement.NOT_SURE: Action("NOT_SURE", "s"),
    Judgement.NOT_ALLOWED: Action("NOT_ALLOWED", "x"),
}
GO_BACK, WATCH_CALL = Action("GO_BACK", "u"), Action("WATCH_CALL", "w")
LEGEND = ("red", "wrong"), ("green", "right"), ("yellow", "this question"), ("grid", "not known")
MAX_BLAMED_CALLS, MIN_CODE_HEIGHT = 4, 130


class AskingPicture(NamedTuple):
    """Everything that the screen shows for one question, or for the final result."""

    kicker: str  # a small heading above the text, such as "Question 2 · 5 calls left"
    page: Page
    call: Call | None  # the function call to ask about. In the final result, the one with the bug
    judgements: tuple[Judgement, ...] = ()  # the answers that the student can give
    data: tuple[tuple[str, DataPanel], ...] = ()  # the data panels, each with its title
    lines: LinesPanel | None = None
    lit: tuple[int, ...] = ()  # the numbers of the highlighted lines of code


class AskingScene(Scene):
    """The screen that asks whether calls are right, until it finds the call with the bug.

    If the student chooses to watch a call, the screen closes. It then calls `watch` with the
    number of the recorded step at which that call began.
    """

    help = "watcher/asking"

    def __init__(
        self,
        app: App,
        analysis: Analysis,
        listing_of: Callable[[Source], Listing],
        watch: Callable[[int], object],
    ) -> None:
        super().__init__(app)
        self.analysis, self._listing_of, self._watch = analysis, listing_of, watch
        self.tree = TreeWidget[Call | None](lambda node: self._go_and_watch(node.value))
        self.search: BugSearch | None = None
        self.picture = AskingPicture("Reading the calls", page("One moment…"), None)

    def on_top(self) -> None:
        """Show the current question when this screen opens. Earlier answers are kept."""
        self._change(lambda search: search.update())

    def _change(self, change: Callable[[BugSearch], object]) -> None:
        """In the background, apply `change` to the search for the bug, and then show the result."""

        def change_and_show() -> None:
            search = self.search or BugSearch(self.analysis)
            change(search)
            self._show(search)

        self.jobs.start("think", change_and_show)

    def _show(self, search: BugSearch) -> None:
        """Show the next question. If there are no more questions, show the cause of the bug.

        This is slow, so call it in the background.
        """
        asked = search.standing.asked
        if asked:
            picture = self._make_question_picture(search, asked)
        else:
            picture = self._make_cause_picture(search)
        diagram = SuspectDiagram(search)
        self.search, self.picture, self.tree.diagram = search, picture, diagram
        self.tree.moment = asked.began if asked else -1

    def _make_question_picture(self, search: BugSearch, call: Call) -> AskingPicture:
        summary = search.summary(call)
        judgements = [Judgement.RIGHT] if not summary.is_unfinished else []
        judgements += [Judgement.WRONG, Judgement.NOT_SURE]
        judgements += [Judgement.NOT_ALLOWED] if summary.fails else []
        left = summary.left if summary.changes else {}
        made = {} if summary.fails else {RESULT: call.result}
        links = self.analysis.outline.links
        before = DataPanel(Figures(links, summary.given, summary.before, summary.before))
        after = DataPanel(Figures(links, {**made, **left}, summary.after, summary.before))
        panels = [(title, p) for title, p in (("Before", before), ("After", after)) if p.shown]
        figures = (figure for _, panel in panels for figure in panel.shown)
        is_text_enough = not (summary.changes or summary.is_shortened)
        is_wanted = not is_text_enough or any(f.depiction is not Depiction.ROW for f in figures)
        calls_left = count(search.standing.calls_left, "call")
        kicker = f"Question {len(search.answers) + 1} · {calls_left} left"
        data = tuple(panels) if is_wanted else ()
        question = write_question(search, call)
        if data and summary.is_shortened:
            question = question.and_then("The values that do not fit here are drawn.")
        return AskingPicture(kicker, question, call, (*judgements,), data)

    def _make_cause_picture(self, search: BugSearch) -> AskingPicture:
        calls = search.find_blamed_calls()[:MAX_BLAMED_CALLS]
        runs = [
            (self._listing_of(call.function.source), run)
            for call in calls
            for run in list_lines_run(self.analysis, call)
        ]
        lit = tuple(run.number for listing, run in runs if listing is runs[0][0])
        kicker = (
            f"Found after {count(len(search.answers), 'question')}" if search.answers else "Found"
        )
        lines, call = LinesPanel(runs) if runs else None, next(iter(calls), None)
        return AskingPicture(kicker, write_cause(search), call, lines=lines, lit=lit)

    def _go_and_watch(self, call: Call | None) -> None:
        if call:
            self.close()
            self._watch(call.began)

    def _answer(self, judgement: Judgement) -> None:
        self._change(lambda search: search.answer(judgement))

    def commands(self) -> Commands:
        search, picture, commands = self.search, self.picture, super().commands()
        if search and not self.jobs:
            commands |= {ANSWERS[each]: partial(self._answer, each) for each in picture.judgements}
            commands[GO_BACK] = partial(self._change, BugSearch.go_back) if search.answers else None
            commands[WATCH_CALL] = (
                partial(self._go_and_watch, picture.call) if picture.call else None
            )
        if lines := picture.lines:
            for action in (actions.UP, actions.DOWN):
                commands[action] = partial(lines.press, Press(action))
        return commands

    @property
    def is_waiting(self) -> bool:
        return bool(self.jobs)

    @property
    def moving(self) -> bool:
        return super().moving or (self.tree.moving and not self.picture.lines)

    def _make_card(self) -> Card:
        picture, judgements = self.picture, self.picture.judgements
        if self.search is None:
            return Card(picture.kicker, "cyan", picture.page)
        others = self.button("Go back", GO_BACK), self.button("Watch this call", WATCH_CALL)
        if not judgements:
            return Card(picture.kicker, "red", picture.page, others)
        labels = {
            Judgement.RIGHT: "Yes",
            Judgement.WRONG: "No" if Judgement.RIGHT in judgements else "It should return",
            Judgement.NOT_SURE: "Not sure",
            Judgement.NOT_ALLOWED: "It should not be called",
        }
        buttons = [self.button(labels[each], ANSWERS[each]) for each in judgements]
        if Judgement.NOT_ALLOWED in judgements:
            others = others[0], buttons.pop()
            others[1].share = 1.7
        return Card(picture.kicker, "yellow", picture.page, others, None, tuple(buttons))

    def draw(self, canvas: Canvas) -> None:
        analysis, picture, card = self.analysis, self.picture, self._make_card()
        details = make_printable(analysis.run.title or analysis.source.name)[:60]
        room = self.draw_header(canvas, "Find the bug by asking", details)
        left, right = room.cut_left(room.w * 0.44, PANEL_GAP)
        words, code = left.cut_top(min(left.h, card.height_in(canvas, left.w) + 16), PANEL_GAP)
        card.draw(canvas, self.form, words)
        if picture.call and code.h >= MIN_CODE_HEIGHT:
            function = picture.call.function
            listing = self._listing_of(function.source)
            code = code._replace(h=min(code.h, size_wanted(canvas, listing, code.w)[1]))
            draw_code(canvas, code, listing, (function.line, function.line), picture.lit)
        if picture.lines:
            room = draw_panel(canvas, right, "The lines that it ran", "each line, then its values")
            self.form.show(canvas, picture.lines, room, last=True)
        elif self.search:
            right = self._draw_data(canvas, right)
            self.tree.show_in(canvas, self.form, draw_panel(canvas, right, "The calls"), LEGEND)

    def _draw_data(self, canvas: Canvas, room: Box) -> Box:
        """Draw the data panels at the bottom of `room`, and return the space above them."""
        if not (panels := self.picture.data):
            return room
        has_rows = any(f.depiction is Depiction.ROW for _, panel in panels for f in panel.shown)
        has_grids = any(f.depiction is Depiction.GRID for _, panel in panels for f in panel.shown)
        # A list drawn as a row of cells needs the whole width, so put one panel above the other.
        across = 1 if has_rows and not has_grids else len(panels)
        sizes = [panel.measure(room.columns(across, PANEL_GAP)[0].w) for _, panel in panels]
        max_size, down = (max(x for x, _ in sizes), max(y for _, y in sizes)), len(panels) // across
        height = min((max_size[1] + PANEL_GAP) * down, room.h * 0.64)
        area, room = room.cut_bottom(height, PANEL_GAP)
        boxes = (
            box for row in area.rows(down, PANEL_GAP) for box in row.columns(across, PANEL_GAP)
        )
        for (title, panel), box in zip(panels, boxes, strict=True):
            panel.draw(canvas, box, title, max_size)
        return room
