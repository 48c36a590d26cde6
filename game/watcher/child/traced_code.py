"""The facts that `Tracer` needs about each compiled function. They are computed only once."""

import inspect
from collections.abc import Callable, Iterator
from types import CodeType, FrameType

from game.watcher.model.line_effects import LineEffect, find_line_effects
from game.watcher.model.recording import TOP_LEVEL, Function, Span
from game.watcher.model.source import Source

# Code that is never recorded as a call. Newer versions of Python do not run most comprehensions as
# calls, so Oopy hides them on every version.
HIDDEN_CODE_NAMES = (
    "<listcomp>",
    "<setcomp>",
    "<dictcomp>",
    "<genexpr>",
    "<generic",
    "__annotate__",
)


class TracedCode:
    """One of the student's functions, with what each of its lines may change."""

    def __init__(self, function: Function, code: CodeType, effects: dict[int, LineEffect]) -> None:
        self.function, self.closure, self.instructions = function, code.co_freevars, code.co_code
        self.is_top_level = function.name == TOP_LEVEL
        self.effects = {} if self.is_top_level else effects
        lines = (line for _, _, line in code.co_lines() if line is not None)
        # For each line, the first line of its statement.
        self.starts = {line: function.source.start_of(line) for line in lines}
        # The value of the counter `Heap.epoch` when this function's globals were last checked.
        self.globals_seen_in = -1


class CodeTable:
    """A cache of the facts about each code object.

    The key is the code's id, because hashing code is slow. Each entry also holds the code object,
    so that Python cannot reuse the id.
    """

    def __init__(self, find_source: Callable[[str], Source | None]) -> None:
        self.find_source = find_source
        self._codes: dict[int, tuple[CodeType, TracedCode | None]] = {}
        self._spans: dict[int, tuple[CodeType, list[Span]]] = {}
        self._effects: dict[Source, dict[int, LineEffect]] = {}

    def look_up(self, code: CodeType) -> TracedCode | None:
        """Return the facts about `code`, or None if that code is not recorded."""
        if id(code) not in self._codes:
            self._codes[id(code)] = code, self._make_traced_code(code)
        return self._codes[id(code)][1]

    def _make_traced_code(self, code: CodeType) -> TracedCode | None:
        source, name = self.find_source(code.co_filename), code.co_name
        is_a_class_body = name != TOP_LEVEL and not code.co_flags & inspect.CO_OPTIMIZED
        if source is None or is_a_class_body or name.startswith(HIDDEN_CODE_NAMES):
            return None
        starred = (inspect.CO_VARARGS, inspect.CO_VARKEYWORDS)
        count = code.co_argcount + code.co_kwonlyargcount
        count += len([flag for flag in starred if code.co_flags & flag])
        line, names = source.start_of(code.co_firstlineno), frozenset(_list_outer_names(code))
        is_inner = "<locals>" in code.co_qualname or name == "__call__"
        function = Function(name, source, line, code.co_varnames[:count], names, is_inner)
        owner = code.co_qualname.rpartition(".")[0].rpartition(".")[2]
        function.owner = owner if owner.isidentifier() else ""
        function.is_a_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        if code.co_flags & inspect.CO_VARARGS:
            function.starred = code.co_varnames[code.co_argcount + code.co_kwonlyargcount]
        if source not in self._effects:
            self._effects[source] = find_line_effects(source)
        return TracedCode(function, code, self._effects[source])

    def find_span(self, frame: FrameType) -> Span:
        """Return the position in the source of the expression that `frame` is evaluating."""
        code = frame.f_code
        if id(code) not in self._spans:
            self._spans[id(code)] = code, list(code.co_positions())
        return self._spans[id(code)][1][frame.f_lasti // 2]


def _list_outer_names(code: CodeType) -> Iterator[str]:
    """Yield the global, attribute and closure names that `code` and its comprehensions use."""
    yield from (*code.co_names, *code.co_freevars)
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and inner.co_name.startswith(HIDDEN_CODE_NAMES):
            yield from (name for name in _list_outer_names(inner) if name not in inner.co_freevars)
