"""Names each call by what tells it from the other calls of its function."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from game.engine.model.words import printable
from game.watcher.model.changes import changes_in
from game.watcher.model.recording import TOP_LEVEL, Call, Function, ProgramRecording
from game.watcher.model.values import PLAIN, Memory, Ref, Shape, Value, shorten_text
from solvers.pauses import allow_pause

SAMPLES = 80
LONGEST_VALUE, LONGEST_LABEL, LONGEST_TITLE, MOST_VALUES = 24, 26, 34, 4


class Label(NamedTuple):
    """The words on a call's node, from the most to the fewest."""

    full: str
    short: str
    shortest: str


class CallNames:
    """A label has the arguments that differ between calls, or else the other variables that do.

    If only a grid or the like differs, it has what the caller changed there.
    """

    def __init__(
        self,
        recording: ProgramRecording,
        calls: Mapping[Function, list[Call]],
        wrappers: set[Function],
    ) -> None:
        self._recording, self._wrappers = recording, wrappers
        samples = {function: own[:SAMPLES] for function, own in calls.items()}
        self.unchanging = {f: _unchanging_objects(own) for f, own in samples.items()}
        self._telling = {function: self._find_telling(own) for function, own in samples.items()}
        recursive = [f for f in calls if f.recursive_calls and f not in wrappers]
        self._main = recursive[0] if len(recursive) == 1 else None
        uses = Counter(function.name for function in calls)
        self._shared_names = {"__init__", *(name for name in uses if uses[name] > 1)}
        self.label = cache(self._make_label)

    def _values(self, call: Call) -> dict[str, Value]:
        """Its variables as it begins. An object that every call has stands for its attributes."""
        memory, values = self._recording.memory(call.began), dict[str, Value]()
        for name, value in self._recording.variables(call, call.began).items():
            if name == _new_object_of(call.function):
                continue
            if name in self.unchanging[call.function] and memory.attributes(value):
                values |= {f".{key}": part for key, part in memory.attributes(value).items()}
            else:
                values[name] = value
        return values

    def _find_telling(self, calls: list[Call]) -> list[str]:
        """The names of the values that a label has: the shortest, if they are too many."""
        texts: dict[str, set[str]] = defaultdict(set)
        unchanging = self.unchanging[calls[0].function]
        for call in calls:
            allow_pause()
            memory = self._recording.memory(call.began)
            for name, value in self._values(call).items():
                is_dull = _is_a_grid(memory, value) or (
                    name in unchanging and _is_nested(memory, value)
                )
                texts[name].add("" if is_dull else _brief(memory, value))
        flat = [name for name in texts if "" not in texts[name]]
        differing = [name for name in flat if len(texts[name]) > 1]
        parameters = calls[0].function.parameters
        names = [name for name in differing if name in parameters] or differing
        # A list that is changed in place tells less than the bounds that come with it.
        fixed = {name for name in unchanging if _keeps_its_length(self._recording, calls, name)}
        names = [name for name in names if name not in fixed] or names
        if not names and not any(call.is_recursive for call in calls):
            names = [name for name in flat if name in parameters]
        width = {name: max(map(len, texts[name])) for name in names}
        kept = sorted(names, key=lambda name: width[name])[:MOST_VALUES]
        while len(kept) > 1 and sum(width[name] + 1 for name in kept) > LONGEST_LABEL:
            kept.pop()
        return [name for name in names if name in kept]

    def _make_label(self, call: Call) -> Label:
        function, memory = call.function, self._recording.memory(call.began)
        values, parts = self._values(call), []
        for name in (each for each in self._telling[function] if each in values):
            text, short = memory.text(values[name]), _brief(memory, values[name])
            text = text if memory.shape(values[name]) is Shape.OBJECT else short
            full = text if name in function.parameters else f"{name.lstrip('.')}={text}"
            items, short = memory.items(values[name]), short.strip("'") or short
            grows = name in self.unchanging[function] and memory.is_sequence(values[name]) and items
            parts.append(Label(full, short, _brief(memory, items[-1]) if grows else short))
        parts = parts or self._change_before(call)
        full = shorten_text(", ".join(part.full for part in parts), LONGEST_LABEL)
        short = shorten_text(" ".join(part.short for part in parts), LONGEST_LABEL)
        name, shortest = self.name_of(call), parts[0].shortest if parts else ""
        parent = self._recording.parent(call)
        is_main = self._main is not None and name == self._main.full_name
        if not (short and (is_main or (parent and parent.function is function))):
            shortest = name if function.name in self._shared_names else name.rpartition(".")[2]
            short = f"{shortest} {short}".strip()
        return Label(*map(printable, (f"{name}({full})", short, shortest)))

    def _change_before(self, call: Call) -> list[Label]:
        """Such as `grid[0][2]=4`: how its variables differ from those that its caller was given."""
        recording = self._recording
        if (outer := recording.outer_call(call)) is None:
            return []
        before, now = recording.memory(outer.began), recording.memory(call.began)
        old, new = (recording.variables(each, each.began) for each in (outer, call))
        for change in changes_in(old, new, before, now):
            value = _brief(now, change.value)
            short = change.inside.replace("][", ",").strip("[].") or change.variable
            return [Label(f"{change.place}={value}", f"{short}={value}", value)]
        return []

    def name_of(self, call: Call) -> str:
        """A wrapper has the name of the function that it stands for, if that is known."""
        if call.function in self._wrappers and self._main:
            return self._main.full_name
        return call.function.full_name

    def title(self, call: Call) -> str:
        """Its name in a sentence: as it was written, unless that does not tell it from others."""
        function = call.function
        if function.name == TOP_LEVEL:
            return printable(function.source.name)
        is_told = set(self._telling.get(function, ())) & set(function.parameters)
        has_a_label = function.recursive_calls and function in self._telling
        label = self.label(call).full if has_a_label and not is_told else "()"
        return self.as_written(call) if label.endswith("()") else label

    def as_written(self, call: Call) -> str:
        """Such as `fib(3)`. A large argument that all the calls share has its parameter's name."""
        memory, words = self._recording.memory(call.began), []
        for name, value in call.arguments.items():
            if name == _new_object_of(call.function):
                continue
            is_the_same = name in self.unchanging.get(call.function, ())
            is_dull = is_the_same and memory.shape(value) is Shape.OBJECT
            for each in value if name == call.function.starred else [value]:
                text = memory.text(each, LONGEST_VALUE + 1)
                words.append(
                    name if is_dull or (is_the_same and len(text) > LONGEST_VALUE) else text
                )
        inside = ", ".join(word for word in words if word != "self")
        return printable(f"{self.name_of(call)}({shorten_text(inside, LONGEST_TITLE)})")


