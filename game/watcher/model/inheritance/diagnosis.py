"""Lists the possible mistakes in a program's subclasses, and finds which ones really happened."""

import ast
from collections.abc import Iterable

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Editor
from game.watcher.model.finding import Finding
from game.watcher.model.inheritance.classes import INIT, read_classes
from game.watcher.model.inheritance.mistake import Failure, Mistake
from game.watcher.model.inheritance.names import SPECIAL_METHODS, find_mistakes_in_names
from game.watcher.model.inheritance.parent_calls import find_mistakes_in_calls
from game.watcher.model.recording import Call, Error, ProgramRecording
from game.watcher.model.results import Result
from game.watcher.model.source import Source
from game.watcher.model.values import Memory, Value
from solvers.pauses import allow_pause

MAX_CLASSES = 200


def list_possible_mistakes(sources: Iterable[Source]) -> list[Mistake]:
    """Return every possible mistake in the classes of these files, most likely first."""
    classes, found = read_classes(sources)[:MAX_CLASSES], list[Mistake]()
    editors = {source: Editor(source) for source in {each.source for each in classes}}
    for owner in classes:
        allow_pause()
        found += find_mistakes_in_calls(editors[owner.source], owner)
        found += find_mistakes_in_names(editors[owner.source], owner, classes)
    return sorted(found, key=lambda mistake: (list(Bug).index(mistake.bug), -mistake.likelihood))


def find_cause_of(
    mistakes: list[Mistake], error: Error | None, text: str, call: str
) -> Mistake | None:
    """Return the first mistake that would cause a failure, or None.

    If `error` happened on a line of the student's code, the failure is `error`. Otherwise the
    failure is the message `text`, which came from running the code `call`.
    """
    failure = Failure(text, 0, call)
    if error and error.source and (statement := error.source.statements.get(error.line)):
        failure = Failure(error.text, error.line, ast.unparse(statement).partition("\n")[0])
    return next((mistake for mistake in mistakes if mistake.can_cause(failure)), None)


def find_cause_of_result(mistakes: list[Mistake], result: Result) -> Mistake | None:
    """Return the first mistake that would cause this test to fail as it did, or None."""
    call = result.case.title if result.case else ""
    return find_cause_of(mistakes, result.error, result.reason, call)


def as_finding(mistake: Mistake, moment: int | None) -> Finding:
    return Finding(mistake.bug, (mistake.explanation,), mistake.owner.source, mistake.line, moment)


def find_silent_mistakes(mistakes: list[Mistake], recording: ProgramRecording) -> list[Finding]:
    """Return a `Finding` for each mistake that happened in the recording, even with no error."""
    found = []
    for mistake in mistakes:
        if mistake.proving_method or mistake.bug is Bug.LATE_SUPER_INIT:
            allow_pause()
            moments = (_find_moment_of_proof(mistake, recording, call) for call in recording.calls)
            if (moment := next((each for each in moments if each is not None), None)) is not None:
                found.append(as_finding(mistake, max(moment, recording.first)))
    return found


def _find_moment_of_proof(mistake: Mistake, recording: ProgramRecording, call: Call) -> int | None:
    """Return the recorded moment at which `call` shows that `mistake` is real, or None."""
    if not call.function.owner:
        return None
    memory, instance = recording.memory(call.began), call.first_argument
    if memory.type_name(instance) not in (each.name for each in mistake.owner.family):
        return None
    if name := mistake.proving_method:
        is_inherited = call.function.name == name and call.function.owner != mistake.owner.name
        has_no_call = name in SPECIAL_METHODS and name not in mistake.owner.inherited
        return call.began if is_inherited or has_no_call else None
    is_late_call = call.from_line == mistake.line and call.function.name == INIT
    if is_late_call and recording.has_returned(call):
        is_lost = _has_lost_a_value(mistake, instance, memory, recording.memory(call.ended))
        return call.ended if is_lost else None
    return None


def _has_lost_a_value(mistake: Mistake, instance: Value, before: Memory, after: Memory) -> bool:
    """Return whether the parent's `__init__` overwrote an attribute of `instance`.

    An attribute that held only a placeholder, such as None or 0, does not count.
    """
    old, new = before.attributes(instance), after.attributes(instance)
    return any(
        old[name] != new.get(name)
        and before.copy(old[name]) not in (None, 0, "", (), after.copy(new.get(name)))
        for name in old.keys() & mistake.owner.set_by_ancestors
    )
