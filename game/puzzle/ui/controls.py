"""A puzzle's board on the screen: it draws the view, and turns input into moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from game.engine.model.effect import Effect, Spark
from game.engine.model.entity import Entities
from game.engine.model.marks import LOOK, Kind, Mark, Side, at_cell
from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import ARROWS, PRIMARY, Action, Commands, Event, Phase, Pointer
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.renderer import EFFECT_PAINTERS, render
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.card import Card
from game.playback.ui.grid import GridView
from game.playback.ui.view import View
from game.puzzle.model.attempt import Attempt, Change, Move
from solvers.cells import Cell

A = TypeVar("A", bound=Attempt[Any])
V = TypeVar("V", bound=View)
G = TypeVar("G", bound=GridView)
BURSTS = 9
BURST_SECONDS = 0.16


class Fireworks:
    def __init__(self) -> None:
        self._sparks: Entities[Effect] = Entities()
        self._seconds_left = 0.0
        self._rng = Random()

    def set_off(self) -> None:
        self._seconds_left = BURSTS * BURST_SECONDS

    @property
    def moving(self) -> bool:
        return self._seconds_left > 0 or len(self._sparks) > 0

    def update(self, seconds: float) -> None:
        self._sparks.update(seconds)
        before, self._seconds_left = self._seconds_left, max(0, self._seconds_left - seconds)
        if before // BURST_SECONDS != self._seconds_left // BURST_SECONDS:
            x, y = self._rng.uniform(20, 140), self._rng.uniform(20, 130)
            colour = self._rng.choice(("cyan", "magenta", "yellow", "green"))
            self._sparks.add(*(Spark(x, y, colour, 2.4, self._rng) for _ in range(36)))

    def draw(self, canvas: Canvas, box: Box) -> None:
        render(canvas, Viewport.fitting(box, 160, 160), EFFECT_PAINTERS, self._sparks)


class FreePlay(NamedTuple, Generic[A]):
    """What a board may ask of its screen, when that is not a lesson."""

    begin: Callable[[A], object]
    count_help: Callable[[], object]
    with_price: Callable[[str], str]  # adds to a label the stars that such help costs
    if_agreed: Callable[[str, Action, Callable[[], object]], object]  # asks before such help
    say: Callable[[Card], object]


class Host(NamedTuple, Generic[A]):
    scene: Scene
    attempt: A
    play: Callable[[Change], object]
    free: FreePlay[A] | None = None


class BoardControls(ABC, Generic[A, V]):
    def __init__(self, host: Host[A], view: V) -> None:
        self.host, self.app, self.attempt, self.view = host, host.scene.app, host.attempt, view
        self.sides: tuple[Side, ...] = ()  # of the hint that is shown
        self.shows_hint = False
        self.offers_tools = True  # an early lesson shows none, unless the player uses one
        self.is_live = True  # not while a lesson is only being read
        self._fireworks = Fireworks()

    def play(self, verb: str, *moves: Move) -> None:
        self.host.play(Change(verb, moves))

    def point_at(self, change: Change) -> Mark:
        """A mark that shows where to make this change. Most moves begin with a row and a column."""
        row, col, *_ = change.moves[0]
        return at_cell(Kind.SHAPE, (row, col), LOOK)

    @abstractmethod
    def handle(self, event: Event) -> bool: ...

    @property
    def is_dragging(self) -> bool:
        """If so, events come here before they go to the screen."""
        return False

    def commands(self) -> Commands:
        return {}

    def menu(self, free: FreePlay[A]) -> list[MenuItem]:
        """The puzzle's own entries under More."""
        return []

    def add_tools(self, card: Card) -> Card:
        """The card of a player's move, with any buttons that the board has of its own."""
        return card

    def show_position(self) -> None:
        self.view.show_attempt(self.attempt)

    def celebrate(self) -> None:
        if not self.app.settings[REDUCED_MOTION]:
            self._fireworks.set_off()

    @property
    def moving(self) -> bool:
        return self.view.moving or self._fireworks.moving

    def update(self, seconds: float) -> None:
        self.view.update(self.app.animation_seconds(seconds))
        self._fireworks.update(seconds)

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        self.view.draw(canvas, box.inset(22))

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.draw_board(canvas, box)
        with canvas.clipped(box):
            self._fireworks.draw(canvas, box)


class CellControls(BoardControls[A, G]):
    """For a puzzle that is played by choosing cells, with the mouse or with the keys."""

    cursor: Cell | None = None  # the keyboard's, once an arrow has been pressed

    @abstractmethod
    def choose(self, cell: Cell) -> None:
        """The player has clicked a cell, or pressed Space on it."""

    def home_cell(self) -> Cell:
        """Where the keyboard's cursor sets out from."""
        return 0, 0

    def commands(self) -> Commands:
        choose = partial(self.choose, self.cursor) if self.cursor else None
        steps: Commands = {action: partial(self._step, *way) for action, way in ARROWS.items()}
        return steps | {actions.SELECT: choose, actions.CONFIRM: choose}

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer) and event.phase is Phase.DOWN and event.button == PRIMARY:
            if cell := self.view.cell_at(event.at):
                self.cursor = None
                self.choose(cell)
            return cell is not None
        return False

    def _step(self, dx: int, dy: int) -> None:
        self.cursor = self.view.moved(self.cursor or self.home_cell(), dx, dy)

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        super().draw_board(canvas, box)
        if cell := self.cursor or self.view.cell_at(canvas.pointer):
            self.view.draw_cursor(canvas, cell)
