"""Any program is recorded as plain Python runs it."""

import json
import runpy

import pytest

from game.shell.cli import main
from game.watcher.model.call_tree import CallDiagram
from game.watcher.model.recording import Event
from game.watcher.process.request import Request
from game.watcher.watching import analyse
from tests.game.watcher import solvers as theirs

FIB = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"
CACHE = """
def cached(f):
    known = {}
    def wrapper(n):
        if n not in known:
            known[n] = f(n)
        return known[n]
    return wrapper

@cached
"""


def tree_of(analysis, call=None):
    outline = analysis.outline
    return [
        (outline.names.label(each).short, *tree_of(analysis, each))
        for each in outline.children[call]
    ]


def test_calls_have_their_parents_arguments_and_results(analysis_of):
    analysis = analysis_of(FIB, "fib(3)")
    assert tree_of(analysis) == [("3", ("2", ("1",), ("0",)), ("1",))]
    assert [call.result for call in analysis.outline.parents] == [2, 1, 1, 0, 1]
    assert (analysis.run.result, analysis.verdict, analysis.findings) == ("2", "unjudged", [])


def test_a_wrapper_folds_away_unless_it_answers_by_itself(analysis_of):
    analysis = analysis_of(CACHE + FIB, "fib(3)")
    assert tree_of(analysis) == [("3", ("2", ("1",), ("0",)), ("1",))]
    assert [call.function.name for call in analysis.outline.parents] == [*["fib"] * 4, "wrapper"]
    assert not analysis.outline.repeats


@pytest.mark.parametrize(
    "ending",
    [
        "import threading\nthreading.Thread(target=lambda: list(down(2))).start()",
        "if __name__ == '__main__':\n    print(*down(int(input('How many? '))))",
        "import cs112_f22_week10_linter as linter\nlinter.lint()\nlist(down(2))\nexit()",
    ],
    ids=["thread", "input", "linter"],
)
def test_a_generator_that_resumes_is_one_call(analysis_of, ending):
    source = "def down(n):\n    yield n\n    if n:\n        yield from down(n - 1)\n"
    analysis = analysis_of(source + ending, typed=["2\n"])
    calls = [call for call in analysis.run.recording.calls if call.function.name == "down"]
    assert [call.arguments for call in calls] == [{"n": 2}, {"n": 1}, {"n": 0}]
    assert [analysis.run.recording.parent(call) for call in calls[1:]] == calls[:2]
    assert (analysis.run.ending, analysis.findings) == ("returned", [])


def test_every_python_gives_the_same_moments(analysis_of):
    source = """def f(n):
    class Inner:
        size = 1
    return [
        f(k)
        for k in range(n)
        if all(k >= j for j in range(k))
    ]
print("got", f(1))
"""
    recording = analysis_of(source).run.recording
    moments = [
        (Event(e).name[0], n) for e, n in zip(recording.events, recording.lines, strict=True)
    ]
    inner = [("C", 1), ("L", 2), ("L", 4)]
    assert moments == [("L", 1), ("L", 9), *inner, *inner, ("R", 4), ("R", 4), ("R", 9)]
    assert {name for call in recording.calls for name in call.variables} == {"n"}
    assert recording.printed.values == ["got [[]]\n"]


@pytest.mark.parametrize(
    ("body", "last_event"),
    [
        ("return 1 + max([1 / k for k in range(n)])", Event.RAISE),
        ("try:\n        1 / 0\n    finally:\n        n += 1", Event.RAISE),
        ("yield from range(n); yield from range(n); yield from range(n)", Event.RETURN),
    ],
    ids=["comprehension", "finally", "yield from"],
)
def test_an_error_is_no_yield_and_a_yield_is_no_error(analysis_of, body, last_event):
    recording = analysis_of(f"def f(n):\n    {body}", "f(1)").run.recording
    events = [e for e in recording.events[recording.first :] if e != Event.LINE]
    assert events == [Event.CALL, *[Event.YIELD] * body.count("yield"), last_event]


def test_an_error_that_is_thrown_into_a_generator_is_no_yield(analysis_of):
    source = "def f():\n    yield 1\nwaiting = f()\nnext(waiting)\nwaiting.throw(KeyError)"
    recording = analysis_of(source).run.recording
    (call,) = recording.list_watched_calls()
    assert (recording.events[call.ended], len(recording.yielded)) == (Event.RAISE, 1)


def test_a_calls_globals_are_in_the_same_order_in_every_run(analysis_of):
    source = "a = b = c = d = e = g = 1\ndef f():\n    return g + e + d + c + b + a"
    recording = analysis_of(source, "f()").run.recording
    (call,) = recording.list_watched_calls()
    assert list(recording.variables(call, call.ended)) == list("abcdeg")


def test_a_notebook_is_its_cells_of_python(analysis_of):
    cells = [
        f"%matplotlib inline\n!ls\n{FIB}",
        "%%bash\necho 'no Python",
        "fib?",
        "pip install numpy",
        "files = !ls\n%time display(fib(2))",
        "from __future__ import annotations\nasync def later(n: Unknown):\n    return fib(n)",
        "%%time\nprint(await later(3))",
        "This cell was meant to be text.",
    ]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
    printed = analysis_of(json.dumps(notebook), name="a.ipynb").run.recording.printed
    assert printed.values == ["1\n", "2\n"]