def _new_object_of(function: Function) -> str:
    """Return the name of an `__init__`'s `self`, which is too empty to tell calls apart."""
    return next(iter(function.parameters), "") if function.name == "__init__" else ""


def _unchanging_objects(calls: list[Call]) -> set[str]:
    """The variables that hold the very same container in all of these calls, which are several."""
    first = {name: history.values[0] for name, history in calls[0].variables.items()}
    return {
        name
        for name, value in first.items()
        if isinstance(value, Ref)
        and (len(calls) > 1 or name == "self")
        and all(name in c.variables and c.variables[name].values[0] == value for c in calls)
    }


def _keeps_its_length(recording: ProgramRecording, calls: list[Call], name: str) -> bool:
    value = calls[0].variables[name].values[0]
    return len({len(recording.memory(call.began).items(value)) for call in calls}) == 1


def _is_a_grid(memory: Memory, value: Value) -> bool:
    lengths = {len(memory.items(row)) for row in memory.items(value)}
    return memory.is_sequence(value) and len(lengths) == 1 and _is_nested(memory, value)


def _is_nested(memory: Memory, value: Value) -> bool:
    is_a_collection = memory.shape(value) in (Shape.LIST, Shape.SET, Shape.DICT)
    has_lists = any(memory.shape(item) is Shape.LIST for item in memory.items(value))
    return is_a_collection and has_lists and len(memory.text(value, 60, ",")) > LONGEST_VALUE


def _brief(memory: Memory, value: Value) -> str:
    if memory.shape(value) is Shape.OBJECT:
        return memory.label(value) or memory.text(value)
    items, text = memory.items(value), memory.text(value, 60, ",")
    if memory.shape(value) is Shape.DICT and _is_nested(memory, value) and type(items[1]) in PLAIN:
        return memory.text(items[1], LONGEST_VALUE)  # as an object is known by its first attribute
    if memory.is_sequence(value) and len(items) > 2 and len(text) > LONGEST_VALUE:
        # Its two ends, since a list mostly grows at one or shrinks at the other.
        ends = ",…,".join(memory.text(item, 12, ",") for item in (items[0], items[-1]))
        return f"[{ends}]"
    return memory.text(value, LONGEST_VALUE, ",")
