"""What the three puzzles' screens share: history, saving, the side panel, hints and Solve."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from game.engine.model.effect import Effect, Spark
from game.engine.model.entity import Entities
from game.engine.model.history import KEEP, Attempt, History, Move
from game.engine.storage.store import Document
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.renderer import EFFECT_PAINTERS, render
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BUTTON_HEIGHT, LABEL, SIDE_WIDTH, SMALL
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.player.ui.player import SearchScene, Subject
from game.player.ui.view import View
from game.player.ui.view_scene import ViewScene
from solvers.search import Strategy, Task

A = TypeVar("A", bound=Attempt[Any])
T = TypeVar("T")
V = TypeVar("V", bound=View)

UNDO = Action("UNDO", "u ctrl+z", repeats=True)
REDO = Action("REDO", "r ctrl+y ctrl+shift+z", repeats=True)
RESTART = Action("RESTART", "ctrl+r")
NEW = Action("NEW", "n")
HINT = Action("HINT", "h")
SOLVE = Action("SOLVE", "s")

FIREWORKS = 9
FIREWORK_SECONDS = 0.16


class PuzzleScene(ViewScene[V], Generic[A, V]):
    """Every change of position, whatever made it, ends in `refresh`."""

    title: str

    def __init__(self, app: App, document: Document[History[A] | None]) -> None:
        super().__init__(app)
        self.document = document
        saved = app.store.load(document)
        self.history = saved or History(self.first_attempt())
        self.strategy: Strategy | None = None  # the one that the command line asked for
        self.view = self.make_view()
        self._opened = False
        self._viewed: A = self.game
        self._sparks: Entities[Effect] = Entities()
        self._fireworks = 0.0  # seconds of them still to come
        self._rng = Random()

    @property
    def game(self) -> A:
        return self.history.current

    @property
    def solve_label(self) -> str:
        return "Solve"

    @abstractmethod
    def first_attempt(self) -> A:
        """What a newcomer sees."""

    @abstractmethod
    def make_view(self) -> V: ...

    @abstractmethod
    def show_position(self) -> None:
        """Tell the view the position, and forget whatever was about the one before."""

    @abstractmethod
    def record_result(self) -> None:
        """The player has finished this attempt, for the first time."""

    @abstractmethod
    def hint(self) -> None: ...

    @abstractmethod
    def choose_new(self) -> None: ...

    @abstractmethod
    def subject(self) -> Subject[Any]: ...

    @abstractmethod
    def details(self) -> str: ...

    @abstractmethod
    def card(self) -> Card: ...

    @abstractmethod
    def draw_status(self, canvas: Canvas, box: Box) -> None: ...

    def draw_marks(self, canvas: Canvas) -> None:
        """Whatever lies over the view: a cursor, a drag, a hint."""

    def draw_tabs(self, canvas: Canvas, room: Box) -> Box:
        return room

    def extra_buttons(self) -> list[Sequence[Widget]]:
        return []

    def commands(self) -> Commands:
        history = self.history
        return {
            **super().commands(),
            UNDO: self.undo if history.can_undo else None,
            REDO: self.redo if history.can_redo else None,
            RESTART: (lambda: self.begin(self.game.afresh())) if self.game.cursor else None,
            NEW: self.choose_new,
            HINT: None if self.game.finished else self.hint,
            SOLVE: self.solve,
        }

    def on_top(self) -> None:
        super().on_top()
        if not self._opened:  # a subclass is not ready to show anything before this
            self._opened = True
            self.show_position()

    def seek_advice(self, task: Task[T], then: Callable[[T], object]) -> None:
        if "advice" not in self.jobs:
            self.jobs.start("advice", task, then)
            self.jobs.work()  # most hints are ready at once, in time for the next key

    def solve(self) -> None:
        self.app.scenes.push(self.search_scene())

    def search_scene(self) -> Scene:
        return SearchScene(self.app, self.subject(), self.strategy)

    def begin(self, attempt: A) -> None:
        self.history.begin(attempt)
        self.refresh()

    def play(self, verb: str, *moves: Move, sound: str = "place") -> None:
        was_finished = self.game.finished
        self.history.play(verb, *moves)
        if was_finished or not self.game.finished or verb == KEEP:
            self.app.audio.play(sound)
        else:
            self.celebrate()
            if not self.game.counted:
                self.game.counted = True
                self.record_result()
        self.refresh()

    def undo(self) -> None:
        self.history.undo()
        self.app.audio.play("undo")
        self.refresh()

    def redo(self) -> None:
        self.history.redo()
        self.app.audio.play("place")
        self.refresh()

    def refresh(self) -> None:
        if self._viewed is not self.game:
            self.view, self._viewed = self.make_view(), self.game
        self.jobs.cancel("advice")
        self.show_position()
        self.save()

    def save(self) -> None:
        self.app.store.save(self.document, self.history)

    def celebrate(self) -> None:
        self.app.audio.play("win")
        if not self.app.settings.reduced_motion:
            self._fireworks = FIREWORKS * FIREWORK_SECONDS

    @property
    def moving(self) -> bool:
        return super().moving or self._fireworks > 0 or len(self._sparks) > 0

    def update(self, seconds: float) -> None:
        super().update(seconds)

        self._sparks.update(seconds)
        before, self._fireworks = self._fireworks, max(0, self._fireworks - seconds)
        if before // FIREWORK_SECONDS != self._fireworks // FIREWORK_SECONDS:
            x, y = self._rng.uniform(20, 140), self._rng.uniform(20, 130)
            colour = self._rng.choice(("cyan", "magenta", "yellow", "green"))
            self._sparks.add(*(Spark(x, y, colour, 2.4, self._rng) for _ in range(36)))

    def draw(self, canvas: Canvas) -> None:
        side, board = self.draw_header(canvas, self.title, self.details()).cut_right(
            SIDE_WIDTH, gap=16
        )
        self.view.draw(canvas, board)
        with canvas.clipped(board):
            self.draw_marks(canvas)
            render(canvas, Viewport.fitting(board, 160, 160), EFFECT_PAINTERS, self._sparks)
        self.draw_camera_buttons(canvas)

        rows = [
            (self.button("Undo", UNDO), self.button("Redo", REDO)),
            (self.button("New", NEW), self.button("Restart", RESTART)),
            *self.extra_buttons(),
        ]
        solve, side = side.cut_bottom(52)
        buttons, side = side.cut_bottom(len(rows) * (BUTTON_HEIGHT + 10) - 10)
        rest = self.card().draw(canvas, self.form, self.draw_tabs(canvas, side))
        if rest.h >= 72:
            canvas.panel(rest._replace(h=72))
            self.draw_status(canvas, rest._replace(h=72).inset(22, 14))
        for widgets, box in zip(rows, buttons.rows(len(rows), gap=10), strict=True):
            self.form.show_row(canvas, box, *widgets)
        self.form.show(canvas, self.button(self.solve_label, SOLVE, "cyan"), solve)


def draw_progress(canvas: Canvas, box: Box, done: str, aside: str, share: float) -> None:
    """The usual status: a count, a remark beside it, and a bar."""
    words, bar = box.cut_top(24, gap=8)
    used = canvas.text(done, words.mid_left, LABEL)
    canvas.text(aside, words.mid_right, SMALL, "dim", RIGHT, fit=words.w - used - 8)
    canvas.meter(bar._replace(h=8), share, "place")
