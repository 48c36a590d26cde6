"""The record that is all that the shell knows of a game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from game.engine.command_line import CommandLine
    from game.engine.model.records import Table
    from game.engine.storage.document import Document
    from game.engine.storage.store import Store
    from game.engine.ui.actions import Dropped
    from game.engine.ui.app import App
    from game.engine.ui.dialogs.settings import Section
    from game.engine.ui.preview import Preview
    from game.engine.ui.scene import Scene


@dataclass(frozen=True)
class Game:
    """Its parts are functions, so that each can import what it needs when it is first wanted."""

    name: str  # its command
    title: str
    tagline: str
    tone: str  # the colour of its card
    first_scene: Callable[[App], Scene]  # which has the game's help
    preview: Callable[[App], Preview]  # the card's picture, and its line of records
    documents: Callable[[], Sequence[Document[Any]]]
    add_commands: Callable[[CommandLine], None] | None = None  # None: its name opens it
    records: Callable[[Store], Table] | None = None  # its part of the records page
    settings: Callable[[App], Section] | None = None
    # For a puzzle that is dropped on the home screen, or (given None) pasted there.
    receive: Callable[[App, Dropped | None], None] | None = None