def test_a_file_that_a_notebooks_shell_line_would_make_is_no_bug(analysis_of):
    cells = [{"cell_type": "code", "source": "!unzip data.zip words.txt\nopen('words.txt')"}]
    analysis = analysis_of(json.dumps({"cells": cells}), name="a.ipynb")
    assert (analysis.verdict, analysis.findings) == ("unjudged", [])


def test_a_script_runs_once_in_its_own_folder_and_only_edits_elsewhere(
    analysis_of, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    source = "open('log', 'a').write('x')\ndef one():\n    return 2\nassert one() == 1"
    assert analysis_of(source).findings[0].line == 3
    assert (tmp_path / "log").read_text() == "x"


def test_edited_code_cannot_touch_files_outside_its_scratch_folder(analysis_of, tmp_path):
    (precious := tmp_path / "precious").write_text("work")
    source = f"""import os
def tidy(really):
    if really:
        os.remove({str(precious)!r})
    return 1
assert tidy(False) == 5"""
    assert analysis_of(source).verdict == "wrong"
    assert precious.read_text() == "work"


def test_a_long_run_is_recorded_in_part_and_finishes(analysis_of):
    analysis = analysis_of(FIB, "fib(22)", steps=50)
    assert (analysis.run.ending, analysis.run.result) == ("returned", "17711")
    assert len(analysis.outline.parents) == 51
    assert "stops after 51 calls" in analysis.caveat


def test_the_tree_leaves_out_a_helper_and_its_caller_stands_meanwhile(analysis_of):
    analysis = analysis_of(
        "def one():\n    return 1\ndef f(n):\n    return f(n - one()) if n else 0", "f(1)"
    )
    root, helper, child = analysis.run.recording.list_watched_calls()
    diagram = CallDiagram(analysis.outline, analysis.outline.children)
    path = [diagram.make_root()]
    for moment, standing in ((helper.began, [root]), (child.ended, [root, child])):
        diagram.move_to(path, moment)
        assert [node.value for node in path] == standing
    assert [node.value for node in path[0].children] == [child]


def test_a_function_with_no_file_of_its_own_is_followed():
    names = {}
    exec(theirs.KNIGHT, names)
    analysis = analyse(Request.for_function(names["knightsTour"], (3, 4)))
    assert analysis.verdict == "right"
    assert len(analysis.search.steps[-1].standing.placements()) == 12


def test_a_scripts_function_is_run_again_as_its_file_has_it_now(tmp_path):
    (path := tmp_path / "hw10.py").write_text(theirs.KNIGHT)
    request = Request.for_function(runpy.run_path(str(path))["knightsTour"], (3, 4))
    assert analyse(request).verdict == "right"
    path.write_text(theirs.KNIGHT.replace("return board", "return None"))
    assert analyse(request.reload_from_file()).findings[0].kind == "wrong result"


def test_the_json_has_none_of_the_printing_and_stops_at_the_limit(tmp_path, capsys):
    ending = "\nfrom hw10_rectangula_tester import playRectangula\n"
    (path := tmp_path / "hw10.py").write_text(f"{theirs.RECTANGLES}{ending}playRectangula(fill)")
    assert main(["watch", str(path), "--json", "--steps", "3"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["ended"], report["findings"], len(report["steps"])) == ("returned", [], 3)
    assert [call["parent"] for call in report["calls"][:2]] == [None, 0]


@pytest.mark.parametrize(
    ("source", "call", "cause"),
    [
        ("def f(:", "", "SyntaxError"),
        ("x = 1", "f(", "of CALL"),
        ("x = 1", "f(2)", "NameError"),
        ("import not_installed", "", "not_installed"),
    ],
)
def test_what_cannot_be_run_is_bad_input(tmp_path, capsys, source, call, cause):
    (path := tmp_path / "hw10.py").write_text(source)
    assert main(["watch", str(path), call, "--json"]) == 2
    assert cause in capsys.readouterr().err


def test_a_change_of_type_alone_is_recorded(analysis_of):
    analysis = analysis_of(
        "def f(n):\n    box = [(n,)]\n    n = n / 1\n    box[0] = (n,)\n", "f(4)"
    )
    (call,) = analysis.outline.parents
    recording = analysis.run.recording
    last = recording.variables(call, call.ended)
    assert recording.memory(call.ended).text((last["n"], last["box"])) == "(4.0, [(4.0,)])"


@pytest.mark.parametrize("value", ["'a, b'", "3.0000000000000004", "set()"])
def test_a_value_is_shown_as_python_writes_it(analysis_of, value):
    analysis = analysis_of("def f(x):\n    return x\n", f"f({value})")
    (call,) = analysis.outline.parents
    diagram = CallDiagram(analysis.outline, analysis.outline.children)
    assert diagram.badge(diagram.make_root(), call.ended).text == value
