"""The app: it owns the window and the services, and runs the frames."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import pygame

from game.engine import content
from game.engine.storage.settings import SETTINGS, Settings
from game.engine.storage.store import Store
from game.engine.ui.actions import Action, Dropped, Event, Press
from game.engine.ui.audio import Audio
from game.engine.ui.canvas import Canvas
from game.engine.ui.clipboard import Clipboard
from game.engine.ui.input import Input
from game.engine.ui.jobs import budget
from game.engine.ui.presenter import Presenter
from game.engine.ui.scene import SceneManager
from game.engine.ui.stamps import Stamps
from game.engine.ui.theme import DARK, LIGHT
from game.engine.ui.window import Window
from game.invaders.ui.pixel_art import sprite

LONGEST_FRAME = 0.25  # seconds; after a sleep, time does not catch up
EVENT_SECONDS = 0.05


class Cabinet(NamedTuple):
    """How whoever opened the window hears of the games of Invaders that are played in it."""

    seed: int | None = None
    on_game: Callable[[], object] = lambda: None
    on_score: Callable[[int], object] = lambda score: None


class App:
    def __init__(self, store: Store, cabinet: Cabinet) -> None:
        self.store, self.cabinet = store, cabinet
        self.window = Window()
        self.stamps = Stamps()

        self.audio = Audio()
        self.clipboard = Clipboard()
        self.input = Input()
        self.scenes = SceneManager()
        self.presenter = Presenter(self)
        self._events: deque[Event | None] = deque()  # None: the window was closed
        self._frames = 0

    @property
    def settings(self) -> Settings:
        return self.store.load(SETTINGS)

    @property
    def running(self) -> bool:
        return bool(self.scenes.stack) or self.scenes.changing

    def change_setting(self, name: str, value: Any) -> None:
        if getattr(self.settings, name) != value:
            self.store.change(SETTINGS, lambda settings: setattr(settings, name, value))
            self._apply_settings()

    def canvas(self) -> Canvas:
        theme = LIGHT if self.settings.light_theme else DARK
        window, calm = self.window, self.settings.reduced_motion
        return Canvas(window.surface, window.scale, theme, self.stamps, calm, self.input.pointer)

    def animation_seconds(self, seconds: float) -> float:
        """How far to animate pieces in this frame. With reduced motion they arrive at once."""
        return math.inf if self.settings.reduced_motion else seconds

    def notify(self, text: str, *, problem: bool = False) -> None:
        self.presenter.toasts.add(text, problem=problem)

    def copy(self, text: str, what: str) -> None:
        try:
            self.clipboard.copy(text)
        except ValueError as error:
            self.notify(f"Nothing was copied: {error}.", problem=True)
        else:
            self.notify(f"{what} copied.")

    def show_help(self) -> None:
        from game.engine.ui.dialogs.help import HelpDialog

        pages = [scene.help for scene in self.scenes.stack if scene.help]
        if pages and not isinstance(self.scenes.top, HelpDialog):
            self.scenes.push(HelpDialog(self, pages[-1]))

    def frame(self, seconds: float) -> None:
        if self._frames < 2:
            self._start_up()
        self._frames += 1
        if self.scenes.changing:
            self._change_scene()
        if self.scenes.stack:
            self._handle_events()
        if self.scenes.stack:
            seconds = min(seconds, LONGEST_FRAME)
            was_moving = self.scenes.top.moving
            if not self.scenes.changing:
                self.scenes.top.update(seconds)
            self.store.tick()
            while self.store.notices:
                self.presenter.toasts.add(self.store.notices.pop(0), problem=True, lasting=True)
            self.presenter.present(seconds, was_moving or self.scenes.top.moving)

    def close(self) -> None:
        try:
            self.scenes.close_all()
        finally:
            self.store.flush()
            pygame.quit()

    def _start_up(self) -> None:
        """Devices can be slow to open, so they wait until there is something to look at."""
        if self._frames == 0:
            self._apply_settings()
            pygame.display.set_icon(sprite(self.stamps, "sniper", 0, DARK["cyan"], 4))
        else:
            self.audio.start()
            pygame.joystick.init()

    def _apply_settings(self) -> None:
        self.audio.volume = 0 if self.settings.muted else self.settings.volume
        self.window.set_full_screen(self.settings.full_screen)
        self.presenter.invalidate()

    def _change_scene(self) -> None:
        self.scenes.settle()
        self.presenter.begin_transition()
        page = self.scenes.top.help if self.scenes.stack else ""
        name = page.partition("/")[2]
        if page and name not in self.settings.visited:
            self.store.change(SETTINGS, lambda settings: settings.visited.append(name))
            if prompt := content.help_page(page).prompt:
                self.notify(prompt)

    def _handle_events(self) -> None:
        for raw in pygame.event.get():
            if raw.type == pygame.QUIT:
                self._events.append(None)
            self._events += self.input.translate(raw, self.window.scale)
            self.presenter.redraw()
        # What follows a change of scene is for the new scene, once it has been laid out.
        has_time = budget(EVENT_SECONDS)
        while self._events and self.presenter.laid_out and not self.scenes.changing and has_time():
            event = self._events.popleft()
            self.presenter.redraw()
            if event is None:
                self.scenes.close_all()
                return
            if not self.scenes.top.handle(event):
                self._handle_globally(event)

    def _handle_globally(self, event: Event) -> None:
        match event:
            case Press(Action.HELP):
                self.show_help()
            case Press(Action.FULL_SCREEN):
                self.change_setting("full_screen", not self.settings.full_screen)
            case Press(Action.MUTE):
                self.change_setting("muted", not self.settings.muted)
                self.notify("Sound is off." if self.settings.muted else "Sound is on.")
            case Dropped():
                self.notify("To open a puzzle, drop it on the home screen or on Rectangula.")
