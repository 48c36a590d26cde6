"""The controls of a puzzle's board, which draw the board and turn input into moves."""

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
    """Bursts of sparks over a finished puzzle."""

    def __init__(self) -> None:
        self._sparks: Entities[Effect] = Entities()
        self._seconds_left = 0.0
        self._rng = Random()

    def start(self) -> None:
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
        render(canvas, Viewport.fit_into(box, 160, 160), EFFECT_PAINTERS, self._sparks)


class FreePlay(NamedTuple, Generic[A]):
    """The callbacks that a board's controls can use in normal play, but not in a lesson."""

    begin: Callable[[A], object]  # switches the screen to another attempt
    count_help: Callable[[], object]  # records that the player was helped
    add_price: Callable[[str], str]  # adds the cost in stars to a button's label
    # Asks the player before giving help that costs stars.
    confirm_then: Callable[[str, Action, Callable[[], object]], object]
    say: Callable[[Card], object]  # shows a message in the text panel beside the board


class Host(NamedTuple, Generic[A]):
    """What a board's controls know about their screen. `free` is None in a lesson."""

    scene: Scene
    attempt: A
    play: Callable[[Change], object]
    free: FreePlay[A] | None = None


class BoardControls(ABC, Generic[A, V]):
    """Draws a puzzle's board, and turns mouse and key events into moves."""

    def __init__(self, host: Host[A], view: V) -> None:
        self.host, self.app, self.attempt, self.view = host, host.scene.app, host.attempt, view
        self.sides: tuple[Side, ...] = ()  # the small boards that the current hint shows, if any
        self.shows_hint = False
        # An early lesson hides the tool buttons until the player uses a tool.
        self.offers_tools = True
        self.is_live = True  # False while a lesson does not let the player move
        self._fireworks = Fireworks()

    def play(self, verb: str, *moves: Move) -> None:
        self.host.play(Change(verb, moves))

    def point_at(self, change: Change) -> Mark:
        """Return a drawing on the board (`Mark`) that shows where to make `change`.

        This default assumes that a move begins with a row and a column.
        """
        row, col, *_ = change.moves[0]
        return at_cell(Kind.SHAPE, (row, col), LOOK)

    @abstractmethod
    def handle(self, event: Event) -> bool: ...

    @property
    def is_dragging(self) -> bool:
        """Whether a drag is in progress.

        During a drag, these controls get each event before the screen's buttons do.
        """
        return False

    def commands(self) -> Commands:
        return {}

    def list_menu_items(self, free: FreePlay[A]) -> list[MenuItem]:
        """Return the puzzle's own items for the More menu."""
        return []

    def add_tools(self, card: Card) -> Card:
        """Return the text panel `card` with this board's tool buttons added, if it has any."""
        return card

    def show_position(self) -> None:
        self.view.show_attempt(self.attempt)

    def celebrate(self) -> None:
        if not self.app.settings[REDUCED_MOTION]:
            self._fireworks.start()

    @property
    def moving(self) -> bool:
        return self.view.moving or self._fireworks.moving

    def update(self, seconds: float) -> None:
        self.view.update(self.app.animation_seconds(seconds))
        self._fireworks.update(seconds)

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        canvas.draw_panel(box)
        self.view.draw(canvas, box.inset(22))

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.draw_board(canvas, box)
        with canvas.clip_to(box):
            self._fireworks.draw(canvas, box)


class CellControls(BoardControls[A, G]):
    """Controls for a puzzle that is played by choosing cells, with the mouse or the keyboard."""

    cursor: Cell | None = None  # the keyboard cursor; None until an arrow key is pressed

    @abstractmethod
    def choose(self, cell: Cell) -> None:
        """Handle a cell that the player has clicked, or chosen with Space or Enter."""

    def home_cell(self) -> Cell:
        """Return the cell where the keyboard cursor starts."""
        return 0, 0

    def commands(self) -> Commands:
        choose = partial(self.choose, self.cursor) if self.cursor else None
        arrows: Commands = {
            action: partial(self._move_cursor, *way) for action, way in ARROWS.items()
        }
        return arrows | {actions.SELECT: choose, actions.CONFIRM: choose}

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer) and event.phase is Phase.DOWN and event.button == PRIMARY:
            if cell := self.view.cell_at(event.at):
                self.cursor = None
                self.choose(cell)
            return cell is not None
        return False

    def _move_cursor(self, dx: int, dy: int) -> None:
        self.cursor = self.view.move_cursor(self.cursor or self.home_cell(), dx, dy)

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        super().draw_board(canvas, box)
        if cell := self.cursor or self.view.cell_at(canvas.pointer):
            self.view.draw_cursor(canvas, cell)
