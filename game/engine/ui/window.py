"""The window itself: opening it, its size, and full screen."""

import contextlib
import os
import sys

import pygame

from game.engine.ui.quiet import system_complaints_hidden
from game.engine.ui.theme import DARK

TITLE = "Oopy Arcade"
USUAL_SIZE = (1280, 800)
LEAST_UNITS = (800 / 0.75, 800)  # every layout may count on this much room
KEY_REPEAT = (350, 45)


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
        try:
            with system_complaints_hidden():
                pygame.display.init()
            # With no display, SDL quietly falls back on a driver that shows nothing.
            if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get(
                "SDL_VIDEODRIVER"
            ):
                raise NoDisplayError
            width, height = pygame.display.get_desktop_sizes()[0]
            if pygame.display.get_driver() in ("offscreen", "dummy"):
                self._windowed = USUAL_SIZE
            else:
                self._windowed = min(USUAL_SIZE[0], width - 16), min(USUAL_SIZE[1], height - 80)
            pygame.display.set_caption(TITLE)
            pygame.display.set_icon(window_icon())
            pygame.display.set_mode(self._windowed, pygame.RESIZABLE)
        except pygame.error as error:
            raise NoDisplayError from error
        pygame.font.init()
        pygame.key.set_repeat(*KEY_REPEAT)
        self.full_screen = False

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    @property
    def scale(self) -> float:
        """Pixels for each layout unit."""
        width, height = self.surface.get_size()
        return max(0.2, min(width / LEAST_UNITS[0], height / LEAST_UNITS[1]))

    def set_full_screen(self, wanted: bool) -> None:
        if wanted == self.full_screen:
            return
        self.full_screen = wanted
        if wanted:
            self._windowed = self.surface.get_size()
            with contextlib.suppress(pygame.error):
                pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
                return
        for _ in range(2):  # the first call leaves full screen, but may forget to be resizable
            pygame.display.set_mode(self._windowed, pygame.RESIZABLE)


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
        import ctypes

        with contextlib.suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
