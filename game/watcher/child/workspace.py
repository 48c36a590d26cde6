"""The environment of a student's code: its files, imports, input and random numbers."""

import io
import os
import random
import shutil
import site
import sys
import tempfile
import tokenize
import traceback
from collections.abc import Callable
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import Any, NoReturn

from game.watcher.child import stand_ins
from game.watcher.child.channel import Channel
from game.watcher.child.errors import ErrorDescriber
from game.watcher.child.evaluation import RecursionLimit
from game.watcher.child.guard import guard_real_files, keep_originals
from game.watcher.child.imports import patch_on_import, prepare_imports
from game.watcher.child.own_files import OwnFiles
from game.watcher.child.redirection import Redirection
from game.watcher.child.scratch import Scratch
from game.watcher.child.streams import OutputStream, print_to, read_from
from game.watcher.model.program import Program
from game.watcher.model.source import Source
from game.watcher.process.messages import Stopped
from solvers.time_limit import Overrun

MAX_DATA_FILES = 100  # a run that uses copies of files starts with at most this many data files
MAX_DATA_FILE_BYTES = 1_000_000


class Workspace:
    """The environment in which the student's code runs.

    Call `use_real_files` or `use_scratch_files` once, before any of that code runs.
    """

    def __init__(self, program: Program, channel: Channel) -> None:
        self.program, self.channel = program, channel
        self.path = program.source.path  # the main file's path, as the student's code sees it
        self.files = OwnFiles(program.source)
        self.errors = ErrorDescriber(self.files, channel)
        self.recursion = RecursionLimit()
        self._seeds = count(program.seed)

    def use_real_files(self, originals: Scratch) -> None:
        """Set up a run on the real files. Save each file in `originals` before it is changed."""
        keep_originals(originals)
        self._prepare(list(self.program.import_path) or [str(self.files.folder)])

    def use_scratch_files(self) -> None:
        """Set up a run that changes only temporary copies of the files.

        The run sees the files as they were before the recorded run.
        """
        program, private = self.program, self.channel.folder
        scratch = self.files.scratch = self._make_scratch(private / "files")
        for source in (*program.helpers, program.source):
            self.path = str(_write_source(scratch, source))
            self.files.known[self.path] = source
        working = self.files.folder if program.shares_its_folder else Path.cwd()
        _copy_data_files(scratch, working)
        os.chdir(scratch.make_folder(working))
        (temporary := private / "temp").mkdir()
        tempfile.tempdir = os.environ["TMPDIR"] = str(temporary)
        stand_ins.hide_windows()
        stand_ins.skip_shell_commands(self.errors.note_refusal)
        stand_ins.fork_new_processes()
        self.redirection = Redirection(scratch, private, self.errors.note_refusal)
        self.redirection.install()
        guard_real_files(private, self.errors.note_refusal)
        others = [entry for entry in program.import_path if entry != str(self.files.folder)]
        self._prepare([str(Path(self.path).parent), *others])

    def _make_scratch(self, root: Path) -> Scratch:
        originals = self.program.originals
        if originals and originals.paths:
            shutil.copytree(originals.folder, root)
        return Scratch(root, originals.paths if originals else ())

    def _prepare(self, import_path: list[str]) -> None:
        sys.dont_write_bytecode, sys.argv = True, [self.path]
        site.setquit()  # define `exit` and `quit`, which the packaged Oopy app does not have
        stand_ins.skip_main_loops()
        if self.program.source.is_a_notebook:
            stand_ins.add_notebook_names()
        print_to(OutputStream(lambda text: None))
        self.replay_input()
        self._fix_random_numbers()
        prepare_imports(import_path, is_shared=self.program.shares_its_folder)

    def _fix_random_numbers(self) -> None:
        """Make random numbers repeatable, even from a generator that the student does not seed."""
        original = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            callers = islice(traceback.walk_stack(sys._getframe(1)), 2)
            if a is None and any(self.files.find_source(f.f_code.co_filename) for f, _ in callers):
                a = next(self._seeds)
            original(generator, a, version)

        random.Random.seed = seed  # type: ignore[method-assign, assignment]
        vars(random)["seed"] = vars(random)["_inst"].seed
        self.reseed(self.program.seed)
        patch_on_import("numpy.random", lambda module: module.seed(self.program.seed))

    def reseed(self, seed: int) -> None:
        self._seeds = count(seed)
        random.seed(next(self._seeds))

    def replay_input(self) -> None:
        """Make standard input give the lines that were typed during the recorded run."""
        lines = iter(self.program.typed)
        self.read_from(lambda: next(lines, ""))

    def read_from(self, next_line: Callable[[], str]) -> None:
        def read() -> str:
            line = next_line()
            self.errors.is_out_of_input = not line
            return line

        read_from(read)

    def set_time_limit(self, seconds: float) -> None:
        """End the job with a Stopped reply if the student's code runs for `seconds` more."""

        def stop(why: Overrun) -> NoReturn:
            error = self.errors.describe_stop(why, seconds)
            self.channel.end(Stopped(error, why is Overrun.CPU and self.errors.is_searching()))

        self.channel.set_time_limit(seconds, stop)


def _write_source(scratch: Scratch, source: Source) -> Path:
    """Write `source` as a `.py` file among the temporary copies, and return that file's path."""
    copy = scratch.copy_in(Path(source.path).absolute().with_suffix(".py"))
    encoding = tokenize.detect_encoding(io.BytesIO(source.text.encode()).readline)[0]
    with suppress(FileNotFoundError):
        copy.chmod(0o600)  # the copy is read-only if the real file is
    copy.write_bytes(source.text.encode(encoding, "backslashreplace"))
    return copy


def _copy_data_files(scratch: Scratch, folder: Path) -> None:
    """Make temporary copies of the small data files in `folder`.

    A library that opens files in C code bypasses `Redirection`, so it finds only these copies.
    """
    with suppress(OSError):
        data = (path for path in folder.iterdir() if path.suffix not in (".py", ".ipynb"))
        for path in islice(data, MAX_DATA_FILES):
            if path.is_file() and path.stat().st_size < MAX_DATA_FILE_BYTES:
                scratch.copy_in(path)
