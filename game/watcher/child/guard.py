"""Checks that run before a program changes a file, and block the change or save a copy first.

They are *audit hooks*: functions that Python calls before actions such as `open`. If a run must use
copies of the files, they block any change to a real file that `Redirection` has missed. They
protect against accidents only, not against harmful code.
"""

import contextlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from game.watcher.child.errors import describe_refusal
from game.watcher.child.redirection import WRITE_FLAGS, make_absolute
from game.watcher.child.scratch import Scratch

PROGRAM_EVENTS = (
    "subprocess.Popen",
    "_posixsubprocess.fork_exec",
    "_winapi.CreateProcess",
    "os.exec",
    "os.spawn",
    "os.posix_spawn",
    "os.startfile",
)
NETWORK_EVENTS = ("socket.connect", "socket.sendto", "socket.getaddrinfo")
# For each action that Python reports, which of its arguments are paths that it changes. For
# example, `os.rename` changes its arguments 0 and 1.
CHANGED_ARGUMENTS = {
    **dict.fromkeys(("os.remove", "os.mkdir", "os.truncate", "os.chmod", "os.utime"), (0,)),
    **dict.fromkeys(("open", "os.chown", "os.rmdir", "shutil.rmtree", "sqlite3.connect"), (0,)),
    **dict.fromkeys(("os.link", "os.symlink"), (1,)),
    "os.rename": (0, 1),
}
WHOLE_FOLDER_EVENTS = ("os.rename", "os.rmdir", "shutil.rmtree")


def _find_changed_paths(event: str, arguments: tuple[Any, ...]) -> Iterator[Path]:
    """Yield the absolute paths that the action `event`, such as "os.remove", is about to change."""
    if event != "open" or arguments[2] & WRITE_FLAGS:
        for path in (arguments[index] for index in CHANGED_ARGUMENTS[event]):
            if isinstance(path, str | bytes | os.PathLike):
                # SQLite also accepts a path in the form "file:path?options".
                name = re.sub(r"^file:([^?]*).*", r"\1", os.fsdecode(path))
                yield make_absolute(name)


def guard_real_files(private: Path, refuse: Callable[[str], object]) -> None:
    """Block the network, other programs, and changes to files outside the folder `private`.

    A blocked action calls `refuse` with a description, and then raises PermissionError.
    """

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event in CHANGED_ARGUMENTS:
            places = [
                Path(os.path.realpath(path)) for path in _find_changed_paths(event, arguments)
            ]
            outside = [place for place in places if not place.is_relative_to(private)]
            reason = next((f"it changes {p}" for p in outside if not p.is_char_device()), "")
        elif event in PROGRAM_EVENTS:
            reason = "it starts another program"
        elif event in NETWORK_EVENTS and "socketpair" not in sys._getframe(1).f_code.co_name:
            reason = "it uses the network"
        elif event in ("os.kill", "os.killpg") and not _is_in_our_group(arguments[0]):
            reason = "it signals another program"
        else:
            return
        if reason:
            refuse(reason)
            raise PermissionError(describe_refusal(reason))

    sys.addaudithook(check)


def _is_in_our_group(process_id: int) -> bool:
    with contextlib.suppress(OSError):
        return sys.platform != "win32" and os.getpgid(process_id) == os.getpgid(0)
    return False


def keep_originals(scratch: Scratch) -> None:
    """Copy each file before this process first changes it, so later runs can use the original."""

    def keep(event: str, arguments: tuple[Any, ...]) -> None:
        if event in CHANGED_ARGUMENTS:
            for path in _find_changed_paths(event, arguments):
                if not path.is_relative_to(scratch.root.parent) and not path.is_char_device():
                    # A failed copy must not disturb the student's program.
                    with contextlib.suppress(OSError, ValueError):
                        scratch.copy_in(path, with_contents=event in WHOLE_FOLDER_EVENTS)

    sys.addaudithook(keep)
