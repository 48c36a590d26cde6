"""Which strategy is filmed, the choices of Fewest first, and the closing comparison."""

import math
import re

import pytest

from game.engine.model.marks import COUNTS, LOOK, Kind, as_read
from game.knight.content import load_levels as knight_levels
from game.knight.model.attempt import KnightAttempt
from game.knight.model.problem import KnightProblem
from game.nim.model.problem import NimProblem
from game.playback.model.playback import Pace
from game.playback.model.search_playback import SearchPlayback
from game.playback.model.strategies import Comparison, choose_strategy
from game.rectangula.content import load_levels
from game.rectangula.formats import read_puzzle
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.ui.programme import HARD_BOARD
from solvers.knight.rules import TourSpec
from solvers.nim.rules import Rules
from solvers.pauses import countdown
from solvers.rectangula.board import Board
from solvers.rectangula.steps import Guess
from solvers.search import Strategy
from tests.checkers import can_finish, rectangles_left
from tests.game.playback.test_playback import go_to, seconds_at_each_moment

PLAIN, FEWEST, SMART = Strategy


def level(number):
    return next(each for each in load_levels().levels if each.number == number).make()


def film_of(problem, strategy=FEWEST):
    return SearchPlayback(problem, problem.recording(strategy), Pace())


@pytest.mark.parametrize(
    ("problem", "wanted"),
    [
        *((RectangulaProblem(level(n).board), PLAIN) for n in (10, 27)),
        *((RectangulaProblem(level(n).board), FEWEST) for n in (30, 55, 60)),
        (RectangulaProblem(level(52).board), FEWEST),
        (KnightProblem(TourSpec(8, 8), (0, 0)), FEWEST),
        (KnightProblem(TourSpec(100, 100), (0, 0)), SMART),
        (KnightProblem(TourSpec(4, 4), (0, 0)), SMART),
        (NimProblem((7,), Rules()), PLAIN),
        (NimProblem((30,), Rules()), SMART),
    ],
)
def test_the_default_is_the_simplest_that_takes_about_a_minute(problem, wanted):
    assert choose_strategy(problem) is wanted
    if wanted is not SMART:
        assert seconds_at_each_moment(film_of(problem, wanted)).total() < 80


def test_the_knights_film_stops_at_its_first_three_choices_with_each_count():
    playback = film_of(KnightProblem(TourSpec(8, 8), (0, 0)))
    seconds = seconds_at_each_moment(playback)
    assert [index for index in seconds if index and seconds[index] > 1] == [1, 2, 3]
    for index, counts, has in ((1, [5, 5], "ties for"), (2, [3, 3, 5, 7, 7], "ties for")):
        (page,) = go_to(playback, index).explain_step()
        tags = [mark for mark in page.marks if mark.kind in COUNTS]
        assert sorted(int(tag.label) for tag in tags) == counts
        assert [tag.area[:2] for tag in tags if tag.tone == LOOK] == [playback.coming.move.square]
        assert f"{has} the fewest onward jumps: {counts[0]}" in as_read(page.title)
    assert "has the fewest onward jumps: 2" in as_read(go_to(playback, 3).explain_step()[0].title)


@pytest.mark.parametrize(
    "grid",
    [
        level(55).board.to_grid(),
        [["?", 0, 0, 3], [0, 0, 0, 0], [2, 0, "?", 0]],
        [[0, 2, 0, 0], [0, 0, 4, 0], [3, 0, 0, 0], [0, 0, 0, 2]],
    ],
    ids=["level 55", "unknown", "spare"],
)
def test_rectangulas_counts_are_true_and_each_dead_end_marks_its_cause(grid):
    playback = film_of(RectangulaProblem(Board.from_grid(grid)))
    seconds = seconds_at_each_moment(playback)
    assert min(seconds[index] for index in range(3)) > 3
    for index in {
        *(n for n in range(12) if go_to(playback, n).is_going_forwards),
        0,
        *playback.recording.dead_ends[:8],
    }:
        marks = go_to(playback, index).explain_step()[-1].marks
        counts = rectangles_left(grid, playback.situation.moves)
        if playback.at_a_dead_end:
            kinds = Kind.CROSS, Kind.NUMBER
            (cause,) = {m.area[:2] for m in marks if m.kind in kinds and m.tone == "red"}
            assert counts[cause] == 0
        else:
            row, col = playback.coming.reason.spot[:2]
            if grid[row][col]:  # empty cells show theirs only when one of them is chosen
                counts = {(r, c): fits for (r, c), fits in counts.items() if grid[r][c]}
            assert {m.area[:2]: int(m.label) for m in marks if m.kind in COUNTS} == counts


def test_a_board_that_is_a_dead_end_from_the_start_marks_its_cause():
    playback = film_of(RectangulaProblem(Board.from_grid([[3, 0], [0, 1]])))
    (page,) = go_to(playback, 1).explain_step()
    assert as_read(page.lines[0]) == "The 3 has no room left."
    assert [mark.area[:2] for mark in page.marks] == [(0, 0)]


