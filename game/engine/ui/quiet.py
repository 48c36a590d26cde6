"""Keeps the system's own libraries quiet while a device is opened."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def system_complaints_hidden() -> Iterator[None]:
    """With no sound card or no display, ALSA and Wayland write straight to standard error."""
    if sys.platform != "linux" or sys.stderr is None:
        yield
        return
    usual = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(usual, 2)
        os.close(usual)
