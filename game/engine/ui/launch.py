"""Opening the window, running the app, and closing it safely even after an error."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pygame

from game.engine.storage.store import Store, data_folder
from game.engine.ui.app import App
from game.engine.ui.dialogs.crash import CrashDialog, report_crash
from game.engine.ui.main_loop import MainLoop
from game.engine.ui.scene import Scene
from game.engine.ui.window import NoDisplayError

FRAMES_PER_SECOND = 60


def launch(first_scenes: Callable[[App], list[Scene]], seed: int | None = None) -> int:
    """Open the window with `first_scenes(app)`, and return an exit status when it closes."""
    try:
        app = App(Store(data_folder()), seed)
    except NoDisplayError:
        pygame.quit()
        advice = "`oopy solve` and `oopy watch --json` work without one"
        print(f"oopy: there is no display to open a window on; {advice}", file=sys.stderr)
        return 2
    loop = MainLoop(app)
    with _close_on_hang_up():
        return _play_safely(loop, first_scenes)


@contextmanager
def _close_on_hang_up() -> Iterator[None]:
    """Make the app save and close its window before it exits, if its terminal is closed.

    Closing a terminal sends the signal SIGHUP. This catches the signal, and raises it again after
    the `with` block.
    """
    hang_up = getattr(signal, "SIGHUP", None)  # Windows has no SIGHUP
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
    """Run the app and return an exit status. After an unexpected error, show the crash dialog."""
    app = loop.app
    try:
        _play(loop, first_scenes)
    except Exception as error:
        message = report_crash(app, error)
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
