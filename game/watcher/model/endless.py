"""Tells a loop that can never end from one that we only stopped too soon."""

import ast

from game.watcher.model.bugs import Bug
from game.watcher.model.finding import Finding
from game.watcher.model.recording import Call, Event, ProgramRecording
from game.watcher.model.run import ProgramRun
from game.watcher.model.set_up import EVERY_NAME
from game.watcher.model.source import Source, name_called, names_in

COMPARED_TURNS, FARTHEST_BACK = 12, 20_000
OUTSIDE_WORLD = frozenset(["input", "next", "open", "exit", "quit"])
EXITS = ast.Break | ast.Return | ast.Raise | ast.Assert | ast.Yield | ast.YieldFrom | ast.Await


def find_endless_loop(run: ProgramRun) -> Finding | None:
    """A `while` loop that was running when the program was stopped, and provably never ends."""
    recording, stop = run.recording, run.error
    if not (stop and stop.overrun and len(recording)):
        return None
    last = recording.call_at(len(recording) - 1)
    line = recording.lines[-1]
    for call in (last, *recording.ancestors(last)):
        source = call.function.source
        for loop in _loops_round(line, source):
            used = source.reached_from([loop])
            is_still_in_it = stop.source == source and any(_holds(n, stop.line) for n in used)
            if is_still_in_it and _is_closed(used, source):
                turns = _last_turns(recording, call, loop.lineno)
                if why := _why_it_is_endless(recording, call, loop, turns):
                    moment = turns[0] if turns else len(recording) - 1
                    return Finding(Bug.DID_NOT_RETURN, why, source, loop.lineno, moment)
        line = call.from_line
    return None


def _holds(node: ast.AST, line: int) -> bool:
    return isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)


def _loops_round(line: int, source: Source) -> list[ast.While]:
    """The innermost first."""
    nodes = ast.walk(source.tree)
    return [node for node in nodes if isinstance(node, ast.While) and _holds(node, line)][::-1]


def _is_closed(used: list[ast.AST], source: Source) -> bool:
    """Whether nothing from outside, such as a clock or a thread, can change what the code does."""
    if source.imports_any("threading", "signal", "concurrent"):
        return False
    imported = {name for name, _ in source.imports}
    names = {name for node in used for name in names_in(node)}
    return not (EVERY_NAME in imported or names & (imported | OUTSIDE_WORLD))


def _last_turns(recording: ProgramRecording, call: Call, line: int) -> list[int]:
    """The last moments at which this call was about to test the loop's condition."""
    moments = range(max(call.began, len(recording) - FARTHEST_BACK), len(recording))
    at_the_line = (m for m in moments if recording.lines[m] == line)
    turns = [m for m in at_the_line if recording.call_at(m) is call]
    return [m for m in turns if recording.events[m] == Event.LINE][-COMPARED_TURNS:]


def _why_it_is_endless(
    recording: ProgramRecording, call: Call, loop: ast.While, turns: list[int]
) -> tuple[str, ...]:
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    stored = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    tested = names_in(loop.test) - {"len"}
    calls = {name_called(node) for node in ast.walk(loop.test)} - {"", "len"}
    has_an_exit = any(isinstance(node, EXITS) for node in inside)
    if not (has_an_exit or calls or tested & stored):
        states = [_state(recording, call, moment, tested) for moment in turns]
        is_unchanged = len(states) > 2 and states[0] is not None and len(set(states)) == 1
        if is_unchanged or not tested:
            return ("Nothing in this loop changes its condition, and nothing leaves it.",)
    states = [_state(recording, call, moment, None) for moment in turns]
    if states and states[-1] is not None and states[-1] in states[:-1]:
        return ("This loop comes back to the very same values, so it goes round for ever.",)
    return ()


def _state(recording: ProgramRecording, call: Call, moment: int, names: set[str] | None) -> object:
    """The values of some variables, or of all. It is None unless they were recorded in full."""
    variables, memory = recording.variables(call, moment), recording.memory(moment)
    if names is None:
        variables |= {f".{name}": each.at(moment, None) for name, each in recording.globals.items()}
    values = tuple(value for name, value in variables.items() if names is None or name in names)
    return memory.fingerprint(values) if memory.is_whole(values) else None
