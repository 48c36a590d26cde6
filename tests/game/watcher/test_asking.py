"""A right version of each program answers the questions, which must lead to its bug."""

import contextlib
import io
import statistics
from random import Random

import pytest

from game.watcher.model.asking.lines_run import list_lines_run
from game.watcher.model.asking.search import BugSearch, Judgement
from game.watcher.model.asking.wording import write_cause
from game.watcher.model.edits.proposals import propose_fixes
from game.watcher.model.source import Source
from tests.game.watcher import classics, oracle
from tests.game.watcher.classics import CLASSICS
from tests.game.watcher.in_process import record

TOTAL = "def total(a):\n    if not a:\n        return 0\n    return a[0] + total(a[1:])\n"
WRONG_TOTAL = TOTAL.replace("return 0", "return 1")
SUBSETS = """\
def collect(items, chosen, found):
    if not items:
        found.append(chosen[:])
        return found
    collect(items[1:], chosen, found)
    chosen.append(items[0])
    collect(items[1:], chosen, found)
    chosen.pop()
    return found
"""
ORDERS = """\
def orders(text):
    if len(text) < 2:
        yield text
    for i in range(len(text) if len(text) > 1 else 0):
        for rest in orders(text[:i] + text[i + 1 :]):
            yield text[i] + rest
"""
PROGRAMS = {
    **{name: case for name, case in CLASSICS.items() if name != "sudoku"},
    "total": (TOTAL, "total([4, 1, 8, 2, 7, 3])"),
    "subsets": (SUBSETS, "collect([1, 2, 3], [], [])"),
    "orders": (ORDERS, "list(orders('abc'))"),
}
BUGS_FOR_EACH = 8


def outcome(text, call):
    """All that the call gives and prints. It is None if the file fails, or the call never ends."""
    printed = io.StringIO()
    try:
        names = oracle.run_bounded(lambda: oracle.load(text))
    except Exception:
        return None
    try:
        with contextlib.redirect_stdout(printed):
            return oracle.shape_of(
                oracle.run_bounded(lambda: eval(call, names)), []
            ), printed.getvalue()
    except oracle.TooLongError:
        return None
    except Exception as error:
        return type(error)


def plant_bugs(text, call):
    """Seeded edits, each on a line that the call runs, after which it goes wrong."""
    recording, right = record(text, call).run.recording, outcome(text, call)
    lines = set(recording.lines) - {each.function.line for each in recording.calls}
    fixes = [
        fix for fix in propose_fixes({Source("hw.py", text): lines}, 0) if fix.edit.line in lines
    ]
    fixes = [
        f
        for f in fixes
        if len(f.edit.replacements) == 1 and f.fixed.text.count("\n") == text.count("\n")
    ]
    Random(1).shuffle(fixes)
    planted = (fix for fix in fixes if outcome(fix.fixed.text, call) not in (None, right))
    return [next(planted) for _ in range(BUGS_FOR_EACH)]


def test_every_planted_bug_is_among_the_lines_after_a_median_of_four_questions_or_fewer():
    counts = []
    for name, (text, call) in PROGRAMS.items():
        for fix in plant_bugs(text, call):
            search, lines = oracle.find_by_asking(record(fix.fixed.text, call), text)
            assert fix.edit.line in lines, (name, fix.fixed.text)
            keys = [search.summary(each).key for each, _ in search.answers]
            assert len(set(keys)) == len(keys)
            counts.append(len(keys))
    assert statistics.median(counts) <= 4


@pytest.mark.parametrize("bad", [0, 17, 40, 62])
def test_each_answer_halves_what_is_left(bad):
    text = "def f(n):\n    return n if n < 0 else f(n - 1) + 1\n"
    search, _ = oracle.find_by_asking(
        record(text.replace("+ 1", f"+ 1 + (n == {bad})"), "f(62)"), text
    )
    assert (search.standing.wrong.arguments, len(search.answers)) == ({"n": bad}, 6)


def ask(search):
    return " ".join(filter(None, search.summary(search.standing.asked).question))


def test_not_sure_is_never_asked_again_and_stays_a_suspect_until_one_goes_back():
    search = BugSearch(record(WRONG_TOTAL, "total([5, 2])"))
    assert ask(search) == "Should total([]) be 1?"
    search.answer(Judgement.NOT_SURE)
    assert ask(search) == "Should total([2]) be 3?"
    search.answer(Judgement.WRONG)
    assert "not sure of total([])" in " ".join(write_cause(search).lines)
    assert [search.summary(call).name for call in search.find_blamed_calls()] == [
        "total([2])",
        "total([])",
    ]
    search.go_back()
    search.go_back()
    search.answer(Judgement.WRONG)
    assert write_cause(search).title == "The bug is in total([])."


@pytest.mark.parametrize(
    "test",
    [
        "assert total([]) == 0",
        "def test_it():\n    got = total([])\n    assert 0 == got",
        "for a, wanted in [([], 0)]:\n    assert total(a) == wanted",
        "import pytest\n@pytest.mark.parametrize('a, b', [([], 0)])\n"
        "def test_it(a, b):\n    assert total(a) == b",
        "import unittest\nclass T(unittest.TestCase):\n"
        "    def test_it(self):\n        self.assertEqual(total([]), 0)",
        "def other():\n    '''\n    >>> total([])\n    0\n    '''",
    ],
    ids=["assert", "variable", "loop", "parametrize", "unittest", "doctest"],
)
def test_nothing_is_asked_that_a_test_has_answered(test):
    search = BugSearch(record(WRONG_TOTAL + test, "total([5, 2])"))
    assert (search.standing.asked, search.standing.calls_left) == (None, 1)
    assert search.summary(search.standing.wrong).name == "total([])"


