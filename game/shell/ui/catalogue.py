"""The games on offer. Each is imported when it is first opened, which keeps the start quick."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from game.engine.ui.app import App
from game.engine.ui.scene import Scene

if TYPE_CHECKING:
    from game.player.ui.puzzle import PuzzleScene


class Entry(NamedTuple):
    name: str
    title: str
    tagline: str
    tone: str


GAMES = (
    Entry("invaders", "OopyInvaders", "Hold the line, wave after wave.", "cyan"),
    Entry("rectangula", "Rectangula", "Box every number in its own area.", "yellow"),
    Entry("knight", "Knight’s Tour", "Visit every square, once.", "magenta"),
    Entry("nim", "Nim", "Take the last stick.", "green"),
)


def puzzle_scene(name: str) -> "Callable[[App], PuzzleScene[Any, Any]]":
    from game.knight.ui.play import KnightScene
    from game.nim.ui.play import NimScene
    from game.rectangula.ui.play import RectangulaScene

    scenes: dict[str, Callable[[App], PuzzleScene[Any, Any]]] = {
        "rectangula": RectangulaScene,
        "knight": KnightScene,
        "nim": NimScene,
    }
    return scenes[name]


def open_game(app: App, name: str) -> Scene:
    from game.invaders.ui.title import TitleScene

    return TitleScene(app) if name == "invaders" else puzzle_scene(name)(app)
