"""All that the shared screens know of a puzzle. Each game has one subclass."""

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
from game.puzzle.ui.board_scene import Status
from game.puzzle.ui.controls import BoardControls, Host
from game.puzzle.ui.shelf_dialog import Thumbnail
from solvers.search import Strategy

A = TypeVar("A", bound=Attempt[Any])
Begin: TypeAlias = Callable[[A], object]  # opens an attempt on a screen


class Tile(NamedTuple):
    """An entry of the front page."""

    title: str
    detail: str
    action: Action
    command: Callable[[], object]


class Puzzle(ABC, Generic[A]):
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
        """What a command opens, if it names no board and none has been played."""

    @abstractmethod
    def view(self, attempt: A) -> View: ...

    @abstractmethod
    def controls(self, host: Host[A]) -> BoardControls[A, Any]: ...

    @abstractmethod
    def card(self, attempt: A, level: Level[A] | None) -> Card:
        """What the screen says when it shows no hint."""

    @abstractmethod
    def hint(self, attempt: A) -> Hint:
        """Long work."""

    @abstractmethod
    def subject(self, attempt: A, keep: Callable[..., None]) -> Subject[Any]:
        """What Solve shows. `keep` takes the moves of an answer."""

    @abstractmethod
    def choose_new(self, like: A | None, begin: Begin[A]) -> None: ...

    def film(self, attempt: A, keep: Callable[..., None], strategy: Strategy | None) -> Scene:
        return SearchScene(self.app, self.subject(attempt, keep), strategy)

    def help_page(self) -> HelpPage:
        return help_page(self.help)

    def how_to(self, verb: str) -> str:
        """A sentence on how to make such a move with the device in use, if a lesson needs one."""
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
        """Carry on the same puzzle, if it is on the shelf."""
        return self.shelf.open(fresh)

    def action_after_finish(self, attempt: A, begin: Begin[A]) -> tuple[str, Callable[[], object]]:
        """What Enter does after a finish, when there is no next level."""
        return "Another", lambda: self.choose_new(attempt, begin)

    def tiles(self, begin: Begin[A]) -> list[Tile]:
        """Its own entries on the front page."""
        return []

    def front_menu(self, begin: Begin[A]) -> list[MenuItem]:
        return []

    def progress(self) -> str:
        """How far the player has come, in a few words."""
        stars = self.app.store.reload(self.stars)
        return self.levels().summary(stars) if stars else ""

    def receive(self, dropped: Dropped, begin: Begin[A]) -> bool:
        """Return whether it opens such things."""
        return False

    def measure(self, attempt: A) -> None:
        """Long work when an attempt is opened, such as finding its par."""

    def on_attempt_changed(self, attempt: A) -> None:
        """The attempt has been opened, changed or helped."""

    def record(self, attempt: A) -> None:
        """The player has finished it, and it counts."""
