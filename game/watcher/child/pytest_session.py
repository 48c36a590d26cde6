"""A pytest plugin that runs the tests of one student's file, and reports how each test ends."""

import ast
import doctest
import os
import pdb  # noqa: F401  # import pdb now, before a student's `code.py` can hide Python's `code`
import platform
import re
import sys
import traceback
import unittest
from collections.abc import Callable, Generator
from functools import cache, partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from pytest import main as run_pytest  # keep the real `pytest.main`, which is disabled later

from game.watcher.child import stand_ins
from game.watcher.child.evaluation import make_module
from game.watcher.child.redirection import Use
from game.watcher.child.workspace import Workspace
from game.watcher.model.set_up import find_changed_globals, find_globals_read
from game.watcher.model.source import Definition, Source, name_called
from game.watcher.model.targets import PytestCase, TestLibrary
from game.watcher.process.messages import Outcome, TestEnded
from solvers.trials import format_value

OPTIONS = ("--doctest-modules", "--capture=no", "--quiet", "--tb=no", "--override-ini=addopts=")
UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "junitxml", "pastebin", "stepwise")
SETTINGS_FILES = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
PLUGINS_FIXTURES = ("mocker", "benchmark", "freezer", "snapshot")
DOCTEST_FLAGS = ("ELLIPSIS", "NORMALIZE_WHITESPACE", "IGNORE_EXCEPTION_DETAIL")
PYTESTS_DEPTH = 60  # about how many of pytest's own calls are on the stack below a test

# pytest calls `platform.system` when a doctest fails. On Windows, the first call starts a program,
# which `guard_real_files` would block later. So make the first call now.
platform.system()


def make_case(item: pytest.Item) -> PytestCase:
    """Return the `PytestCase` that names one of pytest's collected tests."""
    node = item.nodeid.partition("::")[2]
    if isinstance(item, pytest.DoctestItem):
        owner = item.name.partition(".")[2] or "the file"
        return PytestCase(f"the doctest of {owner}", node, TestLibrary.DOCTEST)
    is_a_unittest = issubclass(getattr(item, "cls", None) or object, unittest.TestCase)
    runner = TestLibrary.UNITTEST if is_a_unittest else TestLibrary.PYTEST
    return PytestCase(node.replace("::", "."), node, runner)


