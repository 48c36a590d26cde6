"""A line on the terminal that shows that long work is going on."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

from solvers.pauses import at_each_pause

T = TypeVar("T")

QUIET_SECONDS = 0.5


def with_progress(work: Callable[[], T], status: Callable[[], str]) -> T:
    """Do the work. The line goes to standard error, and only if that is a terminal."""
    if not sys.stderr.isatty():
        return work()
    began = time.monotonic()
    due, shown = began + QUIET_SECONDS, ""

    def show(done: float) -> None:
        nonlocal due, shown
        if (now := time.monotonic()) > due:
            share = f" {done:.0%}" if done else ""
            line = f"{status()}{share}, {now - began:.0f} s (Ctrl+C stops)"
            due, shown = now + 0.1, line.ljust(len(shown))
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        with at_each_pause(show):
            return work()
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
