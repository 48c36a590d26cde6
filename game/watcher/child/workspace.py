"""The surroundings of a student's code: its files, imports, input and random numbers."""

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
from game.watcher.child.imports import after_import, prepare_imports
from game.watcher.child.own_files import OwnFiles
from game.watcher.child.redirection import Redirection
from game.watcher.child.scratch import Scratch
from game.watcher.child.streams import Printing, print_to, read_from
from game.watcher.model.program import Program
from game.watcher.model.source import Source
from game.watcher.process.messages import Stopped
from solvers.time_limit import Overrun

DATA_FILES, LARGEST_DATA_FILE = 100, 1_000_000  # bytes


class Workspace:
    """It is set up once, before any of the student's code runs in this process."""

    def __init__(self, program: Program, channel: Channel) -> None:
        self.program, self.channel = program, channel
        self.path = program.source.path  # of the file, as its own code sees it
        self.files = OwnFiles(program.source)
        self.errors = ErrorDescriber(self.files, channel)
        self.recursion = RecursionLimit()
        self._seeds = count(program.seed)

    def use_real_files(self, originals: Scratch) -> None:
        keep_originals(originals)
        self._prepare(list(self.program.import_path) or [str(self.files.home)])

    def use_scratch_files(self) -> None:
        """The files are as they were before the recorded run, and nothing real can be changed."""
        program, private = self.program, self.channel.folder
        scratch = self.files.scratch = self._make_scratch(private / "files")
        for source in (*program.helpers, program.source):
            self.path = str(_write_twin(scratch, source))
            self.files.known[self.path] = source
        working = self.files.home if program.shares_its_folder else Path.cwd()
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
        others = [entry for entry in program.import_path if entry != str(self.files.home)]
        self._prepare([str(Path(self.path).parent), *others])

    def _make_scratch(self, root: Path) -> Scratch:
        originals = self.program.originals
        if originals and originals.paths:
            shutil.copytree(originals.folder, root)
        return Scratch(root, originals.paths if originals else ())

    def _prepare(self, import_path: list[str]) -> None:
        sys.dont_write_bytecode, sys.argv = True, [self.path]
        site.setquit()  # the single-file app starts without `exit` and `quit`
        stand_ins.skip_main_loops()
        if self.program.source.is_a_notebook:
            stand_ins.add_notebook_names()
        print_to(Printing(lambda text: None))
        self.replay_input()
        self._fix_random_numbers()
        prepare_imports(import_path, is_shared=self.program.shares_its_folder)

    def _fix_random_numbers(self) -> None:
        """A generator of the student's that is given no seed takes the next of ours."""
        usual = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            callers = islice(traceback.walk_stack(sys._getframe(1)), 2)
            if a is None and any(self.files.source_of(f.f_code.co_filename) for f, _ in callers):
                a = next(self._seeds)
            usual(generator, a, version)

        random.Random.seed = seed  # type: ignore[method-assign, assignment]
        vars(random)["seed"] = vars(random)["_inst"].seed
        self.reseed(self.program.seed)
        after_import("numpy.random", lambda module: module.seed(self.program.seed))

    def reseed(self, seed: int) -> None:
        self._seeds = count(seed)
        random.seed(next(self._seeds))

    def replay_input(self) -> None:
        lines = iter(self.program.typed)
        self.read_from(lambda: next(lines, ""))

    def read_from(self, next_line: Callable[[], str]) -> None:
        def read() -> str:
            line = next_line()
            self.errors.is_out_of_input = not line
            return line

        read_from(read)

    def limit(self, seconds: float) -> None:
        """End the job if the student's code takes longer than this, from now."""

        def stop(why: Overrun) -> NoReturn:
            error = self.errors.describe_stop(why, seconds)
            self.channel.end(Stopped(error, why is Overrun.CPU and self.errors.is_searching()))

        self.channel.allow(seconds, stop)


def _write_twin(scratch: Scratch, source: Source) -> Path:
    """Put a source in its file's twin, and a notebook's in a Python file beside that."""
    twin = scratch.take(Path(source.path).absolute().with_suffix(".py"))
    encoding = tokenize.detect_encoding(io.BytesIO(source.text.encode()).readline)[0]
    with suppress(FileNotFoundError):
        twin.chmod(0o600)  # the real one may be read-only
    twin.write_bytes(source.text.encode(encoding, "backslashreplace"))
    return twin


def _copy_data_files(scratch: Scratch, folder: Path) -> None:
    """For a library that opens files in C, and so is not redirected."""
    with suppress(OSError):
        data = (path for path in folder.iterdir() if path.suffix not in (".py", ".ipynb"))
        for path in islice(data, DATA_FILES):
            if path.is_file() and path.stat().st_size < LARGEST_DATA_FILE:
                scratch.take(path)
