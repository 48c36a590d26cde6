"""The gallery of example programs, which opens from the home screen."""

import math
from collections.abc import Callable
from functools import partial

from game.engine.content import ASSETS, read_asset_tables
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Point
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, CODE, KICKER, PANEL_RADIUS, TITLE
from game.engine.ui.widgets.buttons import Button
from game.watcher.process.request import Request
from game.watcher.ui.scene import WatchScene

SECTIONS = {
    "watch": "See how recursion works",
    "bugs": "Find the bug",
    "inheritance": "Inheritance",
}
COLUMNS = 4
COMMANDS = "oopy watch hw10.py", 'oopy watch sort.py "sort([3, 1, 2])"', "oopy check hw10.py"


def request_for_example(example: dict[str, str]) -> Request:
    return Request.for_file(ASSETS / "watcher" / example["file"], example.get("call", ""))


class ExampleCard(Button):
    """A button that shows the title and the description of one example program."""

    radius = PANEL_RADIUS

    def __init__(self, example: dict[str, str], on_click: Callable[[], object]) -> None:
        super().__init__(example["title"], on_click)
        self._about = example["about"]

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        canvas.draw_panel(self.box)
        if pointer:
            canvas.draw_rounded_box(self.box, "grid", self.radius, border=2)
        title, room = self.box.inset(16, 10).cut_top(30, gap=2)
        canvas.draw_text(self.label, title.mid_left, TITLE, fit=title.w)
        canvas.draw_paragraph(self._about, room, BODY)


class GalleryScene(Scene):
    """The screen that lists the example programs, and explains how to watch your own file."""

    is_menu = True
    help = "watcher/gallery"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._examples = read_asset_tables("watcher", "gallery.toml")
        self.form.focus = self._examples["bugs"][0]["title"]

    def _open(self, example: dict[str, str]) -> None:
        self.app.scenes.push(WatchScene(self.app, request_for_example(example)))

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_header(
            canvas, "Watch your own code", "recursion and inheritance, step by step"
        )
        own, room = room.cut_top(112, gap=12)
        canvas.draw_panel(own)
        words, terminal = own.inset(24, 14).columns(2, gap=24)
        title, words = words.cut_top(30, gap=6)
        canvas.draw_text("Drop a .py file on this window.", title.mid_left, TITLE, fit=title.w)
        canvas.draw_paragraph(
            "It plays beside its calls and its variables. If it has a bug, you are taken "
            "to the line. Or use a terminal:",
            words,
            BODY,
        )
        canvas.draw_rounded_box(terminal, "ground", 10)
        command_rows = terminal.inset(16, 8).rows(len(COMMANDS), gap=0)
        for command, row in zip(COMMANDS, command_rows, strict=True):
            canvas.draw_text(command, row.mid_left, CODE, "cyan", fit=row.w)
        rows = sum(math.ceil(len(self._examples[section]) / COLUMNS) for section in SECTIONS)
        height = min(120, (room.h + 10 - 32 * len(SECTIONS)) / rows - 12)
        for section, heading in SECTIONS.items():
            top, room = room.cut_top(26, gap=4)
            canvas.draw_text(heading.upper(), top.mid_left, KICKER, "dim")
            examples = self._examples[section]
            for first in range(0, len(examples), COLUMNS):
                row, room = room.cut_top(height, gap=12)
                for example, box in zip(examples[first:], row.columns(COLUMNS, 12), strict=False):
                    self.form.show(canvas, ExampleCard(example, partial(self._open, example)), box)
            room = room.cut_top(2, gap=0)[1]
