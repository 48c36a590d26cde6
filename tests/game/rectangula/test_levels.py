"""The levels, their lessons, and the daily puzzle."""

import re
from datetime import date, timedelta

import pytest

from game.engine.ui.clipboard import Clipboard
from game.puzzle.model.attempt import Change
from game.puzzle.model.lesson import parse_area
from game.rectangula import daily
from game.rectangula.content import load_levels
from game.rectangula.formats import Format, write_puzzle
from game.rectangula.model.attempt import RectangulaAttempt
from game.rectangula.saves import STARS
from solvers.rectangula.board import Board, Rect
from solvers.rectangula.hints.effort import count_rounds_of_one_fit
from solvers.rectangula.hints.reasoning import Grade, count_what_ifs_needed, make_reasoner
from solvers.rectangula.questions import find_solution
from tests.checkers import all_solutions, count_solutions

LEVELS = load_levels()
MONDAY = date(2031, 3, 3)


def hardest_need(board):
    """The index of the first chapter whose rules are enough."""
    if waves := count_rounds_of_one_fit(board):
        return 0 if waves <= 2 else 1
    reasoner = make_reasoner(board)
    for index, grade in ((2, Grade.EASY), (3, Grade.MEDIUM)):
        reasoner.exhaust(grade)
        if not reasoner.list_unsettled():
            return index
    return 3 + count_what_ifs_needed(reasoner)


@pytest.mark.parametrize("index", range(6))
def test_each_puzzle_is_unique_and_needs_its_chapters_rule(index):
    lesson, *levels = LEVELS.chapters[index].levels
    assert len(levels) == 10
    assert [level.par for level in levels] == sorted(level.par for level in levels)
    for board in (level.make().board for level in (lesson, *levels)):
        assert count_solutions(board) == 1
        assert board.area > 49 or len(all_solutions(board.to_grid())) == 1
    needs = {hardest_need(level.make().board) for level in levels}
    assert needs == {index} or (index, needs) == (4, {4, 5})


def test_the_levels_have_no_repeat_and_rise_to_20_a_side():
    assert len({level.key for level in LEVELS.levels}) == 66
    assert max(level.make().board.area for level in LEVELS.levels if level.number) == 400


def solve(user):
    for rect in find_solution(user.scene.view.board):
        user.draw(rect)


def test_a_lesson_forgives_a_spare_enter_and_points_back_to_its_marks(user):
    user.press("2", "a")
    user.click(LEVELS.chapters[2].levels[0].name)
    user.press("return", "return", "return")
    assert not user.scene.controls.is_dragging
    user.draw(user.scene.attempt.board.whole)
    assert "It needs exactly one" in user.sees()
    assert user.scene.attempt.at_start
    user.draw(parse_area("A3:A4"))
    assert "Look at the marks" in user.sees()


def test_stars_are_earned_kept_and_bettered(user):
    level = LEVELS.levels[10]
    earned = []
    user.press("2")
    for keys, seconds in ((["c", "c"], 0), ([], 999), (["c", "escape"], 0), (["h"], 0)):
        user.press("a")
        user.click(level.name)
        user.press(*keys)
        user.scene.attempt.seconds = seconds
        solve(user)
        earned.append(user.app.store.load(STARS)[level.key])
        user.press("escape")
    assert earned == [1, 2, 3, 3]
    user.restart()
    user.press("2", "return")
    assert user.where == "LessonScene"


def test_next_goes_to_the_next_puzzle_and_then_to_the_next_lesson(user):
    user.press("2", "a")
    user.click("Level 9")
    for _ in range(2):
        solve(user)
        user.press("return")
    assert "Lesson: One fit" in user.sees()


@pytest.fixture
def set_date(monkeypatch):
    def set_date(days):
        monkeypatch.setattr(daily, "today", lambda: MONDAY + timedelta(days))

    set_date(0)
    return set_date


def test_a_streak_grows_is_mended_and_outlasts_a_wrong_clock(set_date, user, monkeypatch):
    copied = []
    monkeypatch.setattr(Clipboard, "copy", copied.append)
    user.press("2", "t")
    solve(user)
    user.click("Copy result")
    assert copied == ["Rectangula 2031-03-03 · 7 × 7, easy\n★★★ 0:00 · no help"]
    user.press("escape")
    set_date(2)
    user.press("escape", "2")
    assert "streak" not in user.sees()
    user.press("c")
    user.click("2031-03-04")
    solve(user)
    user.press("escape")
    assert "a streak of 2 days" in user.sees()
    for days, streak in ((-400, 0), (1, 2)):
        set_date(days)
        user.restart()
        user.press("2")
        assert daily.count_streak(user.app.store.load(daily.DAYS), daily.today()) == streak


def test_the_daily_finish_shows_the_streak_and_the_week_and_suggests_no_restart(set_date, user):
    for days, help_keys in ((0, []), (1, ["h", "h", "escape"])):
        set_date(days)
        user.press("2", "t", *help_keys)
        solve(user)
        said, week = user.sees(), user.scene.card().upper_row
        user.press("escape", "escape")
    assert "Your streak is 2 days." in said
    assert "M T W T F S S" in said
    assert [day.solved for day in week] == [True, True, *[False] * 5]
    assert "restart" not in said.lower()


def test_a_day_counts_with_one_star_if_it_is_solved_after_the_answer_was_kept(set_date, user):
    set_date(0)
    user.press("2", "t", "s", "s")
    user.until(lambda: not user.scene.is_waiting)
    user.press("end")
    user.until(lambda: user.scene.playback.at_end)
    user.press("k")
    assert user.scene.attempt.finished
    assert not user.app.store.load(daily.DAYS)
    user.press("u")
    solve(user)
    assert [day.stars for day in user.app.store.load(daily.DAYS).values()] == [1]
    assert "Your streak is 1 day." in user.sees()


def test_x_opens_the_next_level_when_that_is_also_the_suggestion(user):
    user.press("2", "x")
    assert user.where == "LessonScene"


def test_solve_shows_a_box_that_breaks_a_rule_in_red(user):
    user.press("board")
    user.scene.begin(RectangulaAttempt(Board.from_grid([[2, 0, 0], [0, 4, 0]])))
    user.scene.play(Change("draw", (Rect(0, 2, 1, 1),)))
    (red,) = [region.look.colour for region in user.scene.view.regions.standing.values()]
    user.press("s")
    user.wait(1)
    assert user.where == "SearchScene"
    assert [region.look.colour for region in user.scene.view.regions.standing.values()] == [red]


def test_the_rules_go_after_the_first_levels(user):
    user.press("2")
    for name, has_rules in (("Level 3", True), ("Level 4", False)):
        user.press("a")
        user.click(name)
        assert ("A box holds one number" in user.sees()) == has_rules
        user.press("escape")
    for _ in range(3):
        user.press("n", "return")
        assert "A box holds one number" in user.sees()
        solve(user)
        user.press("escape")
    user.press("n", "return")
    assert "A box holds one number" not in user.sees()


def test_todays_puzzle_is_the_same_for_everybody(set_date, user):
    user.press("2", "t")
    assert write_puzzle(user.scene.attempt.board, Format.TATHAM) == "7x7:3b4h5_5d3e3e7d4_7h4b4"
    sides_and_grades = [(list(Grade).index(grade), side) for side, grade in daily.WEEK]
    assert sides_and_grades == sorted(set(sides_and_grades))


def test_the_front_page_has_the_times(user):
    user.press("2", "a")
    user.click("Level 1")
    solve(user)
    user.press("escape", "r")
    assert re.search(r"5 × 5 easy 1 0:00 –", user.sees())
