"""OopyInvaders. Each part of its record is imported when it is first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from game.engine.record import Game

if TYPE_CHECKING:
    from game.engine.command_line import CommandLine
    from game.engine.model.records import Table
    from game.engine.storage.document import Document
    from game.engine.storage.store import Store
    from game.engine.ui.app import App
    from game.engine.ui.dialogs.settings import Section
    from game.engine.ui.preview import Preview
    from game.engine.ui.scene import Scene


def first_scene(app: App) -> Scene:
    from game.invaders.ui.title import title_scene

    return title_scene(app)


def preview(app: App) -> Preview:
    from game.invaders.ui.preview import InvadersPreview

    return InvadersPreview(app)


def documents() -> list[Document[Any]]:
    from game.invaders.saves import PROGRESS, SCORES

    return [SCORES, PROGRESS]


def records(store: Store) -> Table:
    from game.invaders.records import table

    return table(store)


def add_commands(command_line: CommandLine) -> None:
    from game.invaders.commands import add_commands

    add_commands(command_line)


def settings(app: App) -> Section:
    from game.invaders.ui.key_settings import KeySettings

    return KeySettings(app)


GAME = Game(
    name="invaders",
    title="OopyInvaders",
    tagline="Five sectors, five giants, one ship or two.",
    tone="cyan",
    first_scene=first_scene,
    preview=preview,
    documents=documents,
    add_commands=add_commands,
    records=records,
    settings=settings,
)