@pytest.mark.parametrize("key", ["board", "tour"])
def test_where_plain_does_not_finish_the_comparison_says_more_than(user, key):
    user.press(key)
    user.scene.begin(level(30) if key == "board" else KnightAttempt(TourSpec(8, 8), (0, 0)))
    user.press(*"ss" if key == "board" else "s")  # a level asks first
    user.wait(0.2)
    user.scene.playback.seek(10**6)
    user.until(lambda: user.scene.playback.at_end)
    user.frames(2)
    assert "Fewest first ·" in user.sees()
    assert re.search(
        "Plain (are being counted|would try more than [0-9,]+ moves, and)", user.sees()
    )
    user.until(lambda: user.scene.stage.comparison.job.finished)
    assert re.search(r"Plain would try more than [0-9,]+0 moves\.", user.sees())


def test_while_plain_is_being_counted_it_never_looks_the_quicker():
    comparison = Comparison(KnightProblem(TourSpec(8, 8), (0, 0)), PLAIN)
    comparison.job.advance(countdown(1000))
    assert comparison.words(own_moves=64) == "Plain would try more than 520 moves, and counting…"
    assert "more than" not in comparison.words(own_moves=10_000)


def test_plain_is_shown_what_it_has_not_noticed_and_only_where_no_answer_can_follow():
    playback = film_of(KnightProblem(TourSpec(4, 5), (0, 2)), PLAIN)
    crosses = 0
    for index in range(1, 400, 3):
        path = [move.square for move in go_to(playback, index).situation.moves]
        for mark in playback.explain_unnoticed_trouble().unspoken:
            crosses += 1
            assert mark.area[:2] not in path
            assert not can_finish(4, 5, path)
    assert crosses
    last_jump_to_come = go_to(playback, math.inf).index - 1
    assert not go_to(playback, last_jump_to_come).explain_unnoticed_trouble().unspoken
    playback = film_of(RectangulaProblem(level(27).board), PLAIN)
    counts = rectangles_left(level(27).board.to_grid(), go_to(playback, 5).situation.moves)
    marked = {mark.area[:2] for mark in playback.explain_unnoticed_trouble().unspoken}
    assert marked == {cell for cell in counts if not counts[cell]} != set()


def test_a_dead_end_says_so_when_the_latest_shape_is_not_its_cause():
    grid, blamed = level(27).board.to_grid(), set()
    playback = go_to(film_of(RectangulaProblem(level(27).board), PLAIN), 500)
    for index in playback.recording.dead_ends[::3]:
        said = as_read(go_to(playback, index).explain_step()[-1].lines[-1])
        had_room = rectangles_left(grid, playback.situation.moves[:-1])[
            playback.coming.reason.spot[:2]
        ]
        assert said.startswith("So" if had_room else "The cause is earlier")
        blamed.add(bool(had_room))
    assert False in blamed


def test_the_film_also_stops_at_the_first_guess():
    playback = film_of(RectangulaProblem(read_puzzle(HARD_BOARD)))
    seconds, steps = seconds_at_each_moment(playback), playback.recording
    first_guess = next(
        n for n in range(steps.length) if isinstance(steps.step(n + 1).reason, Guess)
    )
    assert first_guess > 3
    assert seconds[first_guess] > 3 > seconds[first_guess - 1]


@pytest.mark.parametrize(("keys", "undoes"), [("s", True), ("s t", False)])
def test_a_film_offers_dead_ends_if_it_has_some_and_otherwise_other_films(user, keys, undoes):
    user.press("tour", *keys.split(), "right")
    assert ("NEXT_DEAD_END" in [widget.name for widget in user.scene.form.widgets]) == undoes
    user.press("end")
    assert ("Watch backtracking" not in user.sees()) == undoes


def test_the_race_announces_a_tour_only_when_the_board_shows_it(user, monkeypatch):
    monkeypatch.setattr("game.engine.ui.app.PAINT_SECONDS", 0)
    user.press("tour")
    user.scene.begin(KnightAttempt(TourSpec(16, 16), (0, 0)))
    user.press("3")
    lane = user.scene.stage.lanes[1]
    user.until(lambda: lane.playback.recording.finished and not user.scene.stage.behind)
    user.scene.seek(300)
    user.until(lambda: "A full tour" in user.sees(), most=200)
    assert not lane.view.behind
    assert len(lane.view.path.moves) == 256


def test_a_dead_end_among_given_moves_mentions_the_numbered_squares():
    attempt = next(each for each in knight_levels().levels if each.number == 2).make()
    playback = film_of(KnightProblem(attempt.spec, attempt.start), PLAIN)
    (page,) = go_to(playback, 4).explain_step()
    assert "misses a numbered square" in as_read(page.lines[0])


def test_a_headers_details_are_cut_short_before_they_get_too_small(user):
    user.resize(800, 600)
    user.press("2", "w")
    user.scene.stage.title = "word " * 60
    assert re.search(r"word ?\w*…", user.sees())
    user.press("h")
    assert "Stronger orange: more undos" in user.sees()
