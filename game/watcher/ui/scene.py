"""The screen that replays a student's own program, line by line."""

import os
import stat
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from textwrap import shorten

from game.engine.model.marks import page
from game.engine.model.words import make_printable, make_sentence
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.geometry import Box
from game.engine.ui.jobs import on_a_thread
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.fields import TextField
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
    """The screen that runs a student's program, replays it line by line, and shows its bugs."""

    help = "watcher/watch"

    def __init__(self, app: App, request: Request, *, reads_stdin: bool = False) -> None:
        super().__init__(app)
        self._reads_stdin = reads_stdin and _is_stdin_redirected()
        self._asking: AskingScene | None = None
        self._run(request)

    def _run(self, request: Request, then: Callable[[], object] = lambda: None) -> None:
        self.request, self.failure = request, ""
        self._saved_at, self._was_saved = self._read_save_time(), False
        self.stage = ProgramStage(Analysis.of(Source(request.file, ""), ProgramRun()))
        self._has_an_analysis = False
        self.jobs.start("run", self._analyse, lambda _: then())

    def _analyse(self) -> None:
        """Run and analyse the program in the background. The replay starts before this ends."""
        try:
            analysis = analyse(self.request, self._read_input, self._show)
        except ValueError as error:
            self.failure = _describe_error(error)
            return
        self._show(analysis)
        print(analysis.crash, end="", file=sys.stderr)
        if analysis.findings:
            self.app.notify("Something is wrong. B shows it.")

    def _show(self, analysis: Analysis) -> None:
        """Start to replay the run in `analysis`. This is slow, so call it in the background.

        If `analysis` is a longer recording of the run on screen, stay at the same step.
        """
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

    def _read_input(self, prompt: str) -> str:
        """Return a line of text for the program's `input()`. Wait until the user has typed it."""
        if self._reads_stdin and (line := on_a_thread(sys.stdin.readline)):
            return line
        lines: list[str] = []
        self.app.scenes.push(InputDialog(self.app, make_printable(prompt), lines.append))
        while not lines:
            allow_pause()
        return lines[0]

    def _read_save_time(self) -> float:
        try:
            return Path(self.request.file).stat().st_mtime
        except OSError:
            return 0

    @property
    def is_waiting(self) -> bool:
        """Whether the program is still being recorded. The replay may already have started."""
        return "run" in self.jobs and not (
            self._has_an_analysis and self.stage.analysis.is_recorded
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self._was_saved and self._read_save_time() != self._saved_at:
            self._was_saved = True
            self.app.notify("The file was saved. R runs it again.")

    def heading(self) -> tuple[str, str]:
        name = make_printable(Path(self.request.file).name) or "Your function"
        return name[:40], shorten(
            make_printable(self.stage.analysis.run.title), 80, placeholder=" …"
        )

    def list_menu_items(self) -> list[MenuItem]:
        stage, playback = self.stage, self.stage.playback
        undo, can_go_on = playback.next_undo(), not playback.at_end
        forwards = partial(self.seek, playback.find_next_call()) if can_go_on else None
        back = partial(self.seek, playback.find_previous_call()) if playback.index else None
        code = partial(setattr, stage, "shows_code", not stage.shows_code)
        show_caller = self._choose_caller if len(stage.stack_calls) > 1 else None
        can_ask = stage.analysis.is_recorded and bool(stage.analysis.outline.parents)
        return [
            MenuItem("Find the bug by asking", ASK, self._ask_about_calls if can_ask else None),
            MenuItem("Run it again", RUN_AGAIN, lambda: self._run(self.request.reload_from_file())),
            MenuItem("Hide the code" if stage.shows_code else "Show the code", CODE, code),
            MenuItem("Next call or return", actions.DOWN, forwards),
            MenuItem("Previous call or return", actions.UP, back),
            MenuItem("Variables of its caller", CALLER, show_caller),
            MenuItem("Next undo", NEXT_UNDO, None if undo is None else partial(self.seek, undo)),
            *super().list_menu_items(),
        ]

    def commands(self) -> Commands:
        stage, playback, finding = self.stage, self.stage.playback, self.stage.finding
        case_request = finding and self._make_case_request(finding)
        fix = partial(setattr, stage, "shows_fix", not stage.shows_fix)
        return {
            **super().commands(),
            STEP_OUT: None if playback.at_end else lambda: self.seek(playback.find_end_of_call()),
            NEXT_FINDING: self._show_next_finding if stage.analysis.findings else None,
            SHOW_FIX: fix if finding and finding.fix else None,
            WATCH_CASE: partial(self._run, case_request) if case_request else None,
        }

    def _make_case_request(self, finding: Finding) -> Request | None:
        """Return a request to watch the test or call that fails because of the bug `finding`.

        Return None if there is no such test or call that can be run, or if it is already on screen.
        """
        case, target = finding.case, self.request.target
        is_renamed = isinstance(target, PackedCall) and target.name != target.as_part
        if case is None or case.title == self.stage.analysis.run.title or is_renamed:
            return None
        return self.request._replace(target=case)

    def _ask_about_calls(self) -> None:
        """Open the screen that finds a bug by asking the student questions (`AskingScene`).

        If the bug does not appear in this run, first run the test or call that fails.
        """
        finding = self.stage.finding
        if finding and finding.moment is None and (request := self._make_case_request(finding)):
            self._run(request, then=self._open_questions)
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
        """Show the next caller's variables. After the outermost call, show the running call."""
        calls, shown = self.stage.stack_calls, self.stage.call_shown
        self.stage.choose_call(calls[calls.index(shown) - 1] if shown else calls[-1])

    def _show_next_finding(self) -> None:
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
        """Return the buttons of the text panel (`Card`).

        The button that opens `AskingScene` is hidden if the tests pass or the bug's line is known.
        """
        stage, finding = self.stage, self.stage.finding
        is_located = finding is not None and bool(finding.fix) and not finding.rivals
        is_settled = is_located or stage.analysis.verdict is Verdict.RIGHT
        label = "Find it by asking" if stage.analysis.findings else "Wrong answer?"
        buttons = [] if is_settled else [self.button(label, ASK)]
        if finding:
            fix = self.button("Hide the fix" if stage.shows_fix else "Show me a fix", SHOW_FIX)
            buttons += fix, self.button("Watch a failing case", WATCH_CASE)
        else:
            buttons.append(self.button("Run it again", RUN_AGAIN))
        return tuple(button for button in buttons if button.enabled)

    def draw(self, canvas: Canvas) -> None:
        if self._has_an_analysis and not self.failure:
            super().draw(canvas)
            return
        room = self.draw_header(canvas, *self.heading())
        if self.failure:
            card = _make_failure_card(self.failure, self.button("Run it again", RUN_AGAIN, "cyan"))
            card.draw(canvas, self.form, Box.around(room.centre, 640, 230))
        elif self.app.scenes.top is self:  # draw this panel only if no dialog would half cover it
            card = Card("Your program", "cyan", RUNNING)
            card.draw(canvas, self.form, Box.around(room.centre, 640, 100))


class InputDialog(Dialog):
    """A dialog that asks for one line of text when the program calls `input()`."""

    title = "Your program asks"

    def __init__(self, app: App, prompt: str, on_line: Callable[[str], object]) -> None:
        super().__init__(app)
        self._prompt, self._on_line, self.field = prompt, on_line, TextField("line")
        self.form.focus = self.field.name

    def commands(self) -> Commands:
        return {
            actions.CONFIRM: self.close_then(lambda: self._on_line(f"{self.field.value}\n")),
            actions.BACK: self.close_then(lambda: self._on_line("")),
        }

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        room = self.note(canvas, room, self._prompt or "It is waiting for a line of input.", "ink")
        room = self.row(canvas, room, "", self.field)
        done = self.button("Send", actions.CONFIRM, "cyan")
        return self.row(canvas, room, "", self.button("No more input", actions.BACK), done)


class RefusalScene(Scene):
    """A screen that says why a function that was passed to `watch` cannot be run."""

    help = "watcher/refusal"

    def __init__(self, app: App, error: ValueError) -> None:
        super().__init__(app)
        self._card = _make_failure_card(_describe_error(error))

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_header(canvas, "Your function", "")
        self._card.draw(canvas, self.form, Box.around(room.centre, 640, 170))


def _describe_error(error: ValueError) -> str:
    return make_sentence(make_printable(str(error)))


def _make_failure_card(reason: str, *buttons: Button) -> Card:
    return Card("Your program", "red", page("It cannot be run.", reason), buttons)


def _is_stdin_redirected() -> bool:
    """Return whether the app's standard input comes from a file or a pipe."""
    try:
        mode = os.fstat(sys.stdin.fileno()).st_mode
    except (AttributeError, OSError, ValueError):
        return False
    return stat.S_ISREG(mode) or stat.S_ISFIFO(mode)
