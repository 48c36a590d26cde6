"""A line on the terminal that shows that long work is going on."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

from solvers.search import Run, Task, finish

T = TypeVar("T")

QUIET_SECONDS = 0.5


def with_progress(task: Task[T], status: Callable[[], str]) -> T:
    """Finish a task. The line goes to standard error, and only if that is a terminal."""
    if not sys.stderr.isatty():
        return finish(task)
    run, began = Run(task), time.monotonic()
    due, shown = began + QUIET_SECONDS, ""
    try:
        for _ in run:
            if (now := time.monotonic()) > due:
                due = now + 0.1
                shown = f"{status()}, {now - began:.0f} s (Ctrl+C stops)".ljust(len(shown))
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
        return run.result
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
