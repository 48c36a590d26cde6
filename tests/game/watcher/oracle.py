"""Answers the questions about a wrong program by running a right version of it, in plain Python."""

import contextlib
import io
import sys
from collections import Counter, defaultdict, deque
from itertools import islice
from types import CellType, CodeType, FunctionType

from game.watcher.model.asking.lines_run import list_lines_run
from game.watcher.model.asking.search import BugSearch, Judgement
from game.watcher.model.values import Other, Ref, Shape

MOST_LINES = 20_000


class UnknownError(Exception):
    """The recording has only the name of a value."""


class TooLongError(Exception):
    """The code may never end."""


def load(text):
    """The file's names. Its own tests pass, since it is right."""
    names = {"__name__": "right"}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(compile(text, "right.py", "exec"), names)
    return names


def rebuild(memory, value, names, made):
    if isinstance(value, Other):
        if (name := value.text.removesuffix(" <function>")) in names:
            return names[name]
        raise UnknownError
    if isinstance(value, tuple):
        return tuple(rebuild(memory, item, names, made) for item in value)
    if not isinstance(value, Ref) or value in made:
        return made.get(value, value) if isinstance(value, Ref) else value
    shape, kind = memory.shape(value), memory.type_name(value)
    usual = {"deque": deque(), "Counter": Counter(), "defaultdict": defaultdict(list)}
    empty = {Shape.LIST: [], Shape.SET: set(), Shape.DICT: {}}.get(shape)
    thing = made[value] = object.__new__(names[kind]) if empty is None else usual.get(kind, empty)
    items = [rebuild(memory, item, names, made) for item in memory.items(value)]
    if shape in (Shape.DICT, Shape.OBJECT):
        (thing if shape is Shape.DICT else vars(thing)).update(
            zip(items[::2], items[1::2], strict=True)
        )
    else:
        (thing.update if shape is Shape.SET else thing.extend)(items)
    return thing


def shape_of(thing, seen):
    """Something that `==` can compare, whatever objects, sharing and cycles it has."""
    is_an_object = hasattr(thing, "__dict__") and not callable(thing)
    if is_an_object or isinstance(thing, list | deque | dict | set):
        if id(thing) in seen:
            return "again", seen.index(id(thing))
        seen.append(id(thing))
    if isinstance(thing, list | tuple | deque):
        return type(thing).__name__, [shape_of(item, seen) for item in thing]
    if isinstance(thing, dict) or is_an_object:
        items = vars(thing).items() if is_an_object else thing.items()
        return {repr(key): shape_of(item, seen) for key, item in items}
    if isinstance(thing, set):
        return sorted(repr(shape_of(item, seen)) for item in thing)
    return thing


def codes_in(code):
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from codes_in(inner)


def make_function(code, codes, names, given, cells):
    """An inner function gets the variables that it had in the recording."""
    for name in (each for each in code.co_freevars if each not in cells):
        cells[name] = CellType(given.get(name))
        if name not in given and name in codes:
            cells[name].cell_contents = make_function(codes[name], codes, names, given, cells)
    return FunctionType(code, names, closure=tuple(cells[name] for name in code.co_freevars))


def run_bounded(work):
    lines = iter(range(MOST_LINES))

    def trace(frame, event, argument):
        # A planted bug can double a list in every line, and so fill the memory in a few lines.
        lists = (each for each in frame.f_locals.values() if type(each) in (list, str))
        if next(lines, None) is None or any(len(each) > MOST_LINES for each in lists):
            raise TooLongError
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        return work()
    finally:
        sys.settrace(before)


def judge(right_text, summary, outline):
    """What a student who knows the right program would say."""
    names, call, recording = load(right_text), summary.call, outline.recording
    every = list(codes_in(compile(right_text, "right.py", "exec")))
    codes = {code.co_name: code for code in every}
    owner = summary.before.type_name(call.arguments.get("self"))
    own = [code for code in every if code.co_qualname == f"{owner}.{call.function.name}"]
    code, made, cells = next(iter(own), codes[call.function.name]), {}, {}
    given = {name: rebuild(summary.before, x, names, made) for name, x in summary.given.items()}
    outer = [n for n in given if n not in call.function.parameters and n not in code.co_freevars]
    names |= {name: given[name] for name in outer}
    function = make_function(code, codes, names, given, cells)
    if "__class__" in cells:
        cells["__class__"].cell_contents = names[code.co_qualname.split(".")[0]]
    arguments = [given[name] for name in call.function.parameters if name != call.function.starred]
    if summary.leftovers:  # the right version makes them afresh
        function.__defaults__ = names[code.co_name].__defaults__
        arguments = arguments[: -len(summary.leftovers)]
    yields, printed = outline.yields_of(call), io.StringIO()

    def work():
        result = function(*arguments, *given.get(call.function.starred, ()))
        most = None if call.ended < len(recording) else len(yields)
        return list(islice(result, most)) if call.function.is_a_generator else result

    try:
        with contextlib.redirect_stdout(printed):
            result = run_bounded(work)
    except Exception:
        return Judgement.NOT_ALLOWED if summary.fails else Judgement.WRONG
    if summary.fails:
        return Judgement.WRONG
    left = (
        given
        | {n: names[n] for n in outer}
        | {n: cells[n].cell_contents for n in cells if n in given}
    )
    made = {}
    theirs = {name: rebuild(summary.after, x, names, made) for name, x in summary.left.items()}
    their_result = rebuild(summary.after, call.result, names, made)
    if call.function.is_a_generator:
        their_result = [
            rebuild(recording.memory(m), recording.yielded[m], names, {}) for m in yields
        ]
    ours = shape_of(result, []), shape_of(left, []), printed.getvalue()
    is_right = ours == (shape_of(their_result, []), shape_of(theirs, []), summary.printed)
    return Judgement.RIGHT if is_right else Judgement.WRONG


def find_by_asking(analysis, right_text):
    """The search once it has ended, and the lines that it then shows."""
    search = BugSearch(analysis)
    while asked := search.standing.asked:
        try:
            search.answer(judge(right_text, search.summary(asked), analysis.outline))
        except UnknownError:
            search.answer(Judgement.NOT_SURE)
    runs = [run for call in search.find_blamed_calls() for run in list_lines_run(analysis, call)]
    return search, {
        n for run in runs for n in (run.number, *range(run.number, run.last_number + 1))
    }
