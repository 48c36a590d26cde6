"""`App`, which holds the window and the services that all scenes share."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

import pygame

from game.engine.storage.settings import (
    FULL_SCREEN,
    LIGHT_THEME,
    MUSIC_VOLUME,
    MUTED,
    REDUCED_MOTION,
    VOLUME,
    Setting,
    Settings,
)
from game.engine.storage.store import Store
from game.engine.ui import actions
from game.engine.ui.actions import Event, Press
from game.engine.ui.audio import Audio
from game.engine.ui.canvas import Canvas
from game.engine.ui.clipboard import Clipboard
from game.engine.ui.input import Input
from game.engine.ui.jobs import start_budget
from game.engine.ui.scene_manager import SceneManager
from game.engine.ui.surface_cache import SurfaceCache
from game.engine.ui.theme import DARK, LIGHT
from game.engine.ui.widgets.toasts import Toasts
from game.engine.ui.window import Window

T = TypeVar("T")

# After this many seconds of drawing in one frame, large pictures are left for the next frame.
PAINT_SECONDS = 0.006


class App:
    """The running app: its window, sound, input, saves and scenes. `MainLoop` runs its frames."""

    def __init__(self, store: Store, seed: int | None = None) -> None:
        self.store = store
        self.seed = seed  # the random seed for a repeatable game, or None
        self.settings = Settings(store)
        self.window = Window()
        self.surfaces = SurfaceCache()

        self.audio = Audio()
        self.clipboard = Clipboard()
        self.input = Input()
        self.scenes: SceneManager[Any] = SceneManager()
        self.toasts = Toasts()
        # The events to handle; a None in this queue closes the window.
        self.events: deque[Event | None] = deque()
        self.picture_due = True
        # Returns whether the current frame has time left for background work.
        self.has_time: Callable[[], bool] = lambda: False

    @property
    def running(self) -> bool:
        return bool(self.scenes.stack) or self.scenes.changing

    def change_setting(self, setting: Setting[T], value: T) -> None:
        if self.settings[setting] != value:
            self.settings[setting] = value
            self.apply_settings()

    def apply_settings(self) -> None:
        self.audio.volume = 0 if self.settings[MUTED] else self.settings[VOLUME]
        self.audio.set_music_volume(0 if self.settings[MUTED] else self.settings[MUSIC_VOLUME])
        self.window.set_full_screen(self.settings[FULL_SCREEN])
        self.redraw()

    def redraw(self) -> None:
        """Ask for the next frame to be drawn, even if nothing in the scene is moving."""
        self.picture_due = True

    def canvas(self) -> Canvas:
        theme = LIGHT if self.settings[LIGHT_THEME] else DARK
        window, calm = self.window, self.settings[REDUCED_MOTION]
        pointer, has_time = self.input.pointer, start_budget(PAINT_SECONDS)
        return Canvas(window.surface, window.scale, theme, self.surfaces, calm, pointer, has_time)

    def animation_seconds(self, seconds: float) -> float:
        """Return how many seconds to advance animations by in a frame that took `seconds`.

        With reduced motion the result is infinite, so every animation finishes at once.
        """
        return math.inf if self.settings[REDUCED_MOTION] else seconds

    def notify(self, text: str, *, problem: bool = False) -> None:
        """Show a short message at the top of the window. A `problem` has a red border."""
        self.toasts.add(text, problem=problem)

    def copy(self, text: str, what: str) -> None:
        """Copy `text` to the clipboard, and tell the player that `what` was copied."""
        try:
            self.clipboard.copy(text)
        except ValueError as error:
            self.notify(f"Nothing was copied: {error}.", problem=True)
        else:
            self.notify(f"{what} copied.")

    def show_help(self) -> None:
        self.events.append(Press(actions.HELP))

    def close(self) -> None:
        try:
            self.scenes.close_all()
        finally:
            self.store.flush()
            self.audio.stop_sounds()  # pygame can crash if a sound ends while it quits
            pygame.quit()
