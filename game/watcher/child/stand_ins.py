"""Replacements for functions that would wait, show a window, or start another program."""

import builtins
import os
import sys
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

from game.watcher.child.imports import do_nothing, patch_on_import

TERMINAL_COMMANDS = ("", "cls", "clear", "pause", "color")


def skip_main_loops() -> None:
    """Disable the main loops of window libraries, which would wait until the window is closed."""

    def patch_tkinter(tkinter: ModuleType) -> None:
        vars(tkinter)["mainloop"] = tkinter.Misc.mainloop = do_nothing

    def patch_cmu_graphics(package: ModuleType) -> None:
        for module in (package, getattr(package, "cmu_graphics", package)):
            vars(module).update(dict.fromkeys(("run", "runApp", "runAppWithScreens"), do_nothing))

    patch_on_import("tkinter", patch_tkinter)
    patch_on_import(
        "turtle", lambda module: setattr(module.TurtleScreenBase, "mainloop", do_nothing)
    )
    patch_on_import("cmu_graphics", patch_cmu_graphics)
    patch_on_import("matplotlib.pyplot", lambda pyplot: setattr(pyplot, "show", do_nothing))


def hide_windows() -> None:
    """Stop pygame, matplotlib, tkinter and turtle from showing windows or waiting for them."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", MPLBACKEND="Agg")

    def patch_tkinter(tkinter: ModuleType) -> None:
        for window in (tkinter.Tk, tkinter.Toplevel):
            window.__init__ = _wrap_to_hide(window.__init__)
        tkinter.Wm.deiconify = tkinter.Wm.wm_deiconify = do_nothing
        for name in ("wait_window", "wait_variable", "wait_visibility", "grab_set"):
            setattr(tkinter.Misc, name, do_nothing)

    patch_on_import("tkinter", patch_tkinter)
    patch_on_import(
        "tkinter.commondialog", lambda module: setattr(module.Dialog, "show", do_nothing)
    )
    # Remove turtle's animation delay, because nobody can see the drawing.
    patch_on_import("turtle", lambda module: setattr(module.TurtleScreenBase, "_delay", do_nothing))


def _wrap_to_hide(make: Callable[..., None]) -> Callable[..., None]:
    """Return a version of a tkinter window's `__init__` that also hides the window."""

    def make_hidden(window: Any, *arguments: Any, **keywords: Any) -> None:
        make(window, *arguments, **keywords)
        window.withdraw()

    return make_hidden


def skip_shell_commands(refuse: Callable[[str], object]) -> None:
    """Make `os.system` do nothing. Call `refuse` unless the command is harmless, like "clear"."""

    def system(command: str) -> int:
        if os.fsdecode(command).strip().partition(" ")[0].lower() not in TERMINAL_COMMANDS:
            refuse("it starts another program")
        return 0

    vars(os)["system"] = system


def fork_new_processes() -> None:
    """Make `multiprocessing` fork, so that new processes also cannot change the real files."""

    def patch_multiprocessing(multiprocessing: ModuleType) -> None:
        context = multiprocessing.context._default_context
        context._default_context = multiprocessing.get_context("fork")

    if sys.platform != "win32":
        patch_on_import("multiprocessing", patch_multiprocessing)


def skip_test_runners() -> None:
    """Disable `unittest.main` and `pytest.main`, which could end Python while the file loads."""
    for runner in ("unittest", "pytest"):
        patch_on_import(runner, lambda module: setattr(module, "main", do_nothing))


def skip_sleeping() -> None:
    """Make `sleep` return at once. Some students slow their solvers down in order to watch them."""

    def patch_asyncio(asyncio: ModuleType) -> None:
        sleep = asyncio.sleep
        vars(asyncio)["sleep"] = lambda delay, result=None: sleep(0, result)

    vars(time)["sleep"] = do_nothing
    patch_on_import("asyncio", patch_asyncio)


def add_notebook_names() -> None:
    """Define `display`, which notebooks use without importing it."""
    vars(builtins)["display"] = print
