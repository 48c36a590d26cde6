"""A student's own function in the film screen, with its findings and its printing."""

from bisect import bisect_right
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.engine.model.words import Remark, printable, sentence
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BUTTON_HEIGHT, SMALL
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import Card
from game.playback.model.playback import Playback
from game.playback.ui.grid import GridView
from game.playback.ui.panels import draw_log
from game.playback.ui.panes import ROW_HEIGHT, cut_to_fit, draw_code, draw_pane, draw_stack
from game.playback.ui.playback_scene import PlaybackScene
from game.watcher.model.film import Film, Finding
from game.watcher.model.script import Script
from game.watcher.request import Request
from game.watcher.runner import filmed
from game.watcher.ui.view import view_of

SHOW_BUG = Action("SHOW_BUG", "b")
RUN_AGAIN = Action("RUN_AGAIN", "r")


class WatchScene(PlaybackScene):
    help = "watcher/watch"

    def __init__(self, app: App, request: Request) -> None:
        self.script = Script(Film())
        super().__init__(app, view_of(self.script))
        self.shows_code = True
        self._start(request)

    @property
    def film(self) -> Film:
        return self.script.film

    @property
    def is_running(self) -> bool:
        return "run" in self.jobs

    def _start(self, request: Request) -> None:
        self.request, self._seconds = request, 0.0
        self._saved_at, self._was_saved = self._modified(), False
        self._show(Film(title=self.film.title or request.call))
        self.jobs.start("run", lambda: filmed(request), self._show)

    def _show(self, film: Film) -> None:
        self.script = Script(film)
        self._finding: Finding | None = None  # the one that was last gone to
        self.play(self.script.recording())
        self.app.redraw()

    def _modified(self) -> float:
        try:
            return Path(self.request.file).stat().st_mtime if self.request.file else 0
        except OSError:  # some editors take the file away while they save
            return 0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._seconds += seconds
        if not self._was_saved and self._modified() not in (0, self._saved_at):
            self._was_saved = True
            self.app.notify(f"{Path(self.request.file).name} was saved. R runs it again.")

    def on_end(self) -> None:
        if self.film.is_right is not None:
            self.app.audio.play("win" if self.film.is_right else "wrong")

    def commands(self) -> Commands:
        return {
            **super().commands(),
            SHOW_BUG: self._go_to_finding if self.film.findings else None,
            RUN_AGAIN: self._run_again if self.request.file else None,
        }

    def _run_again(self) -> None:
        self._start(self.request.afresh())

    def _next_finding(self) -> Finding:
        findings, current = self.film.findings, self._finding_here()
        return findings[(findings.index(current) + 1) % len(findings) if current else 0]

    def _go_to_finding(self) -> None:
        self._finding, self.shows_code = self._next_finding(), True
        self.playback.seek(self._finding.step)

    def _finding_here(self) -> Finding | None:
        index = self.shown.moment.index
        here = [each for each in self.film.findings if each.step == index]
        if self._finding in here:
            return self._finding
        return here[0] if here and not self.shown.at_end else None

    def heading(self) -> tuple[str, str]:
        name = Path(self.request.file).name
        whose = f"{name} · your own function" if name else "your own function"
        return printable(self.film.title or "Your function")[:40], printable(whose)

    def new_view(self) -> GridView:
        return view_of(self.script)

    def caption(self, playback: Playback[Any]) -> Remark:
        return Remark(*map(printable, self.script.caption(playback)))

    def card(self) -> Card:
        film, shown = self.film, self.shown
        if self.is_running:
            waiting = Remark(
                "Running your function.", f"{self._seconds:.0f} s so far. Esc stops it."
            )
            return Card("Running", "cyan", waiting)
        if film.failure:
            return Card(
                "Error", "undo", Remark("It could not be run.", printable(sentence(film.failure)))
            )
        if finding := self._finding_here():
            return Card(f"Finding · line {finding.line}", "yellow", finding.remark)
        if shown.at_end:
            tone = {True: "place", False: "undo", None: "cyan"}[film.is_right]
            return Card("Finished", tone, self.caption(shown))
        if step := shown.step_shown:
            kind = "place" if step.placing else "undo"
            return Card(f"{kind} · line {shown.moment.line}", kind, self.caption(shown))
        return Card("Start", "cyan", self.caption(shown))

    def draw_tools(self, canvas: Canvas, side: Box) -> Box:
        row, side = side.cut_top(BUTTON_HEIGHT, gap=10)
        if self.film.findings:
            finding = self._next_finding()
            label = f"{finding.kind.capitalize()}, line {finding.line}"
            first = self.button(f"Show: {label}" if self.shows_code else label, SHOW_BUG, "yellow")
        else:
            verdict = "Running…" if self.is_running else self.film.verdict.title
            first = Button(printable(verdict), self._see_verdict, name="verdict")
        first.share = 2.2 if self.shows_code else 1.5
        again = self.button("Run again", RUN_AGAIN, "cyan" if self._was_saved else "")
        self.form.show_row(canvas, row, first, again)
        return side

    def _see_verdict(self) -> None:
        self.playback.seek(len(self.film.entries))

    def draw_code(self, canvas: Canvas, box: Box) -> None:
        finding = self._finding_here()
        line = finding.line if finding else 0
        holders = [each for each in self.film.functions if each.text_at(line)]
        if holders:
            draw_code(canvas, box, holders[-1], line, "yellow")
        elif not self.film.entries and self.film.functions:
            draw_code(canvas, box, self.film.functions[0], 0, "yellow")
        else:
            super().draw_code(canvas, box)

    def draw_calls(self, canvas: Canvas, box: Box) -> None:
        if self.film.printed:
            printed, box = box.cut_right(box.w * 0.36)
            self._draw_printed(canvas, printed)
        moment, finding = self.shown.moment, self._finding_here()
        if finding and moment.call and moment.call.began.function.text_at(finding.line):
            moment = replace(moment, line=finding.line)  # as the code shows it
        draw_stack(canvas, box, moment)

    def draw_log(self, canvas: Canvas, box: Box) -> None:
        if self.film.printed and box.h > 160:
            printed, box = box.cut_bottom(box.h / 2)
            self._draw_printed(canvas, printed)
        draw_log(canvas, box, self.shown, self.script.log_line)

    def _draw_printed(self, canvas: Canvas, box: Box) -> None:
        room, index = draw_pane(canvas, box, "PRINTED"), self.shown.moment.index
        end = bisect_right(self.film.printed, index, key=lambda line: line[0])
        for step, text in self.film.printed[max(0, end - int(room.h // ROW_HEIGHT)) : end]:
            row, room = room.cut_top(ROW_HEIGHT, gap=0)
            paint = "ink" if step == index else "dim"
            canvas.text(cut_to_fit(canvas, text, row.w, SMALL), row.mid_left, SMALL, paint)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        finding, view = self._finding_here(), self.view
        if finding and isinstance(view, GridView):
            for row, col in finding.cells:
                box = view.cell_box((row % view.rows, col % view.cols))
                with canvas.clipped(view.camera.box):
                    canvas.rounded(box.inset(box.w * 0.04), "yellow", box.w * 0.1, border=3)
