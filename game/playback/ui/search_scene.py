"""The Solve screen, which plays a search of a puzzle step by step."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import Action, Away, Commands, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import Pace
from game.playback.model.problem import Problem
from game.playback.model.search_playback import STEPS_IN_A_MINUTE, SearchPlayback
from game.playback.model.strategies import Comparison, choose_strategy
from game.playback.ui.film_scene import STEP_OUT, FilmScene
from game.playback.ui.full_window import FOLLOW, FullWindow
from game.playback.ui.search_stage import SearchStage
from game.playback.ui.view import View
from game.playback.ui.zoom import draw_camera_buttons
from solvers.search import Strategy

Answer = TypeVar("Answer")

NEXT_DEAD_END = Action("NEXT_DEAD_END", "n", repeats=True)
CODE = Action("CODE", "c")
HEAT = Action("HEAT", "h")
STRATEGY = Action("STRATEGY", "t")
THIRD_STRATEGY = Action("THIRD_STRATEGY", "shift+t")
WATCH_BACKTRACKING = Action("WATCH_BACKTRACKING", "w")
KEEP_RESULT = Action("KEEP_RESULT", "k")
SOLVE_FROM_START = Action("SOLVE_FROM_START", "s")
FULL_WINDOW = Action("FULL_WINDOW", "v")


@dataclass(frozen=True)
class Subject(Generic[Answer]):
    """Everything that the Solve screen needs from a puzzle."""

    title: str
    problem: Problem[Any, Answer]
    # A function that takes a `Problem` and returns the `View` that draws its board.
    make_view: Callable[[Any], View]
    keep: Callable[[Answer], None] | None = None  # copies the answer to the player's board
    programme: Callable[[App], Scene] | None = None  # makes a screen with examples of backtracking


class SearchScene(FilmScene[SearchStage]):
    """The Solve screen. The user can switch between the puzzle's search strategies."""

    help = "playback/search"

    def __init__(
        self,
        app: App,
        subject: Subject[Any],
        strategy: Strategy | None = None,
        hurried_title: str = "",
    ) -> None:
        """Start to play the search.

        If `hurried_title` is not empty, the playback of `strategy` shows that title first, and then
        plays faster and faster.
        """
        super().__init__(app)
        self.subject, self.title, self.pace = subject, subject.title, Pace()
        self._hurried_titles = {strategy: hurried_title}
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
        """Play the search of `problem`. If `strategy` is None, choose one in the background."""
        self.problem = problem
        simplest, *_ = problem.methods
        self._start_film(strategy or simplest)
        if not strategy:
            self.stage.title, self.stage.is_chosen = problem.summary(), False
            self.jobs.start("choose", partial(choose_strategy, problem), self._choose)

    def _choose(self, strategy: Strategy) -> None:
        """Switch to `strategy`. If its search is already on screen, stay at the same step."""
        if strategy is self.strategy:
            self.stage.title, self.stage.is_chosen = self.problem.format_title(strategy), True
        else:
            self._start_film(strategy)

    def _start_film(self, strategy: Strategy) -> None:
        self.jobs.cancel_all()
        self.strategy, problem = strategy, self.problem
        self.pace = self.pace if self.pace.is_chosen else Pace()
        playback = SearchPlayback(problem, problem.recording(strategy), self.pace)
        if opening_title := self._hurried_titles.get(strategy):
            playback.hurry(opening_title)
        title = problem.format_title(strategy)
        self.stage = SearchStage(title, playback, partial(self.subject.make_view, problem))
        self.stage.comparison = (
            Comparison(problem, self._other_strategies[STRATEGY])
            if self._other_strategies
            else None
        )
        self.form.focus = None

    @property
    def is_waiting(self) -> bool:
        return "choose" in self.jobs

    def heading(self) -> tuple[str, str]:
        return self.title, "Stronger orange: more undos" if self._shows_heat else self.stage.title

    @property
    def _other_strategies(self) -> dict[Action, Strategy]:
        """The strategies not on screen, simplest first. Each key is the action that selects one."""
        others = (each for each in self.problem.methods if each is not self.strategy)
        return dict(zip((STRATEGY, THIRD_STRATEGY), others, strict=False))

    @property
    def _has_code(self) -> bool:
        return bool(self.problem.code(self.strategy))

    def list_menu_items(self) -> list[MenuItem]:
        playback = self.playback
        step_out = partial(self.find_and_seek, playback.find_undo_of_move)
        heat = partial(setattr, self, "_shows_heat", not self._shows_heat)
        can_step_out = playback.moment.standing and not playback.at_end
        walk = partial(setattr, self.form, "focus", self.stage.tree.name)
        return [
            *(
                MenuItem(f"Watch {other.label}", action, partial(self._start_film, other))
                for action, other in self._other_strategies.items()
            ),
            MenuItem("Skip to this move’s undo", STEP_OUT, step_out if can_step_out else None),
            MenuItem("Walk the tree", actions.DOWN, walk if self.stage.draws_tree else None),
            *super().list_menu_items(),
            MenuItem("Heat: where it undid most", HEAT, heat if self.view.has_heat else None),
            MenuItem("The board alone", FULL_WINDOW, self._toggle_full_window),
        ]

    def commands(self) -> Commands:
        playback, view = self.playback, self.view
        solved = playback.at_end and playback.recording.answer is not None
        fresh = self.problem.from_the_start() if playback.at_end and not solved else None
        follow = partial(setattr, view, "following", not view.following)
        next_dead_end = partial(self.find_and_seek, playback.find_next_dead_end)
        code = partial(setattr, self, "shows_code", not self.shows_code)
        offers_programme = self.subject.programme and solved and not playback.moment.undone
        return {
            **super().commands(),
            **view.camera.commands(),
            NEXT_DEAD_END: next_dead_end if playback.may_have_dead_end_ahead else None,
            CODE: code if self._has_code else None,
            WATCH_BACKTRACKING: self._watch_backtracking if offers_programme else None,
            actions.EARLIER: partial(self.stage.turn_page, -1),
            actions.LATER: partial(self.stage.turn_page, 1),
            KEEP_RESULT: self._keep if solved and self.subject.keep else None,
            SOLVE_FROM_START: partial(self.open, fresh, None) if fresh else None,
            FOLLOW: follow if self.full_window and view.can_follow else None,
            actions.BACK: self._toggle_full_window if self.full_window else self.close,
        }

    def _watch_backtracking(self) -> None:
        assert self.subject.programme
        self.app.scenes.push(self.subject.programme(self.app))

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
        self.handle(Away())  # end any drag, because a dialog may have taken the mouse release

    @property
    def moving(self) -> bool:
        is_fading = self.full_window is not None and self.full_window.moving
        return super().moving or is_fading or self._comparison_to_count is not None

    @property
    def _comparison_to_count(self) -> Comparison | None:
        """The unfinished count of another strategy's moves, or None if it should not run now.

        It runs only after the search on screen has finished, and while the text panel is visible.
        """
        comparison = self.stage.comparison
        is_due = self.playback.recording.finished and not self.full_window
        return comparison if is_due and comparison and not comparison.job.finished else None

    def advance(self, seconds: float) -> None:
        self.stage.shows_code = self.shows_code and self._has_code
        self.view.show_heat = self._shows_heat
        self.view.fills_window = self.full_window is not None
        if self.full_window:
            self.full_window.update(seconds, self.playback, calm=self.app.settings[REDUCED_MOTION])
        if not self.is_waiting:
            super().advance(seconds)
        if comparison := self._comparison_to_count:
            comparison.job.advance(self.app.has_time)

    def on_step(self) -> None:
        step = self.playback.step_shown
        if step and (sound := self.view.sound_of(step, self.playback.seconds_shown)):
            self.app.audio.play(*sound)

    def on_end(self) -> None:
        self.app.audio.play("wrong" if self.playback.recording.answer is None else "win")

    def bar_buttons(self) -> list[Button]:
        dead_end = self.button(f"Next {self.problem.dead_end}", NEXT_DEAD_END)
        code = self.button("Tree" if self.shows_code else "Code", CODE)
        return [dead_end, code] if code.enabled else [dead_end]

    def card_buttons(self) -> tuple[Widget, ...]:
        playback, others = self.playback, self._other_strategies
        if playback.at_end:
            backtracking = self.button("Watch backtracking", WATCH_BACKTRACKING)
            switch = [self.button(f"Watch {others[STRATEGY].label}", STRATEGY)] if others else []
            offers = (
                *([backtracking] if backtracking.enabled else switch),
                self.button("Keep it", KEEP_RESULT, "cyan"),
                self.button("Solve from the start", SOLVE_FROM_START, "cyan"),
            )
            for offer in offers:
                offer.share = len(offer.label) + 6
            return tuple(offer for offer in offers if offer.enabled)
        if playback.index > STEPS_IN_A_MINUTE and not playback.recording.finished:
            order = list(Strategy)
            for action, other in others.items():
                if order.index(other) > order.index(self.strategy):
                    return (self.button(f"Still searching: try {other.label}", action),)
        return ()

    def draw(self, canvas: Canvas) -> None:
        self.view.fills_window = self.full_window is not None
        if self.full_window:
            self.full_window.draw(canvas, self, self.stage)
        else:
            super().draw(canvas)
            draw_camera_buttons(canvas, self, self.view)
