"""A line on the terminal that shows that long work is going on."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

from solvers.search import Task, finish

T = TypeVar("T")

QUIET_SECONDS = 0.5


def with_progress(task: Task[T], status: Callable[[], str]) -> T:
    """Finish a task. The line goes to standard error, and only if that is a terminal."""
    if not sys.stderr.isatty():
        return finish(task)
    began = time.monotonic()
    due, shown = began + QUIET_SECONDS, ""
    try:
        while True:
            next(task)
            if (now := time.monotonic()) > due:
                due, shown = (
                    now + 0.1,
                    f"{status()}, {now - began:.0f} s (Ctrl+C stops)".ljust(len(shown)),
                )
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
