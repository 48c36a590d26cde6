"""Where a student's process starts. It does one piece of work, and ends."""

import os
import pickle
import sys
from importlib import import_module
from pathlib import Path

from game.watcher.child.channel import Channel
from game.watcher.process.confinement import confine_self
from game.watcher.process.request import Request


def main() -> None:
    parent_pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    confine_self(parent_pipe)
    channel, work = Channel(Path(sys.argv[1])), import_module(f"{__package__}.{sys.argv[2]}")
    fields, *arguments = pickle.loads((channel.folder / "request").read_bytes())
    sys.dont_write_bytecode = True  # their folder stays as it was
    work.run(channel, Request(*fields), *arguments)
