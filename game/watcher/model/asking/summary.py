"""Describes what one call received and what it did, as a question for the student."""

from collections import defaultdict
from functools import cached_property
from itertools import islice

from game.engine.model.words import join_words, list_the_first, make_printable
from game.watcher.model.changes import ValueChange, find_changes, list_parts
from game.watcher.model.edits.statements import find_mutable_defaults
from game.watcher.model.outline import Outline
from game.watcher.model.recording import NEVER, Call
from game.watcher.model.values import Memory, Other, Ref, Shape, Value, shorten_text

# The maximum lengths of the parts of a question, in characters.
LONGEST_VALUE, LONGEST_CHANGE, LONGEST_PRINTING, LONGEST_QUESTION = 70, 44, 160, 110
MAX_CHANGES, MAX_YIELDS, MAX_OUTER_VARIABLES = 4, 12, 3
MAX_CONTAINERS = 400


class CallSummary:
    """The inputs and the effects of one call, with the question to ask about the call."""

    def __init__(self, outline: Outline, call: Call) -> None:
        self._outline, self._recording, self.call = outline, outline.recording, call
        self._yields = outline.yields_of(call)
        self._last_moment = call.ended if call.ended != NEVER else max([call.began, *self._yields])
        self.before, self.after = map(self._recording.memory, (call.began, self._last_moment))
        self.given = self._recording.variables(call, call.began)

    @property
    def is_unfinished(self) -> bool:
        """Whether the recording stops before the call ends or yields a value."""
        return self.call.ended == NEVER and not self._yields

    @property
    def fails(self) -> bool:
        return self.is_unfinished or self._recording.has_raised(self.call)

    @cached_property
    def left(self) -> dict[str, Value]:
        """The call's variables at its end. A parameter keeps the value that the caller passed."""
        now = self._recording.variables(self.call, self._last_moment)
        parameters = self.call.function.parameters
        return {n: x if n in parameters else now.get(n, x) for n, x in self.given.items()}

    @cached_property
    def changes(self) -> list[ValueChange]:
        """The changes that the call made to its arguments and to global variables."""
        if not self.call.has_effects:
            return []
        old, new = dict(self.given), dict(self.left)
        for name, history in self._recording.globals.items():
            old.setdefault(name, history.at(self.call.began, history.values[0]))
            new.setdefault(name, history.at(self._last_moment, history.values[0]))
        return list(islice(find_changes(old, new, self.before, self.after), MAX_CONTAINERS))

    @cached_property
    def printed(self) -> str:
        return self._recording.printed_between(self.call.began, self._last_moment)

    @cached_property
    def key(self) -> object:
        """A value for comparing calls. Two calls with the same key give the same question."""
        call, recording = self.call, self._recording
        changed = [(change.place, change.value) for change in self.changes]
        after = call.result, *changed, *(self.left.values() if changed else ())
        yielded = (
            recording.memory(m).make_fingerprint((recording.yielded[m],)) for m in self._yields
        )
        given = self.before.make_fingerprint(tuple(self.given.values()))
        return call.function, given, self.after.make_fingerprint(after), self.printed, *yielded

    @cached_property
    def leftovers(self) -> list[str]:
        """The parameters whose default value, such as a list, was changed by an earlier call."""
        call, recording = self.call, self._recording
        definition = call.function.source.definition(call.function.line)
        if call.is_recursive or definition is None:
            return []
        names = find_mutable_defaults(definition)
        caller = recording.parent(call)
        known = {**recording.globals, **(caller.variables if caller else {})}.values()
        held = [history.at(call.began, None) for history in known] if names else []
        values = {name: self.given.get(name) for name in names}
        return [n for n, x in values.items() if self.before.has_changed(x) and x not in held]

    @cached_property
    def name(self) -> str:
        """The call as text with full arguments, such as `total([2, 3])` or `Node(1).height()`."""
        function, names = self.call.function, self._outline.names
        words = names.write_arguments(self.call, self.leftovers, LONGEST_VALUE, in_full=True)
        name = names.name_of(self.call)
        is_passed_on = self._outline.lookups.find_overriding_caller(self.call)
        if function.parameters[:1] == ("self",) and words and not is_passed_on:
            owner, class_name = words.pop(0), self.before.type_name(self.call.arguments["self"])
            method = name.rpartition(".")[2]
            name = class_name if function.name == "__init__" else f"{owner}.{method}"
        return make_printable(f"{name}({', '.join(words)})")

    @property
    def is_shortened(self) -> bool:
        """Whether the question omits a part of the call's arguments or result."""
        texts = (
            self.before.format_in_full(x, LONGEST_VALUE + 1) for x in self.call.arguments.values()
        )
        return any(len(text) > LONGEST_VALUE for text in texts) or "…" in "".join(self.question)

    @cached_property
    def outer_variables(self) -> str:
        """A sentence with the values of the global or enclosing variables that the call uses."""
        parameters = self.call.function.parameters
        outer = [
            f"{name} is {self.before.format_in_full(value, LONGEST_CHANGE)}"
            for name, value in self.given.items()
            if (name not in parameters or name in self.leftovers) and not isinstance(value, Other)
        ]
        text = f"As it begins, {join_words(outer[:MAX_OUTER_VARIABLES])}.".replace("….", "…")
        return make_printable(text) if outer else ""

    @cached_property
    def actions(self) -> list[tuple[str, str]]:
        """Everything that the call does, as a verb and more words, such as ("return", "6")."""
        call, recording, found = self.call, self._recording, []
        if self.is_unfinished:
            return [("run", "on without ever returning")]
        if self._yields or call.function.is_a_generator:
            moments = self._yields[:MAX_YIELDS]
            texts = [
                recording.memory(m).format_in_full(recording.yielded[m], LONGEST_CHANGE)
                for m in moments
            ]
            found.append(("yield", list_the_first(texts, len(self._yields)) or "nothing"))
        if recording.has_raised(call):
            found.append(("raise", self.after.text(call.result)))
        elif self._outline.has_a_result(call):
            found.append(("return", self.after.format_in_full(call.result, 2 * LONGEST_VALUE)))
        if self.changes:
            found.append(("set", self._write_changes()))
            if shared := self._find_new_sharing():
                found.append(("keep", shared))
        if self.printed:
            lines = shorten_text(self.printed.rstrip("\n"), LONGEST_PRINTING).split("\n")
            found.append(("print", ", then ".join(f"“{line}”" for line in lines)))
        return [(verb, make_printable(words)) for verb, words in found]

    def _find_new_sharing(self) -> str:
        """Describe a list, set or dict that the call stored in a second place without copying it.

        After `found.append(chosen)`, return "the list chosen itself in found[1]". The values alone
        do not show that both places hold the same list. Return "" if nothing was stored like that.
        """
        before = _find_places(self.before, self.given)
        for container, places in _find_places(self.after, self.left).items():
            is_an_object = self.after.shape(container) is Shape.OBJECT
            new = [each for each in places[1:] if each not in before.get(container, ())]
            if new and not is_an_object:
                return f"the {self.after.type_name(container)} {places[0]} itself in {new[-1]}"
        return ""

    def _write_changes(self) -> str:
        texts = [
            f"{change.place} to {self.after.format_in_full(change.value, LONGEST_CHANGE)}"
            for change in self.changes[:MAX_CHANGES]
        ]
        return list_the_first(texts, len(self.changes))

    @property
    def sentences(self) -> list[str]:
        """One sentence for each thing that the call does, such as `It returns 6.`"""
        said = (f"It {verb}s {words}".removesuffix(".") for verb, words in self.actions)
        return [text if text.endswith("…") else f"{text}." for text in said]

    @cached_property
    def question(self) -> list[str]:
        """The question about the call, followed by any sentences that are needed to answer it."""
        if self.is_unfinished:
            return [f"{self.name} never returns. Should it?", self.outer_variables]
        if not self.actions:
            return [f"Should {self.name} do nothing?", self.outer_variables]
        (verb, words), *others = self.actions
        short = f"Should {self.name} {'be' if verb == 'return' else verb} {words}?"
        if others or len(short) > LONGEST_QUESTION:
            return [f"Should {self.name} do this?", self.outer_variables, *self.sentences]
        return [short, self.outer_variables]


def _find_places(memory: Memory, variables: dict[str, Value]) -> dict[Ref, list[str]]:
    """Return the places, such as `a[0]`, that hold each object. Less nested places come first."""
    places, queue = defaultdict[Ref, list[str]](list), list(variables.items())
    for place, value in islice(queue, MAX_CONTAINERS):
        if isinstance(value, Ref):
            places[value].append(place)
        if isinstance(value, tuple) or (isinstance(value, Ref) and len(places[value]) == 1):
            parts = list_parts(memory, value).items()
            queue += ((place + key, x) for key, x in parts if isinstance(x, Ref | tuple))
    return places
