"""Opening the window, and closing it safely whatever happens."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pygame

from game.engine.storage.store import Store, data_folder
from game.engine.ui.app import App
from game.engine.ui.dialogs.crash import CrashDialog, report
from game.engine.ui.main_loop import MainLoop
from game.engine.ui.scene import Scene
from game.engine.ui.window import NoDisplayError

FRAMES_PER_SECOND = 60


def launch(first_scenes: Callable[[App], list[Scene]], seed: int | None = None) -> int:
    """Return an exit status when the window has closed."""
    try:
        app = App(Store(data_folder()), seed)
    except NoDisplayError:
        pygame.quit()
        print(
            "oopy: there is no display to open a window on; `oopy solve` needs none",
            file=sys.stderr,
        )
        return 2
    loop = MainLoop(app)
    with _closing_on_hang_up():
        return _play_safely(loop, first_scenes)


@contextmanager
def _closing_on_hang_up() -> Iterator[None]:
    """When the terminal closes, the window closes and saves first, and only then is it obeyed."""
    hang_up = getattr(signal, "SIGHUP", None)  # Windows has none
    on_main_thread = threading.current_thread() is threading.main_thread()
    if hang_up is None or not on_main_thread or signal.getsignal(hang_up) is not signal.SIG_DFL:
        yield
        return
    hung_up = False

    def close_the_window(number: int, frame: object) -> None:
        nonlocal hung_up
        hung_up = True
        if pygame.display.get_init():
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    signal.signal(hang_up, close_the_window)
    try:
        yield
    finally:
        signal.signal(hang_up, signal.SIG_DFL)
        if hung_up:
            signal.raise_signal(hang_up)


def _play_safely(loop: MainLoop, first_scenes: Callable[[App], list[Scene]]) -> int:
    app = loop.app
    try:
        _play(loop, first_scenes)
    except Exception as error:
        message = report(app, error)
        _play(loop, lambda app: [CrashDialog(app, message)])
        return 1
    finally:
        app.close()
    return 0


def _play(loop: MainLoop, first_scenes: Callable[[App], list[Scene]]) -> None:
    app = loop.app
    for scene in first_scenes(app):
        app.scenes.push(scene)
    clock, seconds = pygame.time.Clock(), 0.0
    while app.running:
        loop.frame(seconds)
        seconds = clock.tick(FRAMES_PER_SECOND) / 1000
