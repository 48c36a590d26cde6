"""What is replaced while a student's code runs: things that would wait for a person."""

import builtins
import os
import sys
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

from game.watcher.child.imports import after_import, return_at_once

TERMINAL_COMMANDS = ("", "cls", "clear", "pause", "color")


def skip_main_loops() -> None:
    """A window's main loop would wait until somebody closed the window."""

    def in_tkinter(tkinter: ModuleType) -> None:
        vars(tkinter)["mainloop"] = tkinter.Misc.mainloop = return_at_once

    def in_cmu_graphics(package: ModuleType) -> None:
        for module in (package, getattr(package, "cmu_graphics", package)):
            vars(module).update(
                dict.fromkeys(("run", "runApp", "runAppWithScreens"), return_at_once)
            )

    after_import("tkinter", in_tkinter)
    after_import("turtle", lambda own: setattr(own.TurtleScreenBase, "mainloop", return_at_once))
    after_import("cmu_graphics", in_cmu_graphics)
    after_import("matplotlib.pyplot", lambda pyplot: setattr(pyplot, "show", return_at_once))


def hide_windows() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", MPLBACKEND="Agg")

    def in_tkinter(tkinter: ModuleType) -> None:
        for window in (tkinter.Tk, tkinter.Toplevel):
            window.__init__ = _then_withdraw(window.__init__)
        tkinter.Wm.deiconify = tkinter.Wm.wm_deiconify = return_at_once
        for name in ("wait_window", "wait_variable", "wait_visibility", "grab_set"):
            setattr(tkinter.Misc, name, return_at_once)

    after_import("tkinter", in_tkinter)
    after_import("tkinter.commondialog", lambda own: setattr(own.Dialog, "show", return_at_once))
    # A turtle draws at walking pace, which nobody would see.
    after_import("turtle", lambda own: setattr(own.TurtleScreenBase, "_delay", return_at_once))


def _then_withdraw(make: Callable[..., None]) -> Callable[..., None]:
    def make_hidden(window: Any, *arguments: Any, **keywords: Any) -> None:
        make(window, *arguments, **keywords)
        window.withdraw()

    return make_hidden


def skip_shell_commands(refuse: Callable[[str], object]) -> None:
    """`os.system` does nothing. `refuse` is told if that may matter."""

    def system(command: str) -> int:
        if os.fsdecode(command).strip().partition(" ")[0].lower() not in TERMINAL_COMMANDS:
            refuse("it starts another program")
        return 0

    vars(os)["system"] = system


def fork_new_processes() -> None:
    """A fork keeps the scratch folder and the guard, and a new Python would not."""

    def in_multiprocessing(multiprocessing: ModuleType) -> None:
        usual = multiprocessing.context._default_context
        usual._default_context = multiprocessing.get_context("fork")

    if sys.platform != "win32":
        after_import("multiprocessing", in_multiprocessing)


def skip_test_runners() -> None:
    """A file that runs its own tests as it loads would end Python before we could."""
    for runner in ("unittest", "pytest"):
        after_import(runner, lambda module: setattr(module, "main", return_at_once))


def skip_sleeping() -> None:
    """Some solvers slow themselves down, to be watched."""

    def in_asyncio(asyncio: ModuleType) -> None:
        sleep = asyncio.sleep
        vars(asyncio)["sleep"] = lambda delay, result=None: sleep(0, result)

    vars(time)["sleep"] = return_at_once
    after_import("asyncio", in_asyncio)


def add_notebook_names() -> None:
    vars(builtins)["display"] = print
