"""What a recording proves by itself, with no tester."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from game.engine.model.words import in_words, listing
from game.watcher.model.bugs import Bug
from game.watcher.model.finding import Finding
from game.watcher.model.recording import TOP_LEVEL, Call, Error, Event, ProgramRecording
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import name_called
from game.watcher.model.values import Ref, Shape
from solvers.pauses import allow_pause
from solvers.time_limit import Overrun

COMPARED_CALLS = 60
RUNAWAY_CALLS = 20  # with fewer, the recording is not of the recursion that ran away


def symptoms_of(run: ProgramRun, error: Error | None, *, is_wrong: bool) -> list[Finding]:
    """`error` is what ended the run, or a test in it.

    Some things that right code does too are reported only if the run `is_wrong`.
    """
    recording, found = run.recording, list[Finding]()
    if error and error.name == "RecursionError":
        found += _runaway(recording)
    found += _thrown_away(recording, is_wrong=is_wrong)
    if error and "NoneType" in error.text and not found:
        found += _fell_off_the_end(recording)
    found += _stored_many_times(recording, is_wrong=is_wrong)
    return found


def is_only_slow(run: ProgramRun) -> bool:
    """It was stopped, but to the end of the recording its recursive calls were coming back."""
    if not run.error or run.error.overrun is not Overrun.CPU:
        return False
    recording = run.recording
    late = (
        call for call in recording.calls if call.is_recursive and call.began > len(recording) / 2
    )
    return any(map(recording.has_returned, late))


def _runaway(recording: ProgramRecording) -> Iterator[Finding]:
    if not recording.calls:
        return
    last = recording.calls[-1]
    path = [last, *recording.ancestors(last)][::-1]
    function = Counter(call.function for call in path).most_common(1)[0][0]
    chain = [call for call in path if call.function is function]
    if len(chain) < RUNAWAY_CALLS:
        return
    name, source = function.name, function.source
    seen: dict[object, Call] = {}
    for call in chain[:COMPARED_CALLS]:
        memory = recording.memory(call.began)
        values = tuple(recording.variables(call, call.began).values())
        if (
            memory.is_whole(values)
            and seen.setdefault(memory.fingerprint(values), call) is not call
        ):
            parent = recording.parent(call) or call
            words = (
                f"{recording.signature(call)} is called while the very same call is still waiting.",
                "Nothing has changed between them, so it will happen again, for ever.",
            )
            yield Finding(
                Bug.REPEATS_ITS_ANCESTOR,
                words,
                parent.function.source,
                call.from_line,
                call.began,
            )
            return
    calls = ", ".join(dict.fromkeys(recording.signature(call, 12) for call in chain[:3]))
    definition = source.definition(function.line)
    choices = (
        ast.If,
        ast.IfExp,
        ast.BoolOp,
        ast.For,
        ast.While,
        ast.Match,
        ast.Try,
        ast.comprehension,
    )
    if definition and not any(isinstance(node, choices) for node in ast.walk(definition)):
        words = f"Every call of {name} makes another: {calls}, and so on.", "When should it stop?"
        yield Finding(
            Bug.MISSING_BASE_CASE,
            words,
            source,
            function.line,
            chain[1].began,
        )
        return
    deepest = chain[-1]
    sentences = (
        f"It goes {calls}, and on for {len(chain):,} calls without coming back.",
        "Does each call get nearer to the base case, and can it step over it?",
        "If all that is right, the input is too large for Python’s limit on depth.",
    )
    caller = recording.parent(deepest) or deepest
    yield Finding(
        Bug.RUNAWAY_RECURSION,
        sentences,
        caller.function.source,
        deepest.from_line,
        chain[2].began,
    )


def _thrown_away(recording: ProgramRecording, *, is_wrong: bool) -> Iterator[Finding]:
    """A call that only returns a result has been made for nothing, if that is dropped."""
    bare = [c for c in recording.calls_watched() if c.is_recursive and recording.is_a_statement(c)]
    busy_lines = {call.from_line for call in bare if call.has_effects and not is_wrong}
    for call in sorted(bare, key=lambda call: call.ended):
        parent = recording.parent(call)
        if not parent or call.from_line in busy_lines or not recording.has_returned(call):
            continue
        returned = getattr(recording.last_statement(call), "value", None)
        is_worked_out = call.result is True or not isinstance(returned, ast.Constant | None)
        is_lost = recording.has_failed(parent) and not recording.has_failed(call)
        is_lost = is_lost or (parent.result is None and call.result is not None)
        if is_worked_out and is_lost and recording.has_returned(parent):
            memory = recording.memory(call.ended)
            words = (
                f"{recording.signature(call)} returns {memory.text(call.result)}, "
                "but this line does nothing with it.",
                f"So the call that made it returns {memory.text(parent.result)}.",
            )
            yield Finding(
                Bug.RESULT_THROWN_AWAY,
                words,
                parent.function.source,
                call.from_line,
                call.ended,
            )
            return


def _fell_off_the_end(recording: ProgramRecording) -> Iterator[Finding]:
    """The latest call to return None without saying so, where its caller wanted a result."""
    for moment in range(len(recording) - 1, max(recording.first, len(recording) - 20_000), -1):
        call = recording.call_at(moment)
        if recording.events[moment] != Event.RETURN or not recording.falls_off_its_end(call):
            continue
        if _is_its_result_used(recording, call):
            words = (
                f"{recording.signature(call)} gets to its end with no return, so it gives None.",
                "Its caller then uses that as a result.",
            )
            yield Finding(
                Bug.RETURNS_NONE,
                words,
                call.function.source,
                recording.lines[moment],
                moment,
            )
            return


def _is_its_result_used(recording: ProgramRecording, call: Call) -> bool:
    """A result that is only returned is used if the caller's is."""
    if call.function.name in ("__init__", TOP_LEVEL) or recording.is_a_statement(call):
        return False
    parent = recording.parent(call)
    node = parent.function.source.statements.get(call.from_line) if parent else None
    is_only_returned = (
        isinstance(node, ast.Return) and name_called(node.value) == call.function.name
    )
    return not (parent and is_only_returned and recording.is_a_statement(parent))


