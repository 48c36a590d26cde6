"""The home screen, which shows a large button for each game."""

import math
from functools import partial
from pathlib import Path
from random import Random

from game.engine.record import Game
from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Dropped, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.dialogs.menu import MenuItem, add_menu_commands
from game.engine.ui.dialogs.records import SHOW_RECORDS, RecordsDialog
from game.engine.ui.dialogs.settings import SettingsDialog
from game.engine.ui.geometry import Box, Point
from game.engine.ui.jobs import on_a_thread
from game.engine.ui.scene import Scene
from game.engine.ui.screens import Preview, Screens, Shortcut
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
from game.shell import games

MAX_SIZE = (1500, 1500)  # the maximum width and height of the contents, in layout units
STAR_COUNT = 70  # the number of stars in the background
WATCH = Action("WATCH", "w")
CLASSES = Action("CLASSES", "i")
SETTINGS = Action("SETTINGS", "o")
QUIT = Action("QUIT", "ctrl+q")
PROGRAM_SUFFIXES = (".py", ".ipynb")  # a dropped file of these types is treated as a program
MAX_IN_TWO_COLUMNS = 6  # with more games than this, their buttons are in three columns


class GameCard(Button):
    """A large button that opens a game. It shows the game's preview, title and progress."""

    radius = PANEL_RADIUS

    def __init__(self, plain: Button, game: Game, preview: Preview | None, progress: str) -> None:
        super().__init__(game.title, plain.on_click, plain.key, name=game.name)
        self.game, self.preview, self.progress = game, preview, progress

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        canvas.draw_panel(self.box)
        if pointer:
            canvas.draw_rounded_box(self.box, "grid", self.radius, border=2)
        inner = self.box.inset(20)
        if inner.h > inner.w * 0.9:
            picture, text_box = inner.cut_top(min(inner.w, inner.h - 150), gap=4)
        else:
            picture, text_box = inner.cut_left(min(inner.h, inner.w - 224), gap=24)
        canvas.draw_rounded_box(picture, "ground", 12)
        if self.preview:
            self.preview.draw(canvas, picture)
        title, text_box = text_box.inset(0, 14).cut_top(44, gap=4)
        canvas.draw_text(self.label, title.mid_left, HEADING, fit=title.w)
        canvas.draw_paragraph(self.game.tagline, text_box, BODY)
        foot = text_box.cut_bottom(16)[0]
        canvas.draw_text(self.progress, foot.mid_left, LABEL, "ink", fit=foot.w - 24)
        canvas.draw_text(self.key, foot.mid_right, KEY, "dim", RIGHT)


