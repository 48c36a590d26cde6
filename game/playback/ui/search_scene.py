"""One of our own searches in the film screen, with a choice between the two strategies."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from game.engine.model.words import Remark
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import SMALL
from game.engine.ui.widgets.buttons import Choice
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import STEPS_IN_A_MINUTE, Playback
from game.playback.model.problem import Problem
from game.playback.model.step_count import StepCount
from game.playback.ui.panels import COMPARISON_HEIGHT, draw_comparison, draw_log
from game.playback.ui.playback_scene import PlaybackScene
from game.playback.ui.view import View
from solvers.search import Strategy

Answer = TypeVar("Answer")


COMPARED_STEPS = 1_000_000

HEAT = Action("HEAT", "h")
STRATEGY = Action("STRATEGY", "t")
KEEP_RESULT = Action("KEEP_RESULT", "k")
SOLVE_FROM_START = Action("SOLVE_FROM_START", "s")

HEAT_LEGEND = "The stronger the orange, the more undos there."


@dataclass(frozen=True)
class Subject(Generic[Answer]):
    """What a puzzle hands to the player."""

    title: str
    problem: Problem[Any, Answer]
    make_view: Callable[[Any], View]  # given the problem, which may be its `from_the_start`
    keep: Callable[[Answer], None] | None = None


class SearchScene(PlaybackScene):
    help = "playback/search"

    def __init__(self, app: App, subject: Subject[Any], strategy: Strategy | None = None) -> None:
        super().__init__(app, subject.make_view(subject.problem))
        self.subject = subject
        self.heat = False
        self.open(subject.problem, strategy)

    def open(self, problem: Problem[Any, Any], strategy: Strategy | None) -> None:
        self.problem = problem
        self.counts = {each: StepCount(partial(problem.search, each)) for each in Strategy}
        if strategy:
            self._run(strategy)
        elif problem.known_hopeless():
            self._run(Strategy.SMART, "Smart, because it can tell at once.")
        else:
            self._run(Strategy.PLAIN)
            trial = partial(self.counts[Strategy.PLAIN].up_to, STEPS_IN_A_MINUTE)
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
        self.play(self.problem.recording(strategy))

    def heading(self) -> tuple[str, str]:
        return self.subject.title, self.problem.summary()

    def new_view(self) -> View:
        return self.subject.make_view(self.problem)

    def caption(self, playback: Playback[Any]) -> Remark:
        return self.problem.caption(playback)

    @property
    def _other(self) -> Strategy:
        return Strategy.SMART if self.strategy is Strategy.PLAIN else Strategy.PLAIN

    def commands(self) -> Commands:
        playback = self.playback

        solved = playback.at_end and playback.recording.answer is not None
        fresh = self.problem.from_the_start() if playback.at_end and not solved else None
        return {
            **super().commands(),
            STRATEGY: partial(self._run, self._other),
            HEAT: partial(setattr, self, "heat", not self.heat) if self.view.has_heat else None,
            KEEP_RESULT: self._keep if solved and self.subject.keep else None,
            SOLVE_FROM_START: partial(self.open, fresh, None) if fresh else None,
        }

    def _keep(self) -> None:
        assert self.subject.keep
        self.close()
        self.subject.keep(self.playback.recording.answer)

    def advance(self, seconds: float) -> None:
        self.view.show_heat = self.heat
        if "choose" not in self.jobs:
            super().advance(seconds)

    def on_end(self) -> None:
        self.app.audio.play("wrong" if self.playback.recording.answer is None else "win")
        self.jobs.start("compare", partial(self.counts[self._other].up_to, COMPARED_STEPS))

    def card(self) -> Card:
        playback, step = self.shown, self.shown.step_shown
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
        offer: tuple[Widget, ...] = ()
        is_long = playback.moment.index > STEPS_IN_A_MINUTE and not playback.recording.finished
        if is_long and self.strategy is Strategy.PLAIN:
            offer = (self.button("No end in sight: try Smart", STRATEGY, "yellow"),)
        if step is None:
            kicker = "Rewound" if playback.moment.index else "Start"
            return Card(kicker, "cyan", self.caption(playback), offer)
        kind = "place" if step.placing else "undo"
        return Card(kind, kind, self.caption(playback), offer)

    def draw_tools(self, canvas: Canvas, side: Box) -> Box:
        top, side = side.cut_top(44, gap=10 if self.shows_code else 6)
        if self.view.has_heat:
            heat, top = top.cut_right(96, gap=10)
        labels = {strategy: strategy.title() for strategy in Strategy}
        self.form.show(canvas, Choice("strategy", labels, self.strategy, self._run), top)
        if self.view.has_heat:
            self.form.show(canvas, self.button("Heat", HEAT, "yellow" if self.heat else ""), heat)
        if self.shows_code:
            return side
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
        return side

    def draw_log(self, canvas: Canvas, box: Box) -> None:
        if self.playback.at_end:
            other = self.counts[self._other]
            unfinished = " and counting" if "compare" in self.jobs else ", stopped unfinished"
            aside = "" if other.finished else unfinished
            totals = {
                self.strategy: (self.playback.recording.length, ""),
                self._other: (other.steps, aside),
            }
            top, box = box.cut_top(COMPARISON_HEIGHT)
            draw_comparison(canvas, top, dict(sorted(totals.items())))
        draw_log(canvas, box, self.shown, self.problem.log_line)
