"""Finds the bugs that a recording proves by itself, without any test."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from game.engine.model.words import join_words, spell_number
from game.watcher.model.bugs import Bug
from game.watcher.model.finding import Finding
from game.watcher.model.recording import TOP_LEVEL, Call, Error, Event, ProgramRecording
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import has_a_branch, name_called
from game.watcher.model.values import Ref, Shape
from solvers.pauses import allow_pause
from solvers.time_limit import Overrun

COMPARED_CALLS = 60  # how many nested calls are checked for a repeat
MIN_RUNAWAY_CALLS = 20  # fewer nested calls than this mean that the endless part was not recorded


def find_symptoms(run: ProgramRun, error: Error | None, *, is_wrong: bool) -> list[Finding]:
    """Return a report of each bug that the recording of `run` proves.

    `error` is the error that ended the run or one of its tests. Some patterns also occur in correct
    code, so they are reported only if `is_wrong` is true.
    """
    recording, found = run.recording, list[Finding]()
    if error and error.name == "RecursionError":
        found += _explain_recursion_error(recording)
    found += _find_ignored_result(recording, is_wrong=is_wrong)
    if error and "NoneType" in error.text and not found:
        found += _find_missing_return(recording)
    found += _find_shared_container(recording, is_wrong=is_wrong)
    return found


def is_only_slow(run: ProgramRun) -> bool:
    """Return whether the run reached its time limit while recursive calls were still returning."""
    if not run.error or run.error.overrun is not Overrun.CPU:
        return False
    recording = run.recording
    late = (
        call for call in recording.calls if call.is_recursive and call.began > len(recording) / 2
    )
    return any(map(recording.has_returned, late))


def _explain_recursion_error(recording: ProgramRecording) -> Iterator[Finding]:
    """Yield a bug report that explains a RecursionError, if the recording shows the recursion."""
    if not recording.calls:
        return
    last = recording.calls[-1]
    path = [last, *recording.ancestors(last)][::-1]
    function = Counter(call.function for call in path).most_common(1)[0][0]
    chain = [call for call in path if call.function is function]
    if len(chain) < MIN_RUNAWAY_CALLS:
        return
    name, source = function.name, function.source
    seen: dict[object, Call] = {}
    for call in chain[:COMPARED_CALLS]:
        memory = recording.memory(call.began)
        values = tuple(recording.variables(call, call.began).values())
        if not memory.is_whole(values):
            continue
        if seen.setdefault(memory.make_fingerprint(values), call) is not call:
            source = (recording.parent(call) or call).function.source
            words = (
                f"{recording.signature(call)} is called again before the same call has returned.",
                "Nothing has changed between the two calls, so this will repeat forever.",
            )
            yield Finding(Bug.REPEATS_ITS_ANCESTOR, words, source, call.from_line, call.began)
            return
    calls = ", ".join(dict.fromkeys(recording.signature(call, 12) for call in chain[:3]))
    definition = source.definition(function.line)
    if definition and not has_a_branch(definition):
        words = f"Every call of {name} makes another: {calls}, and so on.", "When should it stop?"
        yield Finding(Bug.MISSING_BASE_CASE, words, source, function.line, chain[1].began)
        return
    deepest = chain[-1]
    sentences = (
        f"It calls {calls}, and so on. After {len(chain):,} calls, none has returned.",
        "Does each call get closer to the base case? Can a call jump past it?",
        "If the code is correct, the input is too large for Python’s recursion limit.",
    )
    source = (recording.parent(deepest) or deepest).function.source
    yield Finding(Bug.RUNAWAY_RECURSION, sentences, source, deepest.from_line, chain[2].began)


def _find_ignored_result(recording: ProgramRecording, *, is_wrong: bool) -> Iterator[Finding]:
    """Yield a bug report for the first recursive call whose caller ignores its result.

    Unless the run is known to be wrong, skip lines whose calls print or change something.
    """
    ignored = [
        c for c in recording.list_watched_calls() if c.is_recursive and recording.is_a_statement(c)
    ]
    lines_with_effects = {call.from_line for call in ignored if call.has_effects and not is_wrong}
    for call in sorted(ignored, key=lambda call: call.ended):
        parent = recording.parent(call)
        if not parent or call.from_line in lines_with_effects or not recording.has_returned(call):
            continue
        returned = getattr(recording.last_statement(call), "value", None)
        is_computed = call.result is True or not isinstance(returned, ast.Constant | None)
        is_lost = recording.has_failed(parent) and not recording.has_failed(call)
        is_lost = is_lost or (parent.result is None and call.result is not None)
        if is_computed and is_lost and recording.has_returned(parent):
            memory = recording.memory(call.ended)
            words = (
                f"{recording.signature(call)} returns {memory.text(call.result)}, "
                "but this line does not use that result.",
                f"So its caller returns {memory.text(parent.result)}.",
            )
            source = parent.function.source
            yield Finding(Bug.RESULT_THROWN_AWAY, words, source, call.from_line, call.ended)
            return


def _find_missing_return(recording: ProgramRecording) -> Iterator[Finding]:
    """Yield a bug report for the last call that ended with no `return` but had its result used."""
    for moment in range(len(recording) - 1, max(recording.first, len(recording) - 20_000), -1):
        call = recording.call_at(moment)
        if recording.events[moment] != Event.RETURN or not recording.falls_off_its_end(call):
            continue
        if _is_result_used(recording, call):
            words = (
                f"{recording.signature(call)} reaches its end without a return statement.",
                "So it returns None, and its caller uses that None as a result.",
            )
            source = call.function.source
            yield Finding(Bug.RETURNS_NONE, words, source, recording.lines[moment], moment)
            return


def _is_result_used(recording: ProgramRecording, call: Call) -> bool:
    """Return whether the result of `call` is used.

    After `return f(x)`, the result of `f(x)` counts as used unless the caller's result is ignored.
    """
    if call.function.name in ("__init__", TOP_LEVEL) or recording.is_a_statement(call):
        return False
    parent = recording.parent(call)
    node = parent.function.source.statements.get(call.from_line) if parent else None
    is_only_returned = (
        isinstance(node, ast.Return) and name_called(node.value) == call.function.name
    )
    return not (parent and is_only_returned and recording.is_a_statement(parent))


def _find_shared_container(recording: ProgramRecording, *, is_wrong: bool) -> Iterator[Finding]:
    """Report a bug if a list holds one list, set or dict twice or more, and that item changes."""
    for container in recording.containers:
        history = container.history
        if container.shape is not Shape.LIST or not history.values:
            continue
        allow_pause()
        refs = Counter(item for item in history.values[-1] if isinstance(item, Ref))
        for ref, times in refs.most_common(1):
            inner = recording.containers[ref.number]
            if times < 2 or inner.shape is Shape.OBJECT or len(inner.history.moments) < 2:
                continue
            versions = pairwise([(), *history.values])
            stores = [
                m
                for m, (old, new) in zip(history.moments, versions, strict=True)
                if new == (*old, ref)
            ]
            noun = inner.type_name
            if len({inner.history.version(moment) for moment in stores}) > 1:
                if stores[-1] >= recording.first:
                    yield _make_stored_finding(recording, ref, noun, times, stores)
                    return
            elif is_wrong and history.values[0].count(ref) == times:
                moment = history.moments[0]
                call = recording.call_at(moment)
                line = call.from_line if moment == call.began else recording.line_before(moment)
                words = (
                    f"This line uses the same {noun} {spell_number(times)} times.",
                    "So changing one row changes them all.",
                )
                yield Finding(Bug.SHARED_ROWS, words, call.function.source, line, moment)
                return


def _make_stored_finding(
    recording: ProgramRecording, ref: Ref, noun: str, times: int, stores: list[int]
) -> Finding:
    """Return the bug report for an object that is appended to a list at each moment in `stores`."""
    call, line = recording.call_at(stores[1]), recording.line_before(stores[1])
    source, changes = call.function.source, recording.containers[ref.number].history.moments
    lines = sorted({recording.line_before(m) for m in changes[1:12] if m > stores[0]})[:2]
    where = f"{'lines' if len(lines) > 1 else 'line'} {join_words([*map(str, lines)])}"
    words = (
        f"This line stores the same {noun} {spell_number(times)} times.",
        f"When that {noun} changes at {where}, every stored item changes too.",
        f"At the end, they are all {recording.memory(len(recording)).text(ref, 24)}.",
    )
    old = source.line(line)
    names = [name for name, value in recording.variables(call, stores[1]).items() if value == ref]
    new = next((old.replace(f"({n})", f"({n}.copy())") for n in names if f"({n})" in old), "")
    fix = (("−", old), ("+", new)) if new else ()
    return Finding(Bug.STORED_MANY_TIMES, words, source, line, stores[1], fix)
