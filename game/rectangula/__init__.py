"""Rectangula. Each part of its record is imported when it is first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from game.engine.record import Game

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


def first_scene(app: App) -> Scene:
    from game.rectangula.ui.front import FrontScene

    return FrontScene(app)


def settings(app: App) -> Section:
    from game.rectangula.ui.settings import section

    return section(app)


def preview(app: App) -> Preview:
    from game.rectangula.ui.preview import RectangulaPreview

    return RectangulaPreview(app)


def documents() -> list[Document[Any]]:
    from game.rectangula.daily import DAYS
    from game.rectangula.saves import DRAFTS, PUZZLES, RECORDS, STARS

    return [PUZZLES.document, DRAFTS.document, RECORDS, STARS, DAYS]


def records(store: Store) -> Table:
    from game.rectangula.results import times_table

    return times_table(store)


def add_commands(command_line: CommandLine) -> None:
    from game.rectangula.commands import add_commands

    add_commands(command_line)


def receive(app: App, dropped: Dropped | None) -> None:
    from game.rectangula.ui.exchange import receive
    from game.rectangula.ui.play import playing

    receive(app, lambda board: app.scenes.push(playing(app, board)), dropped)


GAME = Game(
    name="rectangula",
    title="Rectangula",
    tagline="Box every number in its own area.",
    tone="yellow",
    first_scene=first_scene,
    preview=preview,
    documents=documents,
    add_commands=add_commands,
    records=records,
    settings=settings,
    receive=receive,
)
