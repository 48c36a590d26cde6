"""A screen for playing a puzzle: an attempt that can be finished, and a search to solve it."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import LABEL, SMALL
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.playback.ui.search_scene import SearchScene, Subject
from game.playback.ui.view import View
from game.puzzle.model.attempt import KEEP, Attempt, Move
from game.puzzle.shelf import Shelf
from game.puzzle.ui.attempt_scene import SOLVE, AttemptScene
from game.puzzle.ui.fireworks import Fireworks
from solvers.search import Strategy

A = TypeVar("A", bound=Attempt[Any])
T = TypeVar("T")
V = TypeVar("V", bound=View)

NEW = Action("NEW", "n")
HINT = Action("HINT", "h pad-y")
STATUS_HEIGHT = 72


class Status(NamedTuple):
    """A count, a remark beside it, and a bar."""

    done: str
    aside: str
    share: float


class PuzzleScene(AttemptScene[A, V]):
    """A subclass that gives NEW a command gets a button for it."""

    def __init__(self, app: App, shelf: Shelf[A], game: A, make_view: Callable[[A], V]) -> None:
        super().__init__(app, shelf, game, make_view)
        self.strategy: Strategy | None = None  # the one that the command line asked for
        self.fireworks = Fireworks()

    @abstractmethod
    def subject(self) -> Subject[Any]:
        """What Solve shows."""

    @abstractmethod
    def card(self) -> Card:
        """What the screen says just now."""

    def status(self) -> Status | None:
        return None

    def record_result(self) -> None:
        """The player has finished the attempt, and it counts."""

    def commands(self) -> Commands:
        return {**super().commands(), SOLVE: self.solve}

    def button_rows(self) -> list[list[Widget]]:
        rows = super().button_rows()
        if NEW in self.commands():
            shelf, restart = rows[-1]
            restart.share = 1.4  # its key has a long name
            rows[-1] = [self.button("New", NEW), shelf, restart]
        return rows

    def show_position(self) -> None:
        super().show_position()
        self.jobs.cancel("advice")

    def seek_advice(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        if "advice" not in self.jobs:
            self.jobs.start("advice", work, then)
            self.jobs.work()  # most hints are ready at once, in time for the next key

    def count_help(self) -> None:
        if not self.game.finished:
            self.game.hints += 1
            self.shelf.touch(self.game)

    def solve(self) -> None:
        self.app.scenes.push(self.search_scene())

    def opening(self, strategy: str | None, *, solve: bool) -> list[Scene]:
        """The scenes that a command opens: this one, and its search if that was asked for."""
        self.strategy = Strategy(strategy) if strategy else None
        return [self, self.search_scene()] if solve else [self]

    def search_scene(self) -> Scene:
        self.count_help()  # watching the answer is help too
        return SearchScene(self.app, self.subject(), self.strategy)

    def play(self, verb: str, *moves: Move, sound: str = "place") -> None:
        game, was_finished = self.game, self.game.finished

        def make_the_move() -> None:
            game.play(verb, *moves)
            if was_finished or not game.finished or verb == KEEP:
                self.app.audio.play(sound)
                return
            self.celebrate()
            if not game.counted:
                game.mark_counted()
                self.record_result()

        self.change(make_the_move)

    def keep(self, moves: Iterable[Move]) -> None:
        """Take over the answer of a search, as one change."""
        self.play(KEEP, *moves)

    def celebrate(self) -> None:
        self.app.audio.play("win")
        if not self.app.settings[REDUCED_MOTION]:
            self.fireworks.set_off()

    @property
    def moving(self) -> bool:
        return super().moving or self.fireworks.moving

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.fireworks.update(seconds)

    def draw_marks(self, canvas: Canvas) -> None:
        self.fireworks.draw(canvas, self.board_box)

    def draw_panel(self, canvas: Canvas, room: Box) -> None:
        room = self.card().draw(canvas, self.form, room)
        status = self.status()
        if status is None or room.h < STATUS_HEIGHT:
            return
        box = room._replace(h=STATUS_HEIGHT)
        canvas.panel(box)
        words, bar = box.inset(22, 14).cut_top(24, gap=8)
        used = canvas.text(status.done, words.mid_left, LABEL)
        canvas.text(status.aside, words.mid_right, SMALL, "dim", RIGHT, fit=words.w - used - 8)
        canvas.meter(bar._replace(h=8), status.share, "place")
