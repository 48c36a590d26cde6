"""A gallery of example programs, which opens from Home."""

from collections.abc import Callable
from functools import partial

from game.engine.content import ASSETS, asset_tables
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Point
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, CODE, KICKER, PANEL_RADIUS, TITLE, Style
from game.engine.ui.widgets.buttons import Button
from game.watcher.process.request import Request
from game.watcher.ui.scene import WatchScene

SHELVES = {"watch": "See how it works", "bugs": "Find the bug"}
COLUMNS = 4
WAYS = ("oopy watch hw10.py", 'oopy watch sort.py "sort([3, 1, 2])"', "oopy check hw10.py")


def request_for_example(example: dict[str, str]) -> Request:
    return Request.of_file(ASSETS / "watcher" / example["file"], example.get("call", ""))


class ExampleCard(Button):
    radius = PANEL_RADIUS

    def __init__(self, example: dict[str, str], on_click: Callable[[], object]) -> None:
        super().__init__(example["title"], on_click)
        self._about, self._call = example["about"], example.get("call", example["file"])

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        canvas.panel(self.box)
        if pointer:
            canvas.rounded(self.box, "grid", self.radius, border=2)
        title, room = self.box.inset(18, 12).cut_top(30, gap=2)
        canvas.text(self.label, title.mid_left, TITLE, fit=title.w)
        canvas.paragraph(self._about, room, BODY)
        foot = room.cut_bottom(22)[0]
        canvas.text(self._call, foot.mid_left, Style(14, "Mono"), "cyan", fit=foot.w)


class GalleryScene(Scene):
    is_menu = True
    help = "watcher/gallery"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._examples = asset_tables("watcher", "gallery.toml")
        self.form.focus = self._examples["bugs"][0]["title"]

    def _open(self, example: dict[str, str]) -> None:
        self.app.scenes.push(WatchScene(self.app, request_for_example(example)))

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_header(canvas, "Watch your own code", "any recursion, step by step")
        own, room = room.cut_top(128, gap=20)
        canvas.panel(own)
        words, ways = own.inset(24, 18).columns(2, gap=24)
        title, words = words.cut_top(30, gap=6)
        canvas.text("Drop a .py file on this window.", title.mid_left, TITLE, fit=title.w)
        canvas.paragraph(
            "It plays beside its calls and its variables. If it has a bug, you are taken "
            "to the line. Or use a terminal:",
            words,
            BODY,
        )
        canvas.rounded(ways, "ground", 10)
        for command, row in zip(WAYS, ways.inset(16, 8).rows(len(WAYS), gap=0), strict=True):
            canvas.text(command, row.mid_left, CODE, "cyan", fit=row.w)
        rows = sum(-(-len(self._examples[shelf]) // COLUMNS) for shelf in SHELVES)
        height = min(140, (room.h - 42 * len(SHELVES)) / rows - 14)
        for shelf, heading in SHELVES.items():
            top, room = room.cut_top(26, gap=6)
            canvas.text(heading.upper(), top.mid_left, KICKER, "dim")
            examples = self._examples[shelf]
            for first in range(0, len(examples), COLUMNS):
                row, room = room.cut_top(height, gap=14)
                for example, box in zip(examples[first:], row.columns(COLUMNS, 14), strict=False):
                    self.form.show(canvas, ExampleCard(example, partial(self._open, example)), box)
            room = room.cut_top(10, gap=0)[1]