class HomeScene(Scene):
    """The first screen of the app, where the player chooses a game."""

    is_menu = True
    help = "shell/home"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.games = games.GAMES
        self.form.focus = self.games[0].name
        self._open_actions = [Action(game.name, str(n)) for n, game in enumerate(self.games, 1)]
        self._previews: dict[str, Preview] = {}
        self._progress: dict[str, str] = {}
        self._shortcuts: list[Shortcut] = []
        rng = Random(5)
        self._stars = [(rng.random(), rng.random(), rng.random()) for _ in range(STAR_COUNT)]

    def commands(self) -> Commands:
        commands: Commands = {
            actions.PASTE: partial(self._receive, None),
            WATCH: self._open_gallery,
            CLASSES: self._open_classes,
        }
        items = (
            MenuItem("Records", SHOW_RECORDS, self._show_records),
            MenuItem("Settings", SETTINGS, self._open_settings),
            MenuItem("Quit", QUIT, self.close),
        )
        commands |= add_menu_commands(self.app, items)
        for shortcut in self._shortcuts:
            commands[shortcut.action] = partial(self._open_shortcut, shortcut)
        for action, game in zip(self._open_actions, self.games, strict=True):
            commands[action] = partial(self._open, game)
        return commands

    def handle(self, event: Event) -> bool:
        if isinstance(event, Dropped):
            self._receive(event)
            return True
        return super().handle(event)

    def _open(self, game: Game) -> None:
        self.form.focus = game.name
        self.app.scenes.push(game.screens().first_scene(self.app))

    def _open_shortcut(self, shortcut: Shortcut) -> None:
        self.app.scenes.push(shortcut.scene(self.app))

    def _receive(self, dropped: Dropped | None) -> None:
        """Give a puzzle that was dropped on the window to the first game that can open puzzles.

        If `dropped` is None, the game reads the puzzle from the clipboard.
        """
        for game in self.games:
            if receive := game.screens().receive:
                receive(self.app, dropped)
                return

    def _open_gallery(self) -> None:
        from game.watcher.ui.gallery import GalleryScene  # imported late, for a faster start

        self.app.scenes.push(GalleryScene(self.app))

    def _open_classes(self) -> None:
        from game.classes.ui.scene import ClassesScene  # imported late, for a faster start

        self.app.scenes.push(ClassesScene(self.app))

    def intercept_drop(self, dropped: Dropped) -> bool:
        """If a Python program was dropped on the window, offer to run it and return True."""
        if (
            not isinstance(dropped.item, Path)
            or dropped.item.suffix.lower() not in PROGRAM_SUFFIXES
        ):
            return False
        from game.watcher.ui.run_dialog import RunDialog

        self.app.scenes.push(RunDialog(self.app, dropped.item, partial(self._receive, dropped)))
        return True

    def _show_records(self) -> None:
        tables = [table(self.app.store) for game in self.games if (table := game.screens().records)]
        self.app.scenes.push(RecordsDialog(self.app, tables))

    def _open_settings(self) -> None:
        sections = [make(self.app) for game in self.games if (make := game.screens().settings)]
        self.app.scenes.push(SettingsDialog(self.app, sections))

    def on_top(self) -> None:
        for game in self.games:
            if game.name in self._previews:
                self._progress[game.name] = game.screens().progress(self.app)

    @property
    def moving(self) -> bool:
        return len(self._previews) < len(self.games) or (
            self.app.input.focused and not self.app.settings[REDUCED_MOTION]
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if len(self._previews) < len(self.games):
            # After the first frame, import the games one by one in another thread, so that the
            # window does not freeze.
            if self.form.widgets and not self.jobs:
                game = self.games[len(self._previews)]
                self.jobs.start(
                    "load", partial(on_a_thread, game.screens), partial(self._add_game, game)
                )
        elif self.moving:
            for preview in self._previews.values():
                preview.update(seconds)

    def _add_game(self, game: Game, screens: Screens) -> None:
        """Add the picture, progress and extra button of a game that has just been imported."""
        self._previews[game.name] = screens.preview(self.app)
        self._progress[game.name] = screens.progress(self.app)
        self._shortcuts += filter(None, [screens.shortcut])

    def draw(self, canvas: Canvas) -> None:
        whole = canvas.box
        for x, y, brightness in self._stars:
            shade = canvas.mix("ground", "dim", round(0.15 + brightness**3 * 0.7, 1))
            canvas.fill(Box(x * whole.w, y * whole.h, 2, 2), shade)
        room = Box.around(
            whole.centre, min(whole.w * 0.9, MAX_SIZE[0]), min(whole.h - 88, MAX_SIZE[1])
        )
        header, room = room.cut_top(84, gap=22)
        canvas.draw_text("Oopy Arcade", (header.x, header.y + 26), DISPLAY)
        canvas.draw_text(
            "Play it yourself, or watch the search think.",
            (header.x, header.y + 66),
            Style(20),
            "dim",
        )
        foot, room = room.cut_bottom(52, gap=24)
        columns = 2 if len(self.games) <= MAX_IN_TWO_COLUMNS else 3
        rows = room.rows(math.ceil(len(self.games) / columns), gap=24)
        places = [box for row in rows for box in row.columns(columns, gap=24)]
        for game, action, box in zip(self.games, self._open_actions, places, strict=False):
            card = GameCard(
                self.button(game.title, action),
                game,
                self._previews.get(game.name),
                self._progress.get(game.name, ""),
            )
            self.form.show(canvas, card, box)
        footer_buttons = [self.button(label, action) for label, action, _ in self._shortcuts]
        footer_buttons += (
            self.button("Watch your own code", WATCH),
            self.button("Classes and inheritance", CLASSES),
        )
        self.form.show_row(canvas, foot, *footer_buttons, gap=24)
        buttons = Button("Help", self.app.show_help, "F1"), self.button("More", actions.MENU)
        self.form.show_row(
            canvas, Box(header.right - 228, header.y + 6, 228, BUTTON_HEIGHT), *buttons
        )