class Session:
    """One run of pytest on the student's file. It is also a plugin: pytest calls its hooks.

    `report` receives the outcome of each test. `load`, if given, returns the module to test.
    """

    def __init__(
        self,
        workspace: Workspace,
        report: Callable[[TestEnded], object],
        load: Callable[[], ModuleType] | None = None,
    ) -> None:
        self._workspace, self._report = workspace, report
        self._load = cache(load or self._import_with_rewritten_asserts)
        self.items: list[pytest.Item] = []
        self._crash: BaseException | None = None

    def start(self, work: Callable[["Session"], object]) -> None:
        """Start pytest, collect the tests, and call `work`, which chooses the tests to run."""
        self._work, path = work, Path(self._workspace.path)
        for name in [name for name in os.environ if name.startswith("PYTEST_")]:
            del os.environ[name]
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        self._workspace.redirection.locate(path.with_name("conftest.py"), Use.CHANGE)
        settings = (path.with_name(name) for name in SETTINGS_FILES)
        stand_ins.skip_test_runners()
        self._workspace.recursion.hide(PYTESTS_DEPTH)
        arguments = [
            *OPTIONS,
            *(f"-pno:{name}" for name in UNUSED_PLUGINS),
            *_find_doctest_options(self._workspace.program.source),
            f"--config-file={next((each for each in settings if each.is_file()), os.devnull)}",
            "--rootdir=.",
            "--confcutdir=.",
            ".",
        ]
        self._working_folder = Path.cwd()
        # Give pytest the path ".", because it misreads `[` or `$` in a folder's name.
        os.chdir(path.parent)
        status = run_pytest(arguments, [self])
        if self._crash:
            raise self._crash
        if status == pytest.ExitCode.USAGE_ERROR:
            self._report(
                TestEnded(None, Outcome.NOT_RUN, "the folder’s settings stop pytest from starting")
            )

    def run(self, item: pytest.Item, *, keeps_fixtures: bool = False) -> None:
        """Run one test. With `keeps_fixtures`, keep the fixtures that the next test also uses."""
        later = self.items[self.items.index(item) + 1 :] if keeps_fixtures else []
        self._workspace.errors.refusal = ""
        item.ihook.pytest_runtest_protocol(item=item, nextitem=next(iter(later), None))

    def _import_with_rewritten_asserts(self) -> ModuleType:
        """Import the student's file as pytest would, but allow any file name.

        The file may stop early, at `exit()` or at a line that Oopy cannot run, if the tests already
        have all that they need.
        """
        path = self._workspace.path
        if getattr(loaded := sys.modules.get(Path(path).stem), "__file__", None) == path and loaded:
            return loaded  # a conftest.py has already imported the file
        name = make_module(path, as_script=False).__name__
        loader: Any = self._config.pluginmanager.rewrite_hook
        spec = spec_from_file_location(name, path, loader=loader)
        assert spec
        sys.modules[name] = sys.modules["__main__"] = module = module_from_spec(spec)
        vars(module)["__builtins__"] = sys.modules["builtins"]
        try:
            loader.exec_module(module)
        except BaseException as error:
            found = self._workspace.errors.describe(error)
            frames = traceback.walk_tb(error.__traceback__)
            line = next((n for frame, n in frames if frame.f_code.co_filename == path), 0)
            is_no_bug = isinstance(error, SystemExit) or found.is_ours
            if not is_no_bug or _is_needed_by_tests(line, self._workspace.program.source):
                raise
        return module

    def pytest_configure(self, config: pytest.Config) -> None:
        self._config = config
        os.chdir(self._working_folder)

    def pytest_ignore_collect(self, collection_path: Path) -> bool:
        return collection_path != Path(self._workspace.path)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Any:
        """Collect the student's file even if its name does not look like `test_*.py`."""
        patterns = self._config.getini("python_files")
        if not any(file_path.match(pattern) for pattern in patterns):
            return pytest.Module.from_parent(parent, path=file_path)
        return None

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.Module):
            vars(collector)["_getobj"] = self._load_once

    def _load_once(self) -> ModuleType:
        """Return the student's module. If it does not load, report why, and stop pytest."""
        try:
            return self._load()
        except BaseException as error:
            found = self._workspace.errors.describe(error)
            why = "it ends Python" if isinstance(error, SystemExit) else found.clause
            reason = f"the file does not load for pytest: {why}"
            self._report(TestEnded(None, Outcome.NOT_RUN, reason, found.line, found))
            pytest.exit(reason)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            last_line = report.longreprtext.strip().rpartition("\n")[2].removeprefix("E").strip()
            reason = f"pytest cannot collect the tests: {last_line}"
            self._report(TestEnded(None, Outcome.NOT_RUN, reason))

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.items = session.items
        # Turn off pytest's failure reports: formatting a deep traceback is much slower than the
        # test.
        for item in self.items:
            vars(item).update(repr_failure=_skip_description, _repr_failure_py=_skip_description)
        self._work(self)
        return True

    def pytest_report_teststatus(self) -> tuple[str, str, str]:
        """Stop pytest from printing "." or "F", which would be recorded as the program's output."""
        return "", "", ""

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._crash = excinfo.value

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        case, line = make_case(item), (item.location[1] or 0) + 1
        if report.failed:
            error = call.excinfo.value if call.excinfo else None
            if ended := self._describe_failure(case, line, error):
                self._report(ended)
        elif report.skipped and not hasattr(report, "wasxfail"):
            self._report(TestEnded(case, Outcome.SKIPPED, line=line))
        elif report.when == "call":
            self._report(TestEnded(case, Outcome.PASSED, line=line))
        return report

    def _describe_failure(
        self, case: PytestCase, line: int, error: BaseException | None
    ) -> TestEnded | None:
        """Return the outcome of a test that pytest reports as failed.

        Return None if it is not really a test, but a `test_` function that takes normal arguments.
        """
        failed = partial(TestEnded, case, Outcome.FAILED)
        if isinstance(error, pytest.FixtureLookupError):
            reason = f"it needs a plugin of pytest for `{error.argname}`"
            is_a_test = error.argname in PLUGINS_FIXTURES
            return TestEnded(case, Outcome.NOT_RUN, reason, line) if is_a_test else None
        if error is None:
            return failed("it passes, but is marked as one that must fail", line)
        if isinstance(error, doctest.DocTestFailure | doctest.UnexpectedException):
            line = (error.test.lineno or 0) + error.example.lineno + 1
            code = " ".join(error.example.source.split())[:80]
            if isinstance(error, doctest.DocTestFailure):
                got, wanted = _format_output(error.got), _format_output(error.example.want)
                outcome = Outcome.NOT_RUN if self._workspace.errors.refusal else Outcome.FAILED
                return TestEnded(
                    case, outcome, f"{code} gives {got}, but should give {wanted}", line
                )
            error = error.exc_info[1]
        found = self._workspace.errors.describe(error)
        if "async def functions are not natively supported" in found.text:
            return TestEnded(case, Outcome.NOT_RUN, "it needs a plugin of pytest for `async`", line)
        reason = found.clause
        if isinstance(error, AssertionError | pytest.fail.Exception) and not found.is_ours:
            message = found.text.partition(": ")[2]
            reason = f"line {found.line} fails" + (f": {message}" if message else "")
            found = found._replace(name="AssertionError")
        outcome = Outcome.NOT_RUN if found.is_ours else Outcome.FAILED
        return TestEnded(case, outcome, reason, line, found)


def _is_needed_by_tests(line: int, source: Source) -> bool:
    """Return whether the statement at `line`, or a later one, defines something for a test."""
    rest = [node for chunk in source.chunks if chunk.lines.stop > line for node in chunk.statements]
    defines = any(isinstance(node, Definition | ast.ClassDef) for node in rest)
    in_doctests = re.findall(r"\w+", " ".join(re.findall(">>> .*", source.text)))
    return defines or bool(
        find_changed_globals(rest, source) & {*find_globals_read(source), *in_doctests}
    )


def _skip_description(*arguments: object, **keywords: object) -> str:
    return ""


def _format_output(text: str) -> str:
    """Return a doctest's actual or expected output, shortened for a message.

    The text is quoted if it has spaces or line breaks that would be hard to see.
    """
    text = text.removesuffix("\n")
    if text.startswith("Traceback"):
        text = text.rpartition("\n")[2]
    is_plain = text == text.strip() and text.isprintable()
    return (text[:80] or "nothing") if is_plain else format_value(text, 80)


def _find_doctest_options(source: Source) -> list[str]:
    """Return pytest options for the doctest flags that the file uses, if it calls `testmod`."""
    calls = [node for node in ast.walk(source.tree) if name_called(node) == "testmod"]
    nodes = ast.walk(source.tree)
    words = {getattr(node, "attr", None) or getattr(node, "id", None) for node in nodes}
    flags = [flag for flag in DOCTEST_FLAGS if flag in words]
    return [f"--override-ini=doctest_optionflags={' '.join(flags)}"] if calls else []
