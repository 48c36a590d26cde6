"""The part of a game's record that needs a window."""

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
    """A live picture."""

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...


class Shortcut(NamedTuple):
    """A button of the home screen."""

    label: str
    action: Action
    scene: Callable[[App], Scene]


@dataclass(frozen=True)
class Screens:
    first_scene: Callable[[App], Scene]
    preview: Callable[[App], Preview]  # the picture on its card
    progress: Callable[[App], str] = lambda app: ""  # how far the player has come
    records: Callable[[Store], Table] | None = None  # its part of the records page
    settings: Callable[[App], Section] | None = None
    shortcut: Shortcut | None = None
    # For a puzzle that is dropped on the home screen, or (given None) pasted there.
    receive: Callable[[App, Dropped | None], None] | None = None
