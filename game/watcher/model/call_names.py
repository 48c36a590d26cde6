"""Short names for calls, which show how a call differs from other calls of its function."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from game.engine.model.words import make_printable
from game.watcher.model.changes import find_changes
from game.watcher.model.recording import TOP_LEVEL, Call, Function, ProgramRecording
from game.watcher.model.values import PLAIN, Memory, Ref, Shape, Value, shorten_text
from solvers.pauses import allow_pause

SAMPLED_CALLS = 80  # the number of calls of each function that are compared
LONGEST_VALUE, LONGEST_LABEL, LONGEST_TITLE = 24, 26, 34  # maximum lengths, in characters
MAX_VALUES = 4  # the maximum number of values in one label


class Label(NamedTuple):
    """The text on a call's node in the call tree, in three lengths."""

    full: str
    short: str
    shortest: str


class CallNames:
    """Short names for the calls of one run: *labels* for the call tree, *titles* for sentences.

    A label shows the arguments that differ between the calls of a function. If no argument differs,
    it shows the other variables that differ. If only a grid or another nested list differs, it
    shows the item that the caller changed.
    """

    def __init__(
        self,
        recording: ProgramRecording,
        calls: Mapping[Function, list[Call]],
        wrappers: set[Function],
    ) -> None:
        self._recording, self._wrappers = recording, wrappers
        samples = {function: own[:SAMPLED_CALLS] for function, own in calls.items()}
        self._shared = {f: _find_shared_variables(own) for f, own in samples.items()}
        self._label_variables = {
            function: self._choose_label_variables(own) for function, own in samples.items()
        }
        recursive = [f for f in calls if f.recursive_calls and f not in wrappers]
        self._main = recursive[0] if len(recursive) == 1 else None
        uses = Counter(function.name for function in calls)
        self._ambiguous_names = {"__init__", *(name for name in uses if uses[name] > 1)}
        self.label = cache(self._make_label)

    def _collect_values(self, call: Call) -> dict[str, Value]:
        """Return the variables of `call` at its start.

        If all calls of the function share an object, such as `self`, return its attributes instead.
        """
        memory, values = self._recording.memory(call.began), dict[str, Value]()
        for name, value in self._recording.variables(call, call.began).items():
            if name == _new_object_name(call.function):
                continue
            if name in self._shared[call.function] and memory.attributes(value):
                values |= {f".{key}": part for key, part in memory.attributes(value).items()}
            else:
                values[name] = value
        return values

    def _choose_label_variables(self, calls: list[Call]) -> list[str]:
        """Return the names of the variables to show in the labels of `calls`.

        If too many variables differ between the calls, keep the ones with the shortest values.
        """
        texts: dict[str, set[str]] = defaultdict(set)
        shared = self._shared[calls[0].function]
        for call in calls:
            allow_pause()
            memory = self._recording.memory(call.began)
            for name, value in self._collect_values(call).items():
                is_too_large = _is_a_grid(memory, value) or (
                    name in shared and _is_nested(memory, value)
                )
                texts[name].add("" if is_too_large else _write_briefly(memory, value))
        flat = [name for name in texts if "" not in texts[name]]
        differing = [name for name in flat if len(texts[name]) > 1]
        parameters = calls[0].function.parameters
        names = [name for name in differing if name in parameters] or differing
        # In `sort(items, low, high)`, every call gets the same list. So `low` and `high` are more
        # useful in a label than `items`.
        fixed = {name for name in shared if _has_constant_length(self._recording, calls, name)}
        names = [name for name in names if name not in fixed] or names
        if not names and not any(call.is_recursive for call in calls):
            names = [name for name in flat if name in parameters]
        width = {name: max(map(len, texts[name])) for name in names}
        kept = sorted(names, key=lambda name: width[name])[:MAX_VALUES]
        while len(kept) > 1 and sum(width[name] + 1 for name in kept) > LONGEST_LABEL:
            kept.pop()
        return [name for name in names if name in kept]

    def _make_label(self, call: Call) -> Label:
        function, memory = call.function, self._recording.memory(call.began)
        values, parts = self._collect_values(call), []
        for name in (each for each in self._label_variables[function] if each in values):
            text, short = memory.text(values[name]), _write_briefly(memory, values[name])
            text = text if memory.shape(values[name]) is Shape.OBJECT else short
            full = text if name in function.parameters else f"{name.lstrip('.')}={text}"
            items, short = memory.items(values[name]), short.strip("'") or short
            grows = name in self._shared[function] and memory.is_sequence(values[name]) and items
            parts.append(Label(full, short, _write_briefly(memory, items[-1]) if grows else short))
        parts = parts or self._label_first_change(call)
        full = shorten_text(", ".join(part.full for part in parts), LONGEST_LABEL)
        short = shorten_text(" ".join(part.short for part in parts), LONGEST_LABEL)
        name, shortest = self.name_of(call), parts[0].shortest if parts else ""
        parent = self._recording.parent(call)
        is_main = self._main is not None and name == self._main.full_name
        if not (short and (is_main or (parent and parent.function is function))):
            shortest = name if function.name in self._ambiguous_names else name.rpartition(".")[2]
            short = f"{shortest} {short}".strip()
        return Label(*map(make_printable, (f"{name}({full})", short, shortest)))

    def _label_first_change(self, call: Call) -> list[Label]:
        """Return a label such as `grid[0][2]=4`, for what the caller changed before `call`.

        The result is a list of one label. It is empty if `call` is not recursive, or if nothing has
        changed.
        """
        recording = self._recording
        if (outer := recording.outer_call(call)) is None:
            return []
        before, now = recording.memory(outer.began), recording.memory(call.began)
        old, new = (recording.variables(each, each.began) for each in (outer, call))
        for change in find_changes(old, new, before, now):
            value = _write_briefly(now, change.value)
            short = change.inside.replace("][", ",").strip("[].") or change.variable
            return [Label(f"{change.place}={value}", f"{short}={value}", value)]
        return []

    def name_of(self, call: Call) -> str:
        """Return the name of the called function. For a decorator, name the decorated function."""
        if call.function in self._wrappers and self._main:
            return self._main.full_name
        return call.function.full_name

    def make_title(self, call: Call) -> str:
        """Return the name of `call` for use in a sentence.

        Usually the name shows the arguments. If all recursive calls have the same arguments, return
        the call's label instead.
        """
        function = call.function
        if function.name == TOP_LEVEL:
            return make_printable(function.source.name)
        label_parameters = set(self._label_variables.get(function, ())) & set(function.parameters)
        has_a_label = function.recursive_calls and function in self._label_variables
        label = self.label(call).full if has_a_label and not label_parameters else "()"
        return self.write_call(call) if label.endswith("()") else label

    def write_call(self, call: Call) -> str:
        """Return `call` as short text with its arguments, such as `fib(3)`."""
        words = self.write_arguments(call, [_new_object_name(call.function)], LONGEST_VALUE)
        inside = ", ".join(word for word in words if word != "self")
        return make_printable(f"{self.name_of(call)}({shorten_text(inside, LONGEST_TITLE)})")

    def write_arguments(
        self, call: Call, skipped: list[str], max_length: int, *, in_full: bool = False
    ) -> list[str]:
        """Return the text of each argument of `call`, except for the `skipped` parameters.

        With `in_full`, objects show their attributes. If all calls share a list or another object,
        and its text would be incomplete, write the parameter's name instead, such as `board`.
        """
        memory, words = self._recording.memory(call.began), []
        write = memory.format_in_full if in_full else memory.text
        for name, value in call.arguments.items():
            if name in skipped:
                continue
            is_shared = name in self._shared.get(call.function, ())
            hides_attributes = memory.shape(value) is Shape.OBJECT and not in_full
            for each in value if name == call.function.starred else [value]:
                text = write(each, max_length + 1)
                is_incomplete = hides_attributes or len(text) > max_length
                words.append(name if is_shared and is_incomplete else text)
        return words


