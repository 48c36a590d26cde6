"""A progress line in the terminal, for work that takes a long time."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

from solvers.pauses import at_each_pause

T = TypeVar("T")

QUIET_SECONDS = 0.5  # work that ends sooner than this shows no progress line


def run_with_progress(work: Callable[[], T], status: Callable[[], str]) -> T:
    """Call `work` and return its result. While it runs, print `status()` again and again.

    The text is printed on one line of standard error, and only if that is a terminal.
    """
    if not sys.stderr.isatty():
        return work()
    start = time.monotonic()
    next_update, last_line = start + QUIET_SECONDS, ""

    def show(done: float) -> None:
        nonlocal next_update, last_line
        if (now := time.monotonic()) > next_update:
            percent = f" {done:.0%}" if done else ""
            line = f"{status()}{percent}, {now - start:.0f} s (Ctrl+C stops)"
            next_update, last_line = now + 0.1, line.ljust(len(last_line))
            print(f"\r{last_line}", end="", file=sys.stderr, flush=True)

    try:
        with at_each_pause(show):
            return work()
    finally:
        if last_line:
            print(f"\r{' ' * len(last_line)}\r", end="", file=sys.stderr, flush=True)
