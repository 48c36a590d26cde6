"""A student's own program, played as a film."""

import os
import stat
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from textwrap import shorten

from game.engine.model.marks import page
from game.engine.model.words import printable, sentence
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.geometry import Box
from game.engine.ui.jobs import on_a_thread
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.playback.ui.film_scene import STEP_OUT, FilmScene
from game.watcher.model.analysis import Analysis
from game.watcher.model.finding import Finding
from game.watcher.model.results import Verdict
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import Source
from game.watcher.model.targets import PackedCall
from game.watcher.process.request import Request
from game.watcher.ui.asking import AskingScene
from game.watcher.ui.input_dialog import InputDialog
from game.watcher.ui.stage import ProgramStage
from game.watcher.watching import analyse
from solvers.pauses import allow_pause

NEXT_FINDING = Action("NEXT_FINDING", "b")
SHOW_FIX = Action("SHOW_FIX", "h")
WATCH_CASE = Action("WATCH_CASE", "w")
RUN_AGAIN = Action("RUN_AGAIN", "r")
NEXT_UNDO = Action("NEXT_UNDO", "n", repeats=True)
CODE = Action("CODE", "c")
ASK = Action("ASK", "a")
CALLER = Action("CALLER", "v", repeats=True)
RUNNING = page("Running it…")


