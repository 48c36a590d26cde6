"""`Screens`: the parts of a game that need a window, in the form that the home screen uses."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.engine.model.records import Table
from game.engine.storage.store import Store
from game.engine.ui.actions import Action, Dropped
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.settings import Section
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene


class Preview(ABC):
    """An animated picture, such as the one that the home screen shows for each game."""

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...


class Shortcut(NamedTuple):
    """An extra button on the home screen, which opens one scene of a game."""

    label: str
    action: Action
    scene: Callable[[App], Scene]


@dataclass(frozen=True)
class Screens:
    """The functions that the home screen calls to show a game and to open it."""

    first_scene: Callable[[App], Scene]
    preview: Callable[[App], Preview]  # makes the game's picture for the home screen
    progress: Callable[[App], str] = lambda app: ""  # describes the player's progress
    records: Callable[[Store], Table] | None = None  # makes the game's table of records
    settings: Callable[[App], Section] | None = None  # makes the game's page of settings
    shortcut: Shortcut | None = None
    # Opens a puzzle file or text that was dropped on the home screen. If the second argument is
    # None, it opens the puzzle that is in the clipboard.
    receive: Callable[[App, Dropped | None], None] | None = None
