"""Decides whether a loop is endless. A loop that reached a time limit may only be slow."""

import ast

from game.watcher.model.bugs import Bug
from game.watcher.model.finding import Finding
from game.watcher.model.recording import Call, Event, ProgramRecording
from game.watcher.model.run import ProgramRun
from game.watcher.model.set_up import EVERY_NAME
from game.watcher.model.source import (
    Source,
    contains_line,
    find_assigned_names,
    find_names,
    name_called,
)

COMPARED_ITERATIONS = 12  # how many of a loop's last iterations are compared
MAX_MOMENTS_BACK = 20_000  # look for iterations only in this many of the last recorded events
EXTERNAL_CALLS = frozenset(["input", "next", "open", "exit", "quit"])
EXITS = ast.Break | ast.Return | ast.Raise | ast.Assert | ast.Yield | ast.YieldFrom | ast.Await


def find_endless_loop(run: ProgramRun) -> Finding | None:
    """Return a bug report if the program was stopped in a `while` loop that can never end."""
    recording, stop = run.recording, run.error
    if not (stop and stop.overrun and len(recording)):
        return None
    last = recording.call_at(len(recording) - 1)
    line = recording.lines[-1]
    for call in (last, *recording.ancestors(last)):
        source = call.function.source
        for loop in _find_loops_around(line, source):
            used = source.find_reachable([loop])
            is_in_loop = stop.source == source and any(contains_line(n, stop.line) for n in used)
            if is_in_loop and _is_self_contained(used, source):
                iterations = _find_last_iterations(recording, call, loop.lineno)
                if why := _explain_endless_loop(recording, call, loop, iterations):
                    moment = iterations[0] if iterations else len(recording) - 1
                    return Finding(Bug.DID_NOT_RETURN, (why,), source, loop.lineno, moment)
        line = call.from_line
    return None


def _find_loops_around(line: int, source: Source) -> list[ast.While]:
    """Return the `while` loops that contain `line`, innermost first."""
    loops = (node for node in ast.walk(source.tree) if isinstance(node, ast.While))
    return [loop for loop in loops if contains_line(loop, line)][::-1]


def _is_self_contained(used: list[ast.stmt], source: Source) -> bool:
    """Return whether nothing from outside, such as a clock or a thread, can affect this code."""
    if source.has_any_import("threading", "signal", "concurrent"):
        return False
    imported = {name for name, _ in source.imports}
    names = {name for node in used for name in find_names(node)}
    return not (EVERY_NAME in imported or names & (imported | EXTERNAL_CALLS))


def _find_last_iterations(recording: ProgramRecording, call: Call, line: int) -> list[int]:
    """Return the last few moments at which `call` was about to test the condition at `line`."""
    moments = range(max(call.began, len(recording) - MAX_MOMENTS_BACK), len(recording))
    at_the_line = (m for m in moments if recording.lines[m] == line)
    iterations = [m for m in at_the_line if recording.call_at(m) is call]
    return [m for m in iterations if recording.events[m] == Event.LINE][-COMPARED_ITERATIONS:]


def _explain_endless_loop(
    recording: ProgramRecording, call: Call, loop: ast.While, iterations: list[int]
) -> str:
    """Return a sentence that says why the loop never ends, or "" if there is no proof."""
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    stored = find_assigned_names(inside)
    tested = find_names(loop.test) - {"len"}
    calls = {name_called(node) for node in ast.walk(loop.test)} - {"", "len"}
    has_an_exit = any(isinstance(node, EXITS) for node in inside)
    if not (has_an_exit or calls or tested & stored):
        states = [_read_state(recording, call, moment, tested) for moment in iterations]
        is_unchanged = len(states) > 2 and states[0] is not None and len(set(states)) == 1
        if is_unchanged or not tested:
            return "Nothing in this loop changes its condition, and it has no break or return."
    states = [_read_state(recording, call, moment, None) for moment in iterations]
    if states and states[-1] is not None and states[-1] in states[:-1]:
        return "The variables get the same values again and again, so this loop repeats forever."
    return ""


def _read_state(
    recording: ProgramRecording, call: Call, moment: int, names: set[str] | None
) -> object:
    """Return the values of the variables in `names` as one string, which is easy to compare.

    If `names` is None, use all variables. Return None if some value was not recorded in full.
    """
    variables, memory = recording.variables(call, moment), recording.memory(moment)
    if names is None:
        variables |= {f".{name}": each.at(moment, None) for name, each in recording.globals.items()}
    values = tuple(value for name, value in variables.items() if names is None or name in names)
    return memory.make_fingerprint(values) if memory.is_whole(values) else None