def test_a_test_that_passes_clears_its_call_but_one_of_a_part_of_the_result_does_not():
    text = TOTAL.replace("a[0] +", "min(a[0], 4) +")
    assert not BugSearch(record(text + "assert total([2]) == 2", "total([5, 2])")).standing.asked
    assert BugSearch(record(text + "assert total([2]) % 2 == 0", "total([5, 2])")).standing.asked


def test_a_failing_test_does_not_blame_a_call_whose_argument_another_has_made(
    analysis_of, no_edits
):
    analysis = analysis_of(TOTAL + "def make():\n    return [9]\nassert total(make()) == 1")
    assert BugSearch(analysis).standing.wrong is None


@pytest.mark.parametrize(
    ("body", "question"),
    [
        ("a[1] = 9", "Should g([1, 2], []) set a[1] to 9?"),
        ("print(*a)", "Should g([1, 2], []) print “1 2”?"),
        ("yield from a", "Should g([1, 2], []) yield 1 and 2?"),
        ("pass", "Should g([1, 2], []) do nothing?"),
        ("return a[5]", "Should g([1, 2], []) raise IndexError?"),
        ("b.append(a)", "It sets b to [[1, 2]]. It keeps the list a itself in b[0]."),
        ("global n; n += 1; return n", "As it begins, n is 0. It returns 1. It sets n to 1."),
    ],
)
def test_a_question_says_all_that_the_call_did(body, question):
    use = "list(g([1, 2], []))" if "yield" in body else "g([1, 2], [])"
    text = f"n = 0\ndef g(a, b):\n    {body}\ndef f():\n    {use}"
    assert ask(BugSearch(record(text, "f()"))).endswith(question)


def test_a_shortened_outer_variable_has_no_full_stop_after_its_dots():
    text = "word = 'x' * 99\ndef g():\n    return len(word)\ndef f():\n    return g()"
    assert ask(BugSearch(record(text, "f()"))).endswith("xxx…")


def test_runaway_recursion_ends_at_the_last_call_that_should_have_been_made():
    text = "def f(n):\n    return 0 if n == 0 else f(n - 2)\n"
    search = BugSearch(record(text, "f(7)"))
    while asked := search.standing.asked:
        search.answer(Judgement.NOT_ALLOWED if asked.arguments["n"] < 0 else Judgement.WRONG)
    cause = write_cause(search)
    assert (cause.title, len(search.answers) <= 5) == ("The bug is in f(1).", True)
    assert "It calls f(-1), which should not be called." in cause.lines


def test_a_default_that_an_earlier_call_filled_is_not_passed_off_as_an_argument():
    search = BugSearch(record("def f(x, a=[]):\n    a.append(x)\n    return len(a)", "f(7), f(8)"))
    search.answer(Judgement.RIGHT)
    assert ask(search).startswith("Should f(8) do this? As it begins, a is [7]. It returns 2.")


def test_the_lines_have_their_values_and_a_missing_return_is_pointed_out():
    analysis = record(classics.FACTORIAL.replace("return n * ", ""), "factorial(1)")
    runs = list_lines_run(analysis, analysis.run.recording.calls[0])
    assert [(run.number, *(line.text for line in run.values)) for run in runs] == [
        (1, "factorial(1)"),
        (2, "if 1 == 0:  → False"),
        (4, "factorial(0) gives 1, which is not used", "factorial(0)  → returns None"),
        (4, "After line 4, it ends with no return."),
    ]


def test_a_long_loop_shows_its_first_turns_and_its_last():
    analysis = record("def f():\n    for i in range(50):\n        x = i\n", "f()")
    runs = list_lines_run(analysis, analysis.run.recording.calls[0])
    assert [run.values[0].text for run in runs if run.number == 3] == [
        "x = 0",
        "x = 1",
        "x = 2",
        "x = 49",
    ]


def test_a_change_that_is_made_just_before_a_call_belongs_to_the_caller():
    search = BugSearch(record("def f(a):\n    return a.pop() + f(a) if a else 0", "f([4, 2])"))
    assert search.summary(search.children[None][0]).sentences == [
        "It returns 6.",
        "It sets a to [].",
    ]


def test_among_many_small_calls_those_with_untried_lines_come_first():
    text = "def g(n):\n    return n\ndef h(n):\n    return -n\n"
    text += "def f():\n    return [h(0), *map(g, range(9))]"
    search = BugSearch(record(text, "f()"))
    search.answer(Judgement.RIGHT)
    assert ask(search) == "Should h(0) be 0?"


def test_a_generator_that_never_starts_is_not_asked_about():
    search = BugSearch(record("def f(n):\n    yield n\n    if n:\n        f(n - 1)", "[*f(1)]"))
    assert [search.summary(call).name for call in search.find_blamed_calls()] == ["f(1)"]


def test_calls_that_differ_only_in_what_they_print_are_two_questions():
    text = "def g():\n    print(next(numbers))\ndef f():\n    g(), g()\nnumbers = iter('12')"
    assert BugSearch(record(text, "f()")).standing.calls_left == 3


@pytest.mark.parametrize(
    "test",
    ["assert total([7]) == 3", "got = total([2])\nstr(got)\nassert got == 3"],
    ids=["other arguments", "result may have changed"],
)
def test_a_test_of_something_else_answers_nothing(test):
    assert BugSearch(record(WRONG_TOTAL + test, "total([5, 2])")).standing.calls_left == 3
