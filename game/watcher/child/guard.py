"""Watches what a run is about to change, through Python's audit events.

The guard is the last defence of a scratch run against accidents. It is no sandbox.
"""

import contextlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from game.watcher.child.errors import refusal_text
from game.watcher.child.redirection import WRITING, absolute
from game.watcher.child.scratch import Scratch

STARTS_A_PROGRAM = (
    "subprocess.Popen",
    "_posixsubprocess.fork_exec",
    "_winapi.CreateProcess",
    "os.exec",
    "os.spawn",
    "os.posix_spawn",
    "os.startfile",
)
USES_THE_NETWORK = ("socket.connect", "socket.sendto", "socket.getaddrinfo")
# For each event, which of its arguments are paths that it changes.
CHANGES = {
    **dict.fromkeys(("os.remove", "os.mkdir", "os.truncate", "os.chmod", "os.utime"), (0,)),
    **dict.fromkeys(("open", "os.chown", "os.rmdir", "shutil.rmtree", "sqlite3.connect"), (0,)),
    **dict.fromkeys(("os.link", "os.symlink"), (1,)),
    "os.rename": (0, 1),
}
TAKES_ITS_CONTENTS = ("os.rename", "os.rmdir", "shutil.rmtree")


def _paths_changed(event: str, arguments: tuple[Any, ...]) -> Iterator[Path]:
    if event != "open" or arguments[2] & WRITING:
        for path in (arguments[index] for index in CHANGES[event]):
            if isinstance(path, str | bytes | os.PathLike):
                name = re.sub(r"^file:([^?]*).*", r"\1", os.fsdecode(path))  # as SQLite allows
                yield absolute(name)


def guard_real_files(private: Path, refuse: Callable[[str], object]) -> None:
    """Let this process change nothing outside `private`. `refuse` is told what it tried."""

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event in CHANGES:
            places = [Path(os.path.realpath(path)) for path in _paths_changed(event, arguments)]
            outside = [place for place in places if not place.is_relative_to(private)]
            reason = next((f"it changes {p}" for p in outside if not p.is_char_device()), "")
        elif event in STARTS_A_PROGRAM:
            reason = "it starts another program"
        elif event in USES_THE_NETWORK and "socketpair" not in sys._getframe(1).f_code.co_name:
            reason = "it uses the network"
        elif event in ("os.kill", "os.killpg") and not _is_in_our_group(arguments[0]):
            reason = "it signals another program"
        else:
            return
        if reason:
            refuse(reason)
            raise PermissionError(refusal_text(reason))

    sys.addaudithook(check)


def _is_in_our_group(process_id: int) -> bool:
    with contextlib.suppress(OSError):
        return sys.platform != "win32" and os.getpgid(process_id) == os.getpgid(0)
    return False


def keep_originals(scratch: Scratch) -> None:
    """Copy each file before this process first changes it, so that later runs can start alike."""

    def keep(event: str, arguments: tuple[Any, ...]) -> None:
        if event in CHANGES:
            for path in _paths_changed(event, arguments):
                if not path.is_relative_to(scratch.root.parent) and not path.is_char_device():
                    with contextlib.suppress(OSError, ValueError):  # the program must not notice
                        scratch.take(path, with_contents=event in TAKES_ITS_CONTENTS)

    sys.addaudithook(keep)
