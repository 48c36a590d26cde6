"""The knight's tour. Each part of its record is imported when it is first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from game.engine.record import Game

if TYPE_CHECKING:
    from game.engine.command_line import CommandLine
    from game.engine.model.records import Table
    from game.engine.storage.document import Document
    from game.engine.storage.store import Store
    from game.engine.ui.app import App
    from game.engine.ui.preview import Preview
    from game.engine.ui.scene import Scene


def first_scene(app: App) -> Scene:
    from game.knight.ui.play import KnightScene

    return KnightScene(app)


def preview(app: App) -> Preview:
    from game.knight.ui.preview import KnightPreview

    return KnightPreview(app)


def documents() -> list[Document[Any]]:
    from game.knight.saves import RECORDS, STARS, TOURS

    return [TOURS.document, RECORDS, STARS]


def records(store: Store) -> Table:
    from game.knight.records import table

    return table(store)


def add_commands(command_line: CommandLine) -> None:
    from game.knight.commands import add_commands

    add_commands(command_line)


GAME = Game(
    name="knight",
    title="Knight’s Tour",
    tagline="Visit every square, once.",
    tone="magenta",
    first_scene=first_scene,
    preview=preview,
    documents=documents,
    add_commands=add_commands,
    records=records,
)