def _stored_many_times(recording: ProgramRecording, *, is_wrong: bool) -> Iterator[Finding]:
    """A list that holds one other list several times, which is changed in between."""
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
                    yield _stored(recording, ref, noun, times, stores)
                    return
            elif is_wrong and history.values[0].count(ref) == times:
                moment = history.moments[0]
                call = recording.call_at(moment)
                line = call.from_line if moment == call.began else recording.line_before(moment)
                words = (
                    f"This is one {noun}, {in_words(times)} times over.",
                    "A change to one row shows in all.",
                )
                yield Finding(
                    Bug.SHARED_ROWS,
                    words,
                    call.function.source,
                    line,
                    moment,
                )
                return


def _stored(
    recording: ProgramRecording, ref: Ref, noun: str, times: int, stores: list[int]
) -> Finding:
    call, line = recording.call_at(stores[1]), recording.line_before(stores[1])
    source, changes = call.function.source, recording.containers[ref.number].history.moments
    lines = sorted({recording.line_before(m) for m in changes[1:12] if m > stores[0]})[:2]
    where = f"{'lines' if len(lines) > 1 else 'line'} {listing([*map(str, lines)])}"
    words = (
        f"This line stores the {noun} itself, {in_words(times)} times, not what it holds now.",
        f"When it changes, at {where}, every stored one changes too.",
        f"In the end they are all {recording.memory(len(recording)).text(ref, 24)}.",
    )
    old = source.line(line)
    names = [name for name, value in recording.variables(call, stores[1]).items() if value == ref]
    new = next((old.replace(f"({n})", f"({n}.copy())") for n in names if f"({n})" in old), "")
    fix = (("−", old), ("+", new)) if new else ()
    return Finding(Bug.STORED_MANY_TIMES, words, source, line, stores[1], fix)
