"""Tests each part of a program, and tells each result as soon as it is known."""

import ast
import inspect
from pathlib import Path
from typing import Any, NoReturn

from game.own_modules import ROOT
from game.watcher.child.bounded import BoundedFile, Budget, prepare_for_tests
from game.watcher.child.channel import Channel
from game.watcher.child.evaluation import error_of
from game.watcher.child.suites import TINY_TICKS, CourseSuite, Suite, suite_for
from game.watcher.model.course.parts import USUAL_CALLS
from game.watcher.model.results import Result, Verdict
from game.watcher.model.source import Source, name_called
from game.watcher.process.request import Request
from game.watcher.reading import read_source


def run(
    channel: Channel, request: Request, text: str, names: list[str], typed: list[str]
) -> NoReturn:
    prepare_for_tests(request.folders)
    file = BoundedFile(Source(request.file, text), Budget(), typed)
    for name in names:
        _allow_time(channel, request)
        suite = suite_for(name, file, request)
        if isinstance(suite, CourseSuite):
            suite.names(text)
        channel.tell("testing", name)
        channel.tell(name, _result(channel, suite))
    channel.end("testing", "")


def _allow_time(channel: Channel, request: Request) -> None:
    """For what ticks cannot stop, such as a long call into C."""
    seconds = request.seconds_allowed
    channel.allow(
        seconds, lambda why: channel.end("stopped", f"it is stopped after {why.in_words(seconds)}")
    )


def _result(channel: Channel, suite: Suite) -> Result:
    source, definition = suite.file.source, None
    if isinstance(suite, CourseSuite):
        definition = suite.names(source.text).get(suite.part)
        if definition is None or _file_of(definition).is_relative_to(ROOT / "solvers"):
            return _missing(suite)
    trials = suite.trials()
    for trial in trials:
        channel.tell("case", trial.call)
        _allow_time(channel, suite.request)
        if failure := suite.failure_of(trial, source.text):
            usual = (each for each in trials if each.call in USUAL_CALLS.values())
            fails_too = any(suite.failure_of(each, source.text, TINY_TICKS) for each in usual)
            if (
                definition
                and (home := _file_of(definition)).is_file()
                and home != Path(source.path)
            ):
                source, failure = read_source(home), failure._replace(line=0)
            call = failure.call or trial.call
            line = failure.line or _line_of(call, source)
            return Result(Verdict.WRONG, call, failure.fault, line, source, fails_too)
    return Result(Verdict.RIGHT)


def _missing(suite: CourseSuite) -> Result:
    """Unless its own definition failed."""
    source = suite.file.source
    node = source.top_names.get(suite.part)
    for error in suite.file.errors if node else ():
        found = error_of(error, {source.path: source}.get)
        if node and node.lineno <= found.line <= (node.end_lineno or 0):
            return Result(Verdict.WRONG, "", f"defining it raises {found.text}", found.line, source)
    return Result(Verdict.MISSING)


def _file_of(thing: Any) -> Path:
    function = vars(thing).get("__init__", thing) if isinstance(thing, type) else thing
    code = getattr(inspect.unwrap(function), "__code__", None)
    return Path(code.co_filename if code else "")


def _line_of(call: str, source: Source) -> int:
    """Where the function that this case is about is defined."""
    last = ast.parse(call).body[-1:]
    called = [name_called(node) for each in last for node in ast.walk(each)]
    defined = {
        getattr(node, "name", ""): node.lineno for node in reversed(source.statements.values())
    }
    wanted = ("getStringHelper", "__str__", *called) if "str" in called else called
    return next((defined[name] for name in wanted if name and name in defined), 1)
