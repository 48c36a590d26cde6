"""The search player. It runs the real search, and shows it as a film that can be rewound."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from game.engine.model.words import Remark
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.jobs import budget
from game.engine.ui.theme import BODY, SIDE_WIDTH, SMALL
from game.engine.ui.widgets.buttons import Choice
from game.engine.ui.widgets.card import Card
from game.player.model.calls import logged
from game.player.model.playback import STEPS_IN_A_MINUTE, Pace, Playback
from game.player.model.problem import Problem
from game.player.model.recording import Recording
from game.player.model.step_count import StepCount
from game.player.ui.panels import COMPARISON_HEIGHT, draw_comparison, draw_log
from game.player.ui.timeline import Timeline
from game.player.ui.transport import (
    SPEED_WIDTH,
    TO_END,
    TO_START,
    counters,
    draw_speed,
    speed_commands,
    step_seconds,
)
from game.player.ui.view import View
from game.player.ui.view_scene import ViewScene
from solvers.search import Strategy

Answer = TypeVar("Answer")

SEARCH_SECONDS = 0.0025  # of each frame
COMPARED_STEPS = 1_000_000

HEAT = Action("HEAT", "h")
STRATEGY = Action("STRATEGY", "t")
KEEP_RESULT = Action("KEEP_RESULT", "k")
SOLVE_FROM_START = Action("SOLVE_FROM_START", "s")

HEAT_LEGEND = "The stronger the orange, the more undos there."
TRANSPORT = {
    TO_START: "start",
    actions.LEFT: "left",
    actions.SELECT: "play",
    actions.RIGHT: "right",
    TO_END: "end",
}


@dataclass(frozen=True)
class Subject(Generic[Answer]):
    """What a puzzle hands to the player."""

    title: str
    problem: Problem[Any, Answer]
    make_view: Callable[[Any], View]  # given the problem, which may be its `from_the_start`
    keep: Callable[[Answer], None] | None = None


class SearchScene(ViewScene[View]):
    help = "player/search"

    def __init__(self, app: App, subject: Subject[Any], strategy: Strategy | None = None) -> None:
        super().__init__(app, subject.make_view(subject.problem))
        self.subject = subject
        self.pace = Pace()
        self.heat = False
        self._open(subject.problem, strategy)

    def _open(self, problem: Problem[Any, Any], strategy: Strategy | None) -> None:
        self.problem = problem
        self.counts = {each: StepCount(problem.search(each)) for each in Strategy}
        if strategy:
            self._run(strategy)
        elif problem.known_hopeless():
            self._run(Strategy.SMART, "Smart, because it can tell at once.")
        else:
            self._run(Strategy.PLAIN)
            trial = self.counts[Strategy.PLAIN].up_to(STEPS_IN_A_MINUTE)
            self.jobs.start("choose", trial, self._choose)

    def _choose(self, plain_is_quick: bool) -> None:
        if plain_is_quick:
            self.why_this = "Plain, because it ends within a minute here."
        else:
            self._run(Strategy.SMART, "Smart, because Plain would take minutes or more.")

    def _run(self, strategy: Strategy, why: str = "") -> None:
        self.jobs.cancel("choose")
        self.jobs.cancel("compare")
        self.strategy, self.why_this = strategy, why
        if self.pace.automatic:
            self.pace = Pace()
        self.playback = Playback(
            Recording(logged(self.problem.search(strategy)), self.problem.spot_of), self.pace
        )
        self.timeline = Timeline(self.playback)
        self.view = self.subject.make_view(self.problem)
        self._shown: tuple[int, bool, bool] | None = None

    @property
    def _other(self) -> Strategy:
        return Strategy.SMART if self.strategy is Strategy.PLAIN else Strategy.PLAIN

    def commands(self) -> Commands:
        playback = self.playback
        rewindable = playback.moment.index > playback.recording.first
        solved = playback.at_end and playback.recording.answer is not None
        fresh = self.problem.from_the_start() if playback.at_end and not solved else None
        return {
            **super().commands(),
            **speed_commands(self.pace),
            actions.SELECT: playback.toggle,
            actions.LEFT: partial(playback.step, -1) if rewindable else None,
            TO_START: partial(playback.seek, 0) if rewindable else None,
            actions.RIGHT: None if playback.at_end else partial(playback.step, 1),
            TO_END: None if playback.at_end else partial(playback.seek, math.inf),
            STRATEGY: partial(self._run, self._other),
            HEAT: partial(setattr, self, "heat", not self.heat) if self.view.has_heat else None,
            KEEP_RESULT: self._keep if solved and self.subject.keep else None,
            SOLVE_FROM_START: partial(self._open, fresh, None) if fresh else None,
        }

    def _keep(self) -> None:
        assert self.subject.keep
        self.close()
        self.subject.keep(self.playback.recording.answer)

    @property
    def moving(self) -> bool:
        return super().moving or self.playback.busy

    def update(self, seconds: float) -> None:
        if "choose" not in self.jobs:
            self.playback.update(seconds, budget(SEARCH_SECONDS))
            self._show_moment()
        super().update(seconds)

    def _show_moment(self) -> None:
        playback = self.playback
        self.view.show_heat = self.heat
        now = playback.moment.index, playback.at_end, self.heat
        if now == self._shown:
            return
        single = self._shown is not None and abs(now[0] - self._shown[0]) == 1
        arrived = playback.at_end and not (self._shown and self._shown[1])
        self._shown = now
        self.view.show_search(playback, step_seconds(self.pace, playback.playing) if single else 0)
        if arrived:
            self.app.audio.play("wrong" if playback.recording.answer is None else "win")
            self.jobs.start("compare", self.counts[self._other].up_to(COMPARED_STEPS))
        elif single and (self.pace.speed <= 8 or not playback.playing):
            for step in playback.recent(1):
                self.app.audio.play("place" if step.placing else "undo")

    def card(self) -> Card:
        playback, steps = self.playback, self.playback.recent(1)
        if playback.at_end:
            answer = playback.recording.answer
            offers = (
                self.button("Keep it", KEEP_RESULT, "place"),
                self.button("Solve from the start", SOLVE_FROM_START, "yellow"),
            )
            tone = "undo" if answer is None else "place"
            return Card(
                "Finished",
                tone,
                self.problem.verdict(answer),
                tuple(offer for offer in offers if offer.enabled),
            )
        if (
            self.strategy is Strategy.PLAIN
            and playback.moment.index > STEPS_IN_A_MINUTE
            and not playback.recording.finished
        ):
            offer: tuple[Any, ...] = (
                self.button("No end in sight: try Smart", STRATEGY, "yellow"),
            )
        else:
            offer = ()
        if not steps:
            if playback.moment.index:
                return Card(
                    "Rewound",
                    "cyan",
                    Remark("The oldest step kept.", "Earlier ones were let go."),
                    offer,
                )
            return Card(
                "Start", "cyan", Remark("Nothing is placed yet.", "The search begins here.")
            )
        kind = "place" if steps[0].placing else "undo"
        return Card(kind, kind, self.problem.explain(steps[0]), offer)

    def draw(self, canvas: Canvas) -> None:
        bar, room = self.draw_header(canvas, self.subject.title, self.problem.summary()).cut_bottom(
            148, gap=14
        )
        side, board = room.cut_right(SIDE_WIDTH, gap=16)
        self.view.draw(canvas, board)
        self.draw_camera_buttons(canvas)
        self._draw_side(canvas, side)
        self._draw_bar(canvas, bar)

    def _draw_side(self, canvas: Canvas, side: Box) -> None:
        top, side = side.cut_top(44, gap=6)
        if self.view.has_heat:
            heat, top = top.cut_right(96, gap=10)
        labels = {strategy: strategy.title() for strategy in Strategy}
        self.form.show(canvas, Choice("strategy", labels, self.strategy, self._run), top)
        if self.view.has_heat:
            self.form.show(canvas, self.button("Heat", HEAT, "yellow" if self.heat else ""), heat)
        note, side = side.cut_top(22, gap=6)
        usual = (
            "Plain tries every move in turn."
            if self.strategy is Strategy.PLAIN
            else "Smart orders its moves, and prunes."
        )
        canvas.text(
            HEAT_LEGEND if self.heat else self.why_this or usual,
            note.inset(4, 0).mid_left,
            SMALL,
            "dim",
            fit=note.w - 8,
        )
        side = self.card().draw(canvas, self.form, side, least_height=166)
        if self.playback.at_end:
            other = self.counts[self._other]
            unfinished = " and counting" if "compare" in self.jobs else ", stopped unfinished"
            aside = "" if other.run.finished else unfinished
            totals = {
                self.strategy: (self.playback.recording.length, ""),
                self._other: (other.steps, aside),
            }
            box, side = side.cut_top(COMPARISON_HEIGHT)
            draw_comparison(canvas, box, dict(sorted(totals.items())))
        draw_log(canvas, side, self.playback, self.problem)

    def _draw_bar(self, canvas: Canvas, bar: Box) -> None:
        playback = self.playback
        canvas.panel(bar)
        controls, graph = bar.inset(24, 10).cut_bottom(42, gap=12)
        caption, graph = graph.cut_top(16, gap=4)
        dropped = (
            f" · the first {playback.recording.first:,} steps were let go"
            if playback.recording.first
            else ""
        )
        canvas.text(
            f"depth {len(playback.moment.standing):,}{dropped}", caption.mid_left, SMALL, "dim"
        )
        canvas.text(
            "Space pause · ← → step · + − speed · T strategy",
            caption.mid_right,
            SMALL,
            "dim",
            RIGHT,
        )
        buttons, controls = controls.cut_left(252, gap=22)
        running = (playback.playing or playback.racing_to_end) and not playback.at_end
        for (action, icon), box in zip(TRANSPORT.items(), buttons.columns(5, gap=8), strict=True):
            main = action is actions.SELECT
            self.form.show(
                canvas,
                self.icon_button(
                    "pause" if main and running else icon, action, "cyan" if main else ""
                ),
                box,
            )
        speed, controls = controls.cut_left(SPEED_WIDTH, gap=4)
        draw_speed(canvas, self.form, speed, self.pace)
        self.form.show(canvas, self.timeline, graph)
        canvas.text(counters(playback), controls.mid_right, BODY, "ink", RIGHT, fit=controls.w)
