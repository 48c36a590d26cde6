"""An index of a recording: which calls appear in the call tree, and when each call runs."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property
from operator import attrgetter

from game.watcher.model.call_names import CallNames
from game.watcher.model.inheritance.lookups import ProgramLookups
from game.watcher.model.object_graph import NodeLinks
from game.watcher.model.recording import TOP_LEVEL, Call, Event, Function, ProgramRecording
from game.watcher.model.values import Shape
from solvers.pauses import allow_pause

Children = dict[Call | None, list[Call]]


class Outline:
    """The structure of a recording's calls. Building it is slow, so do that in the background.

    The call tree shows the recursive calls and the calls that lead to them. It hides helper
    functions and the wrappers of decorators. If nothing is recursive, it shows the helpers too.
    """

    def __init__(self, recording: ProgramRecording) -> None:
        self.recording = recording
        calls = recording.list_watched_calls()
        by_function: dict[Function, list[Call]] = defaultdict(list)
        # For each call, the calls that it makes directly. This includes calls that the tree hides.
        self.made_by: Children = defaultdict(list)
        for call in calls:
            by_function[call.function].append(call)
            self.made_by[recording.parent(call)].append(call)
        allow_pause()
        self.wrappers = {f for f, own in by_function.items() if _is_a_wrapper(f, own, self.made_by)}
        self._recursive = {call.function for call in calls if call.is_recursive}
        shown = self._choose_shown_calls(calls)
        self.children: Children = defaultdict(list)
        self.parents: dict[Call, Call | None] = {}
        for call in (call for call in calls if call in shown):
            self.parents[call] = next((c for c in recording.ancestors(call) if c in shown), None)
            self.children[self.parents[call]].append(call)
        self.names = CallNames(recording, by_function, self.wrappers)
        self.lookups = ProgramLookups(recording, calls)
        self._functions_with_results = {call.function for call in calls if call.result is not None}
        self.repeats = self._find_repeats()
        self._yields: dict[Call, list[int]] = defaultdict(list)
        for moment in recording.yielded:
            self._yields[recording.call_at(moment)].append(moment)
        self._line_moments: dict[Call, list[int]] = defaultdict(list)
        for moment in range(recording.first, len(recording)):
            if recording.events[moment] == Event.LINE:
                self._line_moments[recording.call_at(moment)].append(moment)
                allow_pause()

    def _choose_shown_calls(self, calls: list[Call]) -> set[Call]:
        wanted: set[Call | None] = set()
        for call in reversed(calls):
            if call in wanted or call.function in self._recursive or not self._recursive:
                wanted |= {call, self.recording.parent(call)}
        return {call for call in calls if call in wanted and not self.is_only_forwarding(call)}

    def is_only_forwarding(self, call: Call) -> bool:
        """Return whether `call` is a decorator's wrapper that only calls the decorated function.

        Return False if the wrapper makes no call, because it then returns an answer from its cache.
        """
        return call.function in self.wrappers and bool(self.made_by[call])

    def _find_repeats(self) -> set[Call]:
        """Return the calls that compute a result which an earlier call has already returned."""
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
        # A base case takes very little time, so report nothing if only base cases are repeated.
        return repeats if any(self.children.get(call) for call in repeats) else set()

    @cached_property
    def links(self) -> NodeLinks:
        return NodeLinks(self.recording)

    def has_results(self, function: Function) -> bool:
        """Return whether any call of `function` has a result other than None."""
        return function in self._functions_with_results

    def has_a_result(self, call: Call) -> bool:
        """Return whether to show the result of `call`, even if the result is None.

        That is true if the caller uses the result, or if the function sometimes returns a value.
        """
        function = call.function
        if function.name == "__init__" or function.is_a_generator:
            return call.result is not None
        is_used = call.parent is not None and not self.recording.is_a_statement(call)
        return is_used or self.has_results(function)

    def list_stack(self, moment: int) -> list[Call]:
        """Return the calls that have begun but not ended at `moment`, the outermost first."""
        call = self.recording.call_at(moment)
        waiting = [
            each
            for each in self.recording.ancestors(call)
            if each.function.name != TOP_LEVEL and each.function not in self.wrappers
        ]
        return [*reversed(waiting), call]

    def line_moments(self, call: Call) -> list[int]:
        """Return the moments at which `call` is about to run a line."""
        return self._line_moments.get(call, [])

    def yields_of(self, call: Call) -> list[int]:
        """Return the moments at which `call` yields a value."""
        return self._yields.get(call, [])

    def find_line_start(self, call: Call, moment: int) -> int | None:
        """Return the moment at which `call` started its current line.

        Return None if the call has not started any line by `moment`.
        """
        moments = self.line_moments(call)
        index = bisect_right(moments, moment)
        return moments[index - 1] if index else None

    def find_calls_between(self, call: Call, first: int, last: int) -> list[Call]:
        """Return the calls that `call` makes directly, from the moment `first` to `last`."""
        made, began = self.made_by.get(call, []), attrgetter("began")
        return made[bisect_left(made, first, key=began) : bisect_right(made, last, key=began)]


def _is_a_wrapper(function: Function, calls: list[Call], below: Children) -> bool:
    """Return whether `function` is a decorator's wrapper.

    A wrapper is an inner function that makes at most one call each time, and never uses the called
    function's own name.
    """
    inner = {child.function.name for call in calls for child in below[call]}
    is_thin = function.is_inner and all(len(below[call]) <= 1 for call in calls)
    return is_thin and bool(inner) and not inner & function.names
