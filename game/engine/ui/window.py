"""The window itself: opening it, its size, and full screen."""

import contextlib
import ctypes
import math
import os
import sys
import warnings

import pygame

from game.engine.ui.quiet import system_complaints_hidden
from game.engine.ui.theme import DARK

TITLE = "Oopy Arcade"
USUAL_SIZE = (1280, 800)
LEAST_UNITS = (800 / 0.75, 800)  # every layout may count on this much room
LEAST_SCALE = 0.2
USUAL_DESKTOP = (1920, 1080)
KEY_REPEAT = (350, 45)


SDL_HINTS = {
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",  # or Alt+Tab would minimise a full screen
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",  # or the whole desktop would lose its effects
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
    pass


class Window:
    def __init__(self) -> None:
        _declare_dpi_awareness()
        for hint, value in SDL_HINTS.items():
            os.environ.setdefault(hint, value)
        try:
            with system_complaints_hidden():
                pygame.display.init()
            # With no display, SDL quietly falls back on a driver that shows nothing.
            if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get(
                "SDL_VIDEODRIVER"
            ):
                raise NoDisplayError
            if pygame.display.get_driver() in ("offscreen", "dummy"):
                self._windowed = USUAL_SIZE
            else:
                self._windowed = first_size(pygame.display.get_desktop_sizes()[0], _system_zoom())
            pygame.display.set_caption(TITLE)
            pygame.display.set_icon(window_icon())
            pygame.display.set_mode(self._windowed, pygame.RESIZABLE)
        except pygame.error as error:
            raise NoDisplayError from error
        pygame.font.init()
        pygame.key.set_repeat(*KEY_REPEAT)
        self.full_screen = False
        self._takes_text = True
        self._has_input_method = False
        self._place: tuple[int, int] | None = None

    @property
    def surface(self) -> pygame.Surface:
        """A window too small for any layout is drawn out of sight."""
        surface = pygame.display.get_surface()
        assert surface is not None
        least = [math.ceil(units * LEAST_SCALE) for units in LEAST_UNITS]
        if surface.get_width() < least[0] or surface.get_height() < least[1]:
            return pygame.Surface(least, 0, surface)
        return surface

    def suit(self, *, typing: bool, in_action: bool) -> None:
        """Set the keyboard and the screensaver for the scene that is on top.

        Only with text input on does a key say what it types, which is what finds + and - on any
        layout. But then a Chinese, Japanese or Korean input method swallows the letters.
        """
        pygame.display.set_allow_screensaver(not in_action)
        wanted = typing or not (in_action or self._has_input_method)
        if wanted != self._takes_text:
            self._takes_text = wanted
            if wanted:
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()

    def notice(self, raw: pygame.event.Event) -> None:
        if raw.type == pygame.TEXTEDITING and raw.text:
            self._has_input_method = True
        elif raw.type == pygame.WINDOWMOVED and not self.full_screen:
            self._place = raw.x, raw.y

    @property
    def scale(self) -> float:
        """Pixels for each layout unit."""
        width, height = self.surface.get_size()
        return min(width / LEAST_UNITS[0], height / LEAST_UNITS[1])

    def set_full_screen(self, wanted: bool) -> None:
        if wanted == self.full_screen:
            return
        self.full_screen = wanted
        if wanted:
            self._windowed = self.surface.get_size()
            # Only SCALED makes pygame keep the desktop's video mode, so that Alt+Tab works.
            for flags in (pygame.FULLSCREEN | pygame.SCALED, pygame.FULLSCREEN):
                with contextlib.suppress(pygame.error):
                    self._set_mode(pygame.display.get_desktop_sizes()[0], flags)
                    self._set_mode(pygame.display.get_window_size(), flags)  # on another monitor
                    return
        if self._place:
            os.environ["SDL_VIDEO_WINDOW_POS"] = "{},{}".format(*self._place)
        self._set_mode(self._windowed, pygame.RESIZABLE)
        os.environ.pop("SDL_VIDEO_WINDOW_POS", None)
        surface = self.surface
        if surface.get_size() != self._windowed or not surface.get_flags() & pygame.RESIZABLE:
            self._set_mode(self._windowed, pygame.RESIZABLE)  # the first call only left full screen

    @staticmethod
    def _set_mode(size: tuple[int, int], flags: int) -> None:
        with warnings.catch_warnings(action="ignore"):  # of a size that changes, or a slow renderer
            pygame.display.set_mode(size, flags)


def first_size(desktop: tuple[int, int], zoom: float) -> tuple[int, int]:
    """Larger on a dense screen, but never larger than the desktop."""
    zoom = max(zoom, min(desktop[0] / USUAL_DESKTOP[0], desktop[1] / USUAL_DESKTOP[1]), 1)
    width = min(USUAL_SIZE[0] * zoom, desktop[0] - 16 * zoom)
    height = min(USUAL_SIZE[1] * zoom, desktop[1] - 80 * zoom)
    return round(width), round(height)


def _system_zoom() -> float:
    if sys.platform == "win32":
        with contextlib.suppress(AttributeError, OSError):
            return int(ctypes.windll.user32.GetDpiForSystem()) / 96
    return 1


def window_icon() -> pygame.Surface:
    icon = pygame.Surface((len(ICON[0]), len(ICON[0])), pygame.SRCALPHA)
    top = (icon.get_height() - len(ICON)) // 2
    for y, row in enumerate(ICON, top):
        for x, dot in enumerate(row):
            if dot != ".":
                icon.set_at((x, y), DARK["ink" if dot == "o" else "cyan"])
    return pygame.transform.scale(icon, (4 * icon.get_width(), 4 * icon.get_height()))


def _declare_dpi_awareness() -> None:
    """Or Windows would stretch the window on a dense screen, and blur it."""
    if sys.platform == "win32":
        with contextlib.suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
