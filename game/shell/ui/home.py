"""The home screen: a card for each game."""

from functools import partial
from random import Random
from typing import TYPE_CHECKING

from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Dropped, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.scene import Scene
from game.engine.ui.theme import (
    BODY,
    BUTTON_HEIGHT,
    DISPLAY,
    HEADING,
    KEY,
    LABEL,
    PANEL_RADIUS,
    Style,
)
from game.engine.ui.widgets.buttons import Button
from game.invaders.ui.key_settings import KeySettings
from game.shell.ui.catalogue import GAMES, Entry, open_game

if TYPE_CHECKING:
    from game.shell.ui.previews import Preview

OPENERS = tuple(Action(entry.name, str(number)) for number, entry in enumerate(GAMES, 1))
LARGEST = (1500, 1500)
STARS = 70


class GameCard(Button):
    radius = PANEL_RADIUS

    def __init__(
        self, plain: Button, entry: Entry, preview: "Preview | None", progress: str
    ) -> None:
        super().__init__(entry.title, plain.on_click, plain.key, name=entry.name)
        self.entry, self.preview, self.progress = entry, preview, progress

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        canvas.rounded(
            self.box, canvas.mix("panel", "cell", 0.6) if pointer else "panel", self.radius
        )
        inner = self.box.inset(20)
        if inner.h > inner.w * 0.9:
            picture, words = inner.cut_top(min(inner.w, inner.h - 150), gap=4)
        else:
            picture, words = inner.cut_left(min(inner.h, inner.w - 224), gap=24)
        canvas.rounded(picture, "ground", 12)
        if self.preview:
            self.preview.draw(canvas, picture)
        title, words = words.inset(0, 14).cut_top(44, gap=4)
        canvas.text(self.label, title.mid_left, HEADING, fit=title.w)
        canvas.paragraph(self.entry.tagline, words, BODY)
        foot = words.cut_bottom(16)[0]
        canvas.text(self.progress, foot.mid_left, LABEL, self.entry.tone, fit=foot.w - 24)
        canvas.text(self.key, foot.mid_right, KEY, "dim", RIGHT)


class HomeScene(Scene):
    is_menu = True
    help = "shell/home"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.form.focus = GAMES[0].name
        self._previews: dict[str, Preview] = {}
        self._progress: dict[str, str] = {}
        rng = Random(5)
        self._stars = [(rng.random(), rng.random(), rng.random()) for _ in range(STARS)]

    def commands(self) -> Commands:
        openers = {
            action: partial(self._open, entry.name)
            for action, entry in zip(OPENERS, GAMES, strict=True)
        }
        return {**openers, actions.PASTE: partial(self._open_puzzle, None)}

    def handle(self, event: Event) -> bool:
        if isinstance(event, Dropped):
            self._open_puzzle(event)
            return True
        return super().handle(event)

    def _open(self, name: str) -> None:
        self.form.focus = name
        self.app.scenes.push(open_game(self.app, name))

    def _open_puzzle(self, dropped: Dropped | None) -> None:
        from game.rectangula.ui.exchange import receive
        from game.rectangula.ui.play import RectangulaScene

        if board := receive(self.app, dropped):
            scene = RectangulaScene(self.app)
            scene.open_board(board)
            self.app.scenes.push(scene)

    def _open_settings(self) -> None:
        from game.engine.ui.dialogs.settings import SettingsDialog

        self.app.scenes.push(SettingsDialog(self.app, [KeySettings(self.app)]))

    def on_top(self) -> None:
        self._progress = {name: preview.progress() for name, preview in self._previews.items()}

    @property
    def moving(self) -> bool:
        return len(self._previews) < len(GAMES) or (
            self.app.input.focused and not self.app.settings[REDUCED_MOTION]
        )

    def update(self, seconds: float) -> None:
        if len(self._previews) < len(GAMES):
            if self.form.widgets:  # the first frame does not wait for the games to load
                from game.shell.ui.previews import PREVIEWS

                name = GAMES[len(self._previews)].name
                self._previews[name] = PREVIEWS[name](self.app)
                self.on_top()
        elif self.moving:
            for preview in self._previews.values():
                preview.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        whole = canvas.box
        for x, y, brightness in self._stars:
            shade = canvas.mix("ground", "dim", round(0.15 + brightness**3 * 0.7, 1))
            canvas.fill(Box(x * whole.w, y * whole.h, 2, 2), shade)
        room = Box.around(
            whole.centre, min(whole.w * 0.9, LARGEST[0]), min(whole.h - 88, LARGEST[1])
        )
        header, room = room.cut_top(84, gap=22)
        canvas.text("Oopy Arcade", (header.x, header.y + 26), DISPLAY)
        canvas.text(
            "Play it yourself, or watch the search think.",
            (header.x, header.y + 66),
            Style(20),
            "dim",
        )
        places = [box for row in room.rows(2, gap=24) for box in row.columns(2, gap=24)]
        for entry, action, box in zip(GAMES, OPENERS, places, strict=True):
            card = GameCard(
                self.button(entry.title, action),
                entry,
                self._previews.get(entry.name),
                self._progress.get(entry.name, ""),
            )
            self.form.show(canvas, card, box)
        buttons = (
            Button("Settings", self._open_settings),
            Button("Help", self.app.show_help, "F1"),
            Button("Quit", self.close),
        )
        self.form.show_row(
            canvas, Box(header.right - 354, header.y + 12, 354, BUTTON_HEIGHT), *buttons
        )
