"""The interface between one kind of puzzle and the screens that all puzzles share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from game.engine.content import HelpPage, help_page
from game.engine.storage.document import Document
from game.engine.ui.actions import Action, Dropped
from game.engine.ui.app import App
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.scene import Scene
from game.engine.ui.widgets.card import Card
from game.playback.ui.search_scene import SearchScene, Subject
from game.playback.ui.view import View
from game.puzzle.model.attempt import Attempt
from game.puzzle.model.hint import Hint
from game.puzzle.model.levels import Level, Levels, Stars
from game.puzzle.shelf import Shelf
from game.puzzle.slots import AttemptFormat
from game.puzzle.stars import award
from game.puzzle.ui.board_scene import Status
from game.puzzle.ui.controls import BoardControls, Host
from game.puzzle.ui.shelf_dialog import Thumbnail
from solvers.search import Strategy

A = TypeVar("A", bound=Attempt[Any])
Begin: TypeAlias = Callable[[A], object]  # a callback that opens an attempt on screen


class Tile(NamedTuple):
    """The text, key and command of one large button on a puzzle's front page."""

    title: str
    detail: str
    action: Action
    command: Callable[[], object]


class Puzzle(ABC, Generic[A]):
    """Everything that the shared screens need from one kind of puzzle.

    Each puzzle has a subclass.
    """

    title: ClassVar[str]
    help: ClassVar[str]
    saves: AttemptFormat[A]
    stars: Document[Stars]
    thumbnail: Thumbnail | None = None

    def __init__(self, app: App) -> None:
        self.app, self.shelf = app, Shelf(app.store, self.saves)

    @abstractmethod
    def levels(self) -> Levels[A]: ...

    @abstractmethod
    def first_attempt(self) -> A:
        """Return the attempt to open if the player has chosen no board and has never played."""

    @abstractmethod
    def view(self, attempt: A) -> View: ...

    @abstractmethod
    def controls(self, host: Host[A]) -> BoardControls[A, Any]: ...

    @abstractmethod
    def card(self, attempt: A, level: Level[A] | None) -> Card:
        """Return the text panel to show beside the board when no hint is shown."""

    @abstractmethod
    def hint(self, attempt: A) -> Hint:
        """Return a hint for the current position. This can be slow, so run it in the background."""

    @abstractmethod
    def subject(self, attempt: A, keep: Callable[..., None]) -> Subject[Any]:
        """Return what the Solve screen needs. `keep` copies an answer's moves to the board."""

    @abstractmethod
    def choose_new(self, like: A | None, begin: Begin[A]) -> None:
        """Let the player choose a new board, with `like` as the default, and pass it to `begin`."""

    def film(self, attempt: A, keep: Callable[..., None], strategy: Strategy | None) -> Scene:
        """Return the Solve screen for the attempt's current position."""
        return SearchScene(self.app, self.subject(attempt, keep), strategy)

    def help_page(self) -> HelpPage:
        return help_page(self.help)

    def describe_how_to(self, verb: str) -> str:
        """Return a sentence that tells the player which keys or clicks make a move.

        `verb` is the kind of move, such as "draw".
        """
        return ""

    def status(self, attempt: A) -> Status:
        return Status(self.title, attempt.progress)

    def can_hint(self, attempt: A) -> bool:
        return not attempt.finished

    def level_of(self, attempt: A) -> Level[A] | None:
        return self.levels().find(attempt.key)

    def earns_stars(self, attempt: A) -> bool:
        return self.level_of(attempt) is not None

    def open(self, fresh: A) -> A:
        """Return the saved unfinished attempt at the same board. If there is none, use `fresh`."""
        return self.shelf.open(fresh)

    def action_after_finish(self, attempt: A, begin: Begin[A]) -> tuple[str, Callable[[], object]]:
        """Return the label and command for Enter after a win, when there is no next level."""
        return "Another", lambda: self.choose_new(attempt, begin)

    def list_tiles(self, begin: Begin[A]) -> list[Tile]:
        """Return this puzzle's own buttons for the front page."""
        return []

    def front_menu(self, begin: Begin[A]) -> list[MenuItem]:
        return []

    def progress(self) -> str:
        """Return a few words that say how many levels and stars the player has won."""
        stars = self.app.store.reload(self.stars)
        return self.levels().summary(stars) if stars else ""

    def receive(self, dropped: Dropped, begin: Begin[A]) -> bool:
        """Open a file or text that was dropped on the window. Return whether it was handled."""
        return False

    def measure(self, attempt: A) -> None:
        """Do slow background work when an attempt is opened, such as finding its time limit."""

    def on_attempt_changed(self, attempt: A) -> None:
        """React after the attempt was opened or changed, or the player got help."""

    def record(self, attempt: A) -> None:
        """Add a finished attempt to the player's records."""

    def award_stars(self, attempt: A, level: Level[A] | None) -> None:
        """Save the stars of a won attempt. By default, only a level keeps its stars."""
        if level:
            award(self.app.store, self.stars, level.key, attempt.stars)
