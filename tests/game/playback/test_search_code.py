"""The lines that Code lights, against those that Python itself reports."""

import sys

import pytest
from hypothesis import given, strategies

from game.knight.model.problem import KnightProblem
from game.nim.model.problem import NimProblem
from game.playback.model.playback import Pace
from game.playback.model.search_code import SearchLines, find_lines_run
from game.playback.model.search_playback import SearchPlayback
from game.playback.model.source import CodeLine, Listing
from solvers.knight.rules import TourSpec
from solvers.nim.rules import Rules
from tests.game.playback.test_playback import FIRST_FILMS, go_to

PROBLEMS = {
    **FIRST_FILMS,
    "no tour": KnightProblem(TourSpec(3, 3), None),
    "lost": NimProblem((3,), Rules()),
    "misere": NimProblem((2, 3), Rules(2, True)),
}


def lines_between_steps(problem, strategy, function):
    """For each moment, the lines of the function that run, from that of its step."""
    moments = [[]]

    def trace(frame, event, _):
        if event == "line":
            moments[-1].append(frame.f_lineno)
        return trace if frame.f_code is function.__code__ else None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        problem.search(strategy, lambda step: moments.append([moments[-1].pop()]))
    finally:
        sys.settrace(before)
    return moments


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_the_lit_lines_ran_in_that_order_and_no_call_or_return_is_left_out(problem):
    *readable, smart = problem.methods
    assert not problem.code(smart)
    for strategy in readable:
        function = problem.code(strategy)[0]
        listing = Listing.of(function.__code__)
        assert listing.file == "plain.py"
        text = dict(enumerate(listing.lines, listing.first_line))
        playback = SearchPlayback(problem, problem.recording(strategy), Pace())
        for index, ran in enumerate(lines_between_steps(problem, strategy, function)):
            lit = list(find_lines_run(SearchLines.of(listing), go_to(playback, index)))
            assert lit == [line for line in dict.fromkeys(ran) if line in lit], index
            wanted = ("return", f"{function.__name__}(")
            assert {n for n in ran if any(word in text[n] for word in wanted)} <= set(lit)


def test_the_panel_shows_the_depth_and_the_method_that_differs(user):
    user.frames(6)
    user.press("k", "n", "c")
    assert all(words in user.sees() for words in ("down to depth 23", "back to depth 22"))
    assert "Depth 23 23 calls wait" in user.sees()
    user.press("t")
    assert "fewest.py" in user.sees()
    user.press("shift+t")
    assert "Smart" in user.sees()
    assert not any(word in user.sees() for word in ("Code", "CODE", "Tree"))


@given(strategies.text("ab ([,", max_size=90), strategies.integers(8, 40))
def test_a_wrapped_line_fits_and_keeps_every_letter_and_its_colour(text, columns):
    line = CodeLine.of(*((letter, "red" if letter == "a" else "") for letter in text))
    rows = line.wrap_rows(columns)
    assert all(len(row.text) <= columns for row in rows)
    assert "".join(row.text for row in rows).replace(" ", "") == text.replace(" ", "")
    red = (row.text[start:end] for row in rows for start, end, _ in row.colours)
    assert "".join(red) == "a" * text.count("a")
