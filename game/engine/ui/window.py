"""The window: opening it, choosing its size, and switching to full screen."""

import contextlib
import ctypes
import math
import os
import sys
import warnings

import pygame

from game.engine.ui.quiet import hide_system_errors
from game.engine.ui.theme import DARK

TITLE = "Oopy Arcade"
DEFAULT_SIZE = (1280, 800)  # the window's width and height in pixels
MIN_UNITS = (800 / 0.75, 800)  # the window is at least this large, in layout units
MIN_SCALE = 0.2  # the minimum number of pixels in one layout unit
NORMAL_DESKTOP = (1920, 1080)  # on a larger desktop, the window opens larger too
# Milliseconds before a key that is kept down first repeats, and between later repeats.
KEY_REPEAT = (350, 45)


SDL_HINTS = {
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",  # Alt+Tab must not minimise the window
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",  # keeps the desktop's visual effects on
}
ICON = (
    ".#...##...#.",
    ".##########.",
    "..##oooo##..",
    ".###o..o###.",
    "####oooo####",
    "#..######..#",
    "...#.##.#...",
    "..#......#..",
)


class NoDisplayError(Exception):
    """Raised when there is no display on which to open a window."""


class Window:
    """The app's one window."""

    def __init__(self) -> None:
        _declare_dpi_awareness()
        for hint, value in SDL_HINTS.items():
            os.environ.setdefault(hint, value)
        try:
            with hide_system_errors():
                pygame.display.init()
            # With no display, pygame raises no error, and uses a driver that shows nothing.
            is_invisible = pygame.display.get_driver() in ("offscreen", "dummy")
            if is_invisible and not os.environ.get("SDL_VIDEODRIVER"):
                raise NoDisplayError
            if is_invisible:
                self._windowed_size = DEFAULT_SIZE
            else:
                self._windowed_size = choose_size(
                    pygame.display.get_desktop_sizes()[0], _read_system_zoom()
                )
            pygame.display.set_caption(TITLE)
            pygame.display.set_icon(_make_icon())
            pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
        except pygame.error as error:
            raise NoDisplayError from error
        pygame.font.init()
        pygame.key.set_repeat(*KEY_REPEAT)
        self.full_screen = False
        self._takes_text = True
        self._has_input_method = False
        self._position: tuple[int, int] | None = None

    @property
    def surface(self) -> pygame.Surface:
        """The surface to draw on. If the window is too small, this is a hidden surface instead."""
        surface = pygame.display.get_surface()
        assert surface is not None
        min_size = [math.ceil(units * MIN_SCALE) for units in MIN_UNITS]
        if surface.get_width() < min_size[0] or surface.get_height() < min_size[1]:
            return pygame.Surface(min_size, 0, surface)
        return surface

    def configure_input(self, *, typing: bool, real_time: bool) -> None:
        """Turn text input and the screensaver on or off, to suit the top scene.

        A key event includes its character only while text input is on, and we need the character to
        find + and - on any keyboard layout. But while text input is on, a Chinese, Japanese or
        Korean input method takes the letter keys for itself.
        """
        pygame.display.set_allow_screensaver(not real_time)
        wanted = typing or not (real_time or self._has_input_method)
        if wanted != self._takes_text:
            self._takes_text = wanted
            if wanted:
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()

    def handle(self, raw: pygame.event.Event) -> None:
        """Record that the window moved, or that an input method (as for Chinese) is in use."""
        if raw.type == pygame.TEXTEDITING and raw.text:
            self._has_input_method = True
        elif raw.type == pygame.WINDOWMOVED and not self.full_screen:
            self._position = raw.x, raw.y

    @property
    def scale(self) -> float:
        """The number of pixels in one layout unit."""
        width, height = self.surface.get_size()
        return min(width / MIN_UNITS[0], height / MIN_UNITS[1])

    def set_full_screen(self, wanted: bool) -> None:
        if wanted == self.full_screen:
            return
        self.full_screen = wanted
        if wanted:
            self._windowed_size = self.surface.get_size()
            # Without SCALED, pygame changes the desktop's video mode, which breaks Alt+Tab.
            for flags in (pygame.FULLSCREEN | pygame.SCALED, pygame.FULLSCREEN):
                with contextlib.suppress(pygame.error):
                    self._set_mode(pygame.display.get_desktop_sizes()[0], flags)
                    # Set the mode again, because the window may be on a monitor of another size.
                    self._set_mode(pygame.display.get_window_size(), flags)
                    return
        if self._position:
            os.environ["SDL_VIDEO_WINDOW_POS"] = "{},{}".format(*self._position)
        self._set_mode(self._windowed_size, pygame.RESIZABLE)
        os.environ.pop("SDL_VIDEO_WINDOW_POS", None)
        surface = self.surface
        if surface.get_size() != self._windowed_size or not surface.get_flags() & pygame.RESIZABLE:
            # The first `_set_mode` may have left full screen without restoring the window's size.
            self._set_mode(self._windowed_size, pygame.RESIZABLE)

    @staticmethod
    def _set_mode(size: tuple[int, int], flags: int) -> None:
        # pygame may warn of a changed size or a slow renderer. Neither matters here.
        with warnings.catch_warnings(action="ignore"):
            pygame.display.set_mode(size, flags)


def choose_size(desktop: tuple[int, int], zoom: float) -> tuple[int, int]:
    """Return the window's starting size. It is larger on a high-resolution screen, if it fits."""
    zoom = max(zoom, min(desktop[0] / NORMAL_DESKTOP[0], desktop[1] / NORMAL_DESKTOP[1]), 1)
    width = min(DEFAULT_SIZE[0] * zoom, desktop[0] - 16 * zoom)
    height = min(DEFAULT_SIZE[1] * zoom, desktop[1] - 80 * zoom)
    return round(width), round(height)


def _read_system_zoom() -> float:
    """Return Windows' display scaling, such as 1.5 for 150%. On other systems, return 1."""
    if sys.platform == "win32":
        with contextlib.suppress(AttributeError, OSError):
            return int(ctypes.windll.user32.GetDpiForSystem()) / 96
    return 1


def _make_icon() -> pygame.Surface:
    icon = pygame.Surface((len(ICON[0]), len(ICON[0])), pygame.SRCALPHA)
    top = (icon.get_height() - len(ICON)) // 2
    for y, row in enumerate(ICON, top):
        for x, dot in enumerate(row):
            if dot != ".":
                icon.set_at((x, y), DARK["ink" if dot == "o" else "cyan"])
    return pygame.transform.scale(icon, (4 * icon.get_width(), 4 * icon.get_height()))


def _declare_dpi_awareness() -> None:
    """Tell Windows not to stretch the window on a high-resolution screen, which would blur it."""
    if sys.platform == "win32":
        with contextlib.suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
