"""What the tracer needs to know of each piece of code. It is worked out once."""

import inspect
from collections.abc import Callable, Iterator
from types import CodeType, FrameType

from game.watcher.model.line_effects import LineEffect, line_effects
from game.watcher.model.recording import TOP_LEVEL, Function, Span
from game.watcher.model.source import Source

# Newer Pythons give comprehensions no frame of their own, so these are never shown on any.
UNSHOWN = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<generic", "__annotate__")


class TracedCode:
    """One of the student's functions, with the effect of each of its lines."""

    def __init__(self, function: Function, code: CodeType, effects: dict[int, LineEffect]) -> None:
        self.function, self.closure, self.instructions = function, code.co_freevars, code.co_code
        self.is_top_level = function.name == TOP_LEVEL
        self.effects = {} if self.is_top_level else effects
        lines = (line for _, _, line in code.co_lines() if line is not None)
        self.starts = {line: function.source.start_of(line) for line in lines}
        self.globals_seen_in = -1  # the heap's epoch


class CodeTable:
    """Code is looked up by its id, since its hash is slow. Holding it keeps the id its own."""

    def __init__(self, source_of: Callable[[str], Source | None]) -> None:
        self.source_of = source_of
        self._codes: dict[int, tuple[CodeType, TracedCode | None]] = {}
        self._spans: dict[int, tuple[CodeType, list[Span]]] = {}
        self._effects: dict[Source, dict[int, LineEffect]] = {}

    def look_up(self, code: CodeType) -> TracedCode | None:
        """None for code that is not recorded."""
        if id(code) not in self._codes:
            self._codes[id(code)] = code, self._trace(code)
        return self._codes[id(code)][1]

    def _trace(self, code: CodeType) -> TracedCode | None:
        source, name = self.source_of(code.co_filename), code.co_name
        is_a_class_body = name != TOP_LEVEL and not code.co_flags & inspect.CO_OPTIMIZED
        if source is None or is_a_class_body or name.startswith(UNSHOWN):
            return None
        starred = (inspect.CO_VARARGS, inspect.CO_VARKEYWORDS)
        count = code.co_argcount + code.co_kwonlyargcount
        count += len([flag for flag in starred if code.co_flags & flag])
        line, names = source.start_of(code.co_firstlineno), frozenset(_names_in(code))
        is_inner = "<locals>" in code.co_qualname or name == "__call__"
        function = Function(name, source, line, code.co_varnames[:count], names, is_inner)
        owner = code.co_qualname.rpartition(".")[0].rpartition(".")[2]
        function.owner = owner if owner.isidentifier() else ""
        function.is_a_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        if code.co_flags & inspect.CO_VARARGS:
            function.starred = code.co_varnames[code.co_argcount + code.co_kwonlyargcount]
        if source not in self._effects:
            self._effects[source] = line_effects(source)
        return TracedCode(function, code, self._effects[source])

    def span_in(self, frame: FrameType) -> Span:
        """Where the expression is that a frame is working out."""
        code = frame.f_code
        if id(code) not in self._spans:
            self._spans[id(code)] = code, list(code.co_positions())
        return self._spans[id(code)][1][frame.f_lasti // 2]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from (*code.co_names, *code.co_freevars)
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and inner.co_name.startswith(UNSHOWN):
            yield from (name for name in _names_in(inner) if name not in inner.co_freevars)