class WatchScene(FilmScene[ProgramStage]):
    help = "watcher/watch"

    def __init__(self, app: App, request: Request, *, reads_stdin: bool = False) -> None:
        super().__init__(app)
        self._reads_stdin = reads_stdin and _is_redirected()
        self._asking: AskingScene | None = None
        self._run(request)

    def _run(self, request: Request, then: Callable[[], object] = lambda: None) -> None:
        self.request, self.failure = request, ""
        self._saved_at, self._was_saved = self._time_of_saving(), False
        self.stage = ProgramStage(Analysis.of(Source(request.file, ""), ProgramRun()))
        self._has_an_analysis = False
        self.jobs.start("run", self._analyse, lambda _: then())

    def _analyse(self) -> None:
        """Long work. The film plays as soon as its start is recorded."""
        try:
            analysis = analyse(self.request, self._ask, self._show)
        except ValueError as error:
            self.failure = _reason_of(error)
            return
        self._show(analysis)
        print(analysis.crash, end="", file=sys.stderr)
        if analysis.findings:
            self.app.notify("Something is wrong. B shows it.")

    def _show(self, analysis: Analysis) -> None:
        """Long work. A longer recording of the same call goes on from the same step."""
        if analysis is self.stage.analysis:
            return
        stage, old = ProgramStage(analysis), self.stage
        stage.shows_code = old.shows_code
        if self._has_an_analysis and analysis.run.title == old.analysis.run.title:
            stage.playback.take_over_from(old.playback)
        elif self._has_an_analysis and analysis.run.title:
            self.app.notify(f"Now watching {stage.title[:40]}")
        self.stage, self._has_an_analysis = stage, True
        stage.catch_up()

    def _ask(self, prompt: str) -> str:
        """The job that runs the program waits here."""
        if self._reads_stdin and (line := on_a_thread(sys.stdin.readline)):
            return line
        lines: list[str] = []
        self.app.scenes.push(InputDialog(self.app, printable(prompt), lines.append))
        while not lines:
            allow_pause()
        return lines[0]

    def _time_of_saving(self) -> float:
        try:
            return Path(self.request.file).stat().st_mtime
        except OSError:
            return 0

    @property
    def is_waiting(self) -> bool:
        """The start of a film plays meanwhile, but the rest of it is wanted soon."""
        return "run" in self.jobs and not (
            self._has_an_analysis and self.stage.analysis.is_recorded
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self._was_saved and self._time_of_saving() != self._saved_at:
            self._was_saved = True
            self.app.notify("The file was saved. R runs it again.")

    def heading(self) -> tuple[str, str]:
        name = printable(Path(self.request.file).name) or "Your function"
        return name[:40], shorten(printable(self.stage.analysis.run.title), 80, placeholder=" …")

    def menu(self) -> list[MenuItem]:
        stage, playback = self.stage, self.stage.playback
        undo, can_go_on = playback.next_undo(), not playback.at_end
        forwards = partial(self.seek, playback.next_call_step()) if can_go_on else None
        back = partial(self.seek, playback.previous_call_step()) if playback.index else None
        code = partial(setattr, stage, "shows_code", not stage.shows_code)
        has_caller = len(stage.stack_calls) > 1
        can_ask = stage.analysis.is_recorded and bool(stage.analysis.outline.parents)
        return [
            MenuItem("Find the bug by asking", ASK, self._ask_about_calls if can_ask else None),
            MenuItem("Run it again", RUN_AGAIN, lambda: self._run(self.request.afresh())),
            MenuItem("Hide the code" if stage.shows_code else "Show the code", CODE, code),
            MenuItem("Next call or return", actions.DOWN, forwards),
            MenuItem("The one before", actions.UP, back),
            MenuItem(
                "Variables of its caller", CALLER, self._choose_caller if has_caller else None
            ),
            MenuItem("Next undo", NEXT_UNDO, None if undo is None else partial(self.seek, undo)),
            *super().menu(),
        ]

    def commands(self) -> Commands:
        stage, playback, finding = self.stage, self.stage.playback, self.stage.finding
        again = finding and self._request_for_the_case_of(finding)
        fix = partial(setattr, stage, "shows_fix", not stage.shows_fix)
        return {
            **super().commands(),
            STEP_OUT: None if playback.at_end else lambda: self.seek(playback.end_of_this_call()),
            NEXT_FINDING: self._next_finding if stage.analysis.findings else None,
            SHOW_FIX: fix if finding and finding.fix else None,
            WATCH_CASE: partial(self._run, again) if again else None,
        }

    def _request_for_the_case_of(self, finding: Finding) -> Request | None:
        """The request that films the failing case, unless that is being watched already."""
        case, target = finding.case, self.request.target
        is_renamed = isinstance(target, PackedCall) and target.name != target.as_part
        if case is None or case.title == self.stage.analysis.run.title or is_renamed:
            return None
        return self.request._replace(target=case)

    def _ask_about_calls(self) -> None:
        """If a finding is on the card and this run does not show it, its case is filmed first."""
        finding = self.stage.finding
        if finding and finding.moment is None and (again := self._request_for_the_case_of(finding)):
            self._run(again, then=self._open_questions)
        else:
            self._open_questions()

    def _open_questions(self) -> None:
        stage = self.stage
        if stage.analysis.outline.parents:
            stage.playback.step(0)
            if not (self._asking and self._asking.analysis is stage.analysis):
                self._asking = AskingScene(self.app, stage.analysis, stage.listing_of, self._go_to)
            self.app.scenes.push(self._asking)

    def _go_to(self, moment: int) -> None:
        self.seek(self.stage.playback.index_of(moment))

    def _choose_caller(self) -> None:
        """After the outermost call comes the running one again."""
        calls, shown = self.stage.stack_calls, self.stage.call_shown
        self.stage.choose_call(calls[calls.index(shown) - 1] if shown else calls[-1])

    def _next_finding(self) -> None:
        stage, findings = self.stage, self.stage.analysis.findings
        following = findings.index(stage.finding) + 1 if stage.finding else 0
        stage.chosen, stage.shows_fix = findings[following % len(findings)], False
        self.seek(stage.playback.index_of(stage.chosen.moment))

    def bar_buttons(self) -> list[Button]:
        findings = len(self.stage.analysis.findings)
        label = "Next finding" if findings > 1 else "Show the bug"
        first = (
            self.button(label, NEXT_FINDING, "red")
            if findings
            else self.button("Next call", actions.DOWN)
        )
        return [first, self.button("Step out", STEP_OUT)]

    def card_buttons(self) -> tuple[Widget, ...]:
        """Questions are offered unless the tests pass, or just one line has a fix."""
        stage, finding = self.stage, self.stage.finding
        is_located = finding is not None and bool(finding.fix) and not finding.rivals
        is_settled = is_located or stage.analysis.verdict is Verdict.RIGHT
        offers = (
            []
            if is_settled
            else [
                self.button(
                    "Find it by asking" if stage.analysis.findings else "Wrong answer?", ASK
                )
            ]
        )
        if finding:
            fix = self.button("Hide the fix" if stage.shows_fix else "Show me a fix", SHOW_FIX)
            offers += fix, self.button("Watch a failing case", WATCH_CASE)
        else:
            offers.append(self.button("Run it again", RUN_AGAIN))
        return tuple(offer for offer in offers if offer.enabled)

    def draw(self, canvas: Canvas) -> None:
        if self._has_an_analysis and not self.failure:
            super().draw(canvas)
            return
        room = self.draw_header(canvas, *self.heading())
        if self.failure:
            card = _failure_card(self.failure, self.button("Run it again", RUN_AGAIN, "cyan"))
            card.draw(canvas, self.form, Box.around(room.centre, 640, 230))
        elif self.app.scenes.top is self:  # it would stick out from behind a dialog
            card = Card("Your program", "cyan", RUNNING)
            card.draw(canvas, self.form, Box.around(room.centre, 640, 100))


class RefusalScene(Scene):
    """Says why a function that was handed to us cannot be run."""

    help = "watcher/refusal"

    def __init__(self, app: App, error: ValueError) -> None:
        super().__init__(app)
        self._card = _failure_card(_reason_of(error))

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_header(canvas, "Your function", "")
        self._card.draw(canvas, self.form, Box.around(room.centre, 640, 170))


def _reason_of(error: ValueError) -> str:
    return sentence(printable(str(error)))


def _failure_card(reason: str, *buttons: Button) -> Card:
    return Card("Your program", "red", page("It cannot be run.", reason), buttons)


def _is_redirected() -> bool:
    """Whether our own standard input is a file or a pipe."""
    try:
        mode = os.fstat(sys.stdin.fileno()).st_mode
    except (AttributeError, OSError, ValueError):
        return False
    return stat.S_ISREG(mode) or stat.S_ISFIFO(mode)