def _new_object_name(function: Function) -> str:
    """Return the name of the `self` parameter if `function` is `__init__`, and otherwise "".

    Labels skip this parameter, because the new object has no attributes yet.
    """
    return next(iter(function.parameters), "") if function.name == "__init__" else ""


def _find_shared_variables(calls: list[Call]) -> set[str]:
    """Return the names of the variables that hold the same list or other object in all `calls`.

    If there is only one call, the result can contain only `self`.
    """
    first = {name: history.values[0] for name, history in calls[0].variables.items()}
    return {
        name
        for name, value in first.items()
        if isinstance(value, Ref)
        and (len(calls) > 1 or name == "self")
        and all(name in c.variables and c.variables[name].values[0] == value for c in calls)
    }


def _has_constant_length(recording: ProgramRecording, calls: list[Call], name: str) -> bool:
    value = calls[0].variables[name].values[0]
    return len({len(recording.memory(call.began).items(value)) for call in calls}) == 1


def _is_a_grid(memory: Memory, value: Value) -> bool:
    lengths = {len(memory.items(row)) for row in memory.items(value)}
    return memory.is_sequence(value) and len(lengths) == 1 and _is_nested(memory, value)


def _is_nested(memory: Memory, value: Value) -> bool:
    """Return whether `value` is a collection that contains lists and is too long for a label."""
    is_a_collection = memory.shape(value) in (Shape.LIST, Shape.SET, Shape.DICT)
    has_lists = any(memory.shape(item) is Shape.LIST for item in memory.items(value))
    return is_a_collection and has_lists and len(memory.text(value, 60, ",")) > LONGEST_VALUE


def _write_briefly(memory: Memory, value: Value) -> str:
    """Return `value` as a text that is short enough for a label."""
    if memory.shape(value) is Shape.OBJECT:
        return memory.label(value) or memory.text(value)
    items, text = memory.items(value), memory.text(value, 60, ",")
    if memory.shape(value) is Shape.DICT and _is_nested(memory, value) and type(items[1]) in PLAIN:
        # Show the dict's first value, in the same way as an object shows its first attribute.
        return memory.text(items[1], LONGEST_VALUE)
    if memory.is_sequence(value) and len(items) > 2 and len(text) > LONGEST_VALUE:
        # Show the first and last items, because a list usually changes at one of its ends.
        ends = ",…,".join(memory.text(item, 12, ",") for item in (items[0], items[-1]))
        return f"[{ends}]"
    return memory.text(value, LONGEST_VALUE, ",")
