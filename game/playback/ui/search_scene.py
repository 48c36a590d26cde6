"""Solve: the film of one of our own searches, by either strategy."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from game.engine.model.words import count
from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import Action, Away, Commands, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import Pace
from game.playback.model.problem import Problem
from game.playback.model.search_playback import STEPS_IN_A_MINUTE, SearchPlayback
from game.playback.model.step_count import StepCount
from game.playback.ui.film_scene import STEP_OUT, FilmScene
from game.playback.ui.full_window import FOLLOW, FullWindow
from game.playback.ui.search_stage import SearchStage
from game.playback.ui.view import View
from game.playback.ui.zoom import draw_camera_buttons
from solvers.search import Strategy

Answer = TypeVar("Answer")

COMPARED_STEPS = 1_000_000
NEXT_DEAD_END = Action("NEXT_DEAD_END", "n", repeats=True)
CODE = Action("CODE", "c")
HEAT = Action("HEAT", "h")
STRATEGY = Action("STRATEGY", "t")
KEEP_RESULT = Action("KEEP_RESULT", "k")
SOLVE_FROM_START = Action("SOLVE_FROM_START", "s")
FULL_WINDOW = Action("FULL_WINDOW", "v")


@dataclass(frozen=True)
class Subject(Generic[Answer]):
    """What a puzzle hands to the film."""

    title: str
    problem: Problem[Any, Answer]
    make_view: Callable[[Any], View]  # given the problem, which may be its `from_the_start`
    keep: Callable[[Answer], None] | None = None


class SearchScene(FilmScene[SearchStage]):
    help = "playback/search"

    def __init__(self, app: App, subject: Subject[Any], strategy: Strategy | None = None) -> None:
        super().__init__(app)
        self.subject, self.pace = subject, Pace()
        self.full_window: FullWindow | None = None
        self.shows_code = self._shows_heat = False
        self.open(subject.problem, strategy)

    @property
    def playback(self) -> SearchPlayback[Any]:
        return self.stage.playback

    @property
    def view(self) -> View:
        return self.stage.view

    def open(self, problem: Problem[Any, Any], strategy: Strategy | None) -> None:
        """With no strategy it is Plain, unless that film would last for minutes."""
        self.problem = problem
        self.counts = {each: StepCount(partial(problem.search, each)) for each in Strategy}
        self._run(strategy or (Strategy.SMART if problem.known_hopeless() else Strategy.PLAIN))
        if not strategy and self.strategy is Strategy.PLAIN:
            trial = partial(self.counts[Strategy.PLAIN].up_to, STEPS_IN_A_MINUTE)
            self.jobs.start("choose", trial, self._choose)

    def _choose(self, plain_is_quick: bool) -> None:
        if not plain_is_quick:
            self._run(Strategy.SMART)

    def _run(self, strategy: Strategy) -> None:
        self.jobs.cancel_all()
        self.strategy, problem = strategy, self.problem
        playback = SearchPlayback(problem, problem.recording(strategy), self.pace)
        title = problem.film_title(strategy)
        self.stage = SearchStage(title, playback, partial(self.subject.make_view, problem))

    def heading(self) -> tuple[str, str]:
        legend = " · the stronger the orange, the more undos" if self._shows_heat else ""
        return self.subject.title, self.stage.title + legend

    @property
    def _other(self) -> Strategy:
        return Strategy.SMART if self.strategy is Strategy.PLAIN else Strategy.PLAIN

    def menu(self) -> list[MenuItem]:
        playback, switch = self.playback, partial(self._run, self._other)
        step_out = partial(self.look_for, playback.end_of_this_move)
        heat = partial(setattr, self, "_shows_heat", not self._shows_heat)
        can_step_out = playback.moment.standing and not playback.at_end
        return [
            MenuItem(f"Watch the {self._other.title()} search", STRATEGY, switch),
            MenuItem("Skip to this move’s undo", STEP_OUT, step_out if can_step_out else None),
            *super().menu(),
            MenuItem("Heat: where it undid most", HEAT, heat if self.view.has_heat else None),
            MenuItem("The board alone", FULL_WINDOW, self._toggle_full_window),
        ]

    def commands(self) -> Commands:
        playback, view = self.playback, self.view
        solved = playback.at_end and playback.recording.answer is not None
        fresh = self.problem.from_the_start() if playback.at_end and not solved else None
        follow = partial(setattr, view, "following", not view.following)
        return {
            **super().commands(),
            **view.camera.commands(),
            NEXT_DEAD_END: None
            if playback.at_end
            else partial(self.look_for, playback.next_dead_end),
            CODE: partial(setattr, self, "shows_code", not self.shows_code),
            actions.EARLIER: partial(self.stage.turn_page, -1),
            actions.LATER: partial(self.stage.turn_page, 1),
            KEEP_RESULT: self._keep if solved and self.subject.keep else None,
            SOLVE_FROM_START: partial(self.open, fresh, None) if fresh else None,
            FOLLOW: follow if self.full_window and view.can_follow else None,
            actions.BACK: self._toggle_full_window if self.full_window else self.close,
        }

    def _toggle_full_window(self) -> None:
        self.full_window = None if self.full_window else FullWindow()
        self.view.camera.fit()

    def _keep(self) -> None:
        assert self.subject.keep
        self.close()
        self.subject.keep(self.playback.recording.answer)

    def handle(self, event: Event) -> bool:
        if self.full_window and not isinstance(event, Away):
            self.full_window.wake()
        return super().handle(event) or self.view.camera.handle(event)

    def on_top(self) -> None:
        self.view.camera.handle(Away())  # a mouse button may have come up over a dialog

    @property
    def moving(self) -> bool:
        return super().moving or (self.full_window is not None and self.full_window.moving)

    def advance(self, seconds: float) -> None:
        self.stage.shows_code, self.view.show_heat = self.shows_code, self._shows_heat
        self.view.fills_window = self.full_window is not None
        if self.full_window:
            self.full_window.update(seconds, self.playback, calm=self.app.settings[REDUCED_MOTION])
        if "choose" not in self.jobs:
            super().advance(seconds)

    def on_step(self) -> None:
        step = self.playback.step_shown
        if step and (sound := self.view.sound_of(step, self.playback.seconds_shown)):
            self.app.audio.play(*sound)

    def on_end(self) -> None:
        self.app.audio.play("wrong" if self.playback.recording.answer is None else "win")
        if not self.stage.comparison:
            work = partial(self.counts[self._other].up_to, COMPARED_STEPS)
            self.jobs.start("compare", work, self._compare)

    def _compare(self, has_finished: bool) -> None:
        other, mine = self.counts[self._other].placements, self.playback.moment.placed
        name = self._other.title()
        if not has_finished:
            words = f"{name} had not finished after {count(other, 'move')}."
        elif other < mine:
            words = f"{name} would have saved {count(mine - other, 'move')}."
        else:
            more = f"{count(other - mine, 'move')} more" if other > mine else "just as many"
            words = f"{name} would have tried {more}."
        self.stage.comparison = words

    def bar_buttons(self) -> list[Button]:
        return [
            self.button(f"Next {self.problem.dead_end}", NEXT_DEAD_END),
            self.button("Code", CODE),
        ]

    def card_buttons(self) -> tuple[Widget, ...]:
        playback = self.playback
        if playback.at_end:
            offers = (
                self.button(f"Watch {self._other.title()}", STRATEGY),
                self.button("Keep it", KEEP_RESULT, "cyan"),
                self.button("Solve from the start", SOLVE_FROM_START, "cyan"),
            )
            return tuple(offer for offer in offers if offer.enabled)
        is_long = playback.index > STEPS_IN_A_MINUTE and not playback.recording.finished
        if is_long and self.strategy is Strategy.PLAIN:
            return (self.button("No end in sight: try Smart", STRATEGY),)
        return ()

    def draw(self, canvas: Canvas) -> None:
        self.view.fills_window = self.full_window is not None
        if self.full_window:
            self.full_window.draw(canvas, self, self.stage)
        else:
            super().draw(canvas)
            draw_camera_buttons(canvas, self, self.view)
