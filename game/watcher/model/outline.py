"""Which calls are worth a node in the call tree, and what each is labelled with."""

from collections import Counter, defaultdict
from itertools import islice

from game.engine.model.words import listing
from game.watcher.model.recording import TOP_LEVEL, Call, Function, ProgramRecording
from game.watcher.model.values import Memory, Shape, Value
from solvers.pauses import allow_pause

SAMPLES = 80
LONGEST_LABEL, MOST_ARGUMENTS = 17, 3


class Outline:
    """Recursive calls are shown, with those that lead to them. Helpers and wrappers fold away."""

    def __init__(self, recording: ProgramRecording) -> None:
        self.recording = recording
        calls = recording.calls_watched()
        self._by_function: dict[Function, list[Call]] = defaultdict(list)
        below: dict[Call | None, list[Call]] = defaultdict(list)
        for call in calls:
            self._by_function[call.function].append(call)
            below[recording.parent(call)].append(call)
        allow_pause()
        self.wrappers = {f for f, own in self._by_function.items() if _is_a_wrapper(f, own, below)}
        self._recursive = {call.function for call in calls if call.is_recursive}
        shown = self._shown(calls, below)
        self.children: dict[Call | None, list[Call]] = defaultdict(list)
        self.parents: dict[Call, Call | None] = {}
        for call in (call for call in calls if call in shown):
            self.parents[call] = next((c for c in recording.ancestors(call) if c in shown), None)
            self.children[self.parents[call]].append(call)
        counts = Counter(
            call.function for call in self.parents if call.function not in self.wrappers
        )
        self.main = next((function for function, _ in counts.most_common(1)), None)
        self.has_several_functions = len(self._by_function.keys() - self.wrappers) > 1
        self._label_arguments = {
            function: self._changing(function) for function in self._by_function
        }
        self._functions_with_results = {call.function for call in calls if call.result is not None}
        self.repeats = self._repeats()

    def _shown(self, calls: list[Call], below: dict[Call | None, list[Call]]) -> set[Call]:
        wanted: set[Call | None] = set()
        for call in reversed(calls):
            if call in wanted or call.function in self._recursive or not self._recursive:
                wanted |= {call, self.recording.parent(call)}
        # A wrapper that calls nothing stays: it is an answer from a cache.
        return {c for c in calls if c in wanted and not (c.function in self.wrappers and below[c])}

    def _changing(self, function: Function) -> list[str]:
        """The arguments that differ from call to call, the plainest first if they are too many."""
        texts: dict[str, set[str]] = defaultdict(set)
        for call in islice(self._by_function[function], SAMPLES):
            memory = self.recording.memory(call.began)
            for name, value in call.arguments.items():
                texts[name].add("" if _is_nested(memory, value) else _brief(memory, value))
        allow_pause()
        flat = [name for name in texts if "" not in texts[name]]
        names = [name for name in flat if len(texts[name]) > 1] or flat
        width = {name: max(map(len, texts[name])) for name in names}
        kept = sorted(names, key=lambda name: width[name])[:MOST_ARGUMENTS]
        while len(kept) > 1 and sum(width[name] + 1 for name in kept) > LONGEST_LABEL + 6:
            kept.pop()
        return [name for name in names if name in kept]

    def _repeats(self) -> set[Call]:
        """Calls that only work out again what an earlier one has returned."""
        earlier, repeats = set(), set()
        for call in self.parents:
            is_plain = call.function in self._recursive and call.function not in self.wrappers
            if is_plain and not call.has_effects and self.recording.has_returned(call):
                allow_pause()
                variables = self.recording.variables(call, call.began)
                memory = self.recording.memory(call.began)
                objects = [x for x in variables.values() if memory.shape(x) is Shape.OBJECT]
                key = call.function, memory.copy(tuple(variables.values()), 4), *objects
                if key in earlier:
                    repeats.add(call)
                earlier.add(key)
        return repeats

    def gives_results(self, function: Function) -> bool:
        return function in self._functions_with_results

    def label(self, call: Call) -> str:
        memory, arguments = self.recording.memory(call.began), call.arguments
        names = self._label_arguments.get(call.function, [])
        text = " ".join(_brief(memory, arguments[name]) for name in names if name in arguments)
        return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"

    def name(self, call: Call) -> str:
        """Of its function, if the tree has calls of several."""
        if call.function in self.wrappers:
            return "" if call in self.parents else call.function.name
        return "" if call.function is self.main else call.function.name

    def legend(self) -> str:
        names = listing(self._label_arguments[self.main]) if self.main else ""
        return f"{self.main.name}, by {names}" if self.main and names else ""

    def path_to(self, call: Call) -> list[Call]:
        """A helper has a node while it runs."""
        path = [c for c in (call, *self.recording.ancestors(call)) if c.function.name != TOP_LEVEL]
        return [c for c in reversed(path) if c in self.parents or c.function not in self.wrappers]


def _is_a_wrapper(
    function: Function, calls: list[Call], below: dict[Call | None, list[Call]]
) -> bool:
    """It passes each call on to a function that it was handed, and does not name."""
    inner = {child.function.name for call in calls for child in below[call]}
    is_thin = function.is_inner and all(len(below[call]) <= 1 for call in calls)
    return is_thin and bool(inner) and not inner & function.names


def _is_nested(memory: Memory, value: Value) -> bool:
    is_a_collection = memory.shape(value) in (Shape.LIST, Shape.SET, Shape.DICT)
    return is_a_collection and any(memory.shape(item) is Shape.LIST for item in memory.items(value))


def _brief(memory: Memory, value: Value) -> str:
    if memory.shape(value) is Shape.OBJECT:
        return memory.label(value) or memory.text(value)
    items = memory.items(value)
    if (
        memory.is_sequence(value)
        and len(items) > 2
        and len(memory.text(value, 60)) > LONGEST_LABEL + 4
    ):
        # Its two ends, since a list mostly grows at one or shrinks at the other.
        ends = ",…,".join(memory.text(item, 12, ",") for item in (items[0], items[-1]))
        return f"[{ends}]"
    return memory.text(value, 60, ",")
