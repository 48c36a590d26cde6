"""The path, its lessons, and the daily puzzle."""

import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from game.engine.ui.clipboard import Clipboard
from game.rectangula import daily
from game.rectangula.content import all_levels
from game.rectangula.formats import Format, write_puzzle
from game.rectangula.model.lesson import rect_named
from game.rectangula.saves import STARS
from solvers.rectangula.hints.effort import waves_of_one_fit
from solvers.rectangula.hints.reasoning import Grade, reasoner_for, what_ifs_needed
from solvers.rectangula.questions import count_solutions, solution
from tests.checkers import all_solutions

PATH = all_levels()
MONDAY = date(2031, 3, 3)


def hardest_need(board):
    """The index of the first chapter whose rules are enough."""
    if waves := waves_of_one_fit(board):
        return 0 if waves <= 2 else 1
    reasoner = reasoner_for(board)
    for index, grade in ((2, Grade.EASY), (3, Grade.MEDIUM)):
        reasoner.exhaust(grade)
        if not reasoner.unsettled():
            return index
    return 3 + what_ifs_needed(reasoner)


@pytest.mark.parametrize("index", range(6))
def test_each_puzzle_is_unique_and_needs_its_chapters_rule(index):
    lesson, *levels = PATH.chapters[index].levels
    assert len(levels) == 10
    assert [level.par for level in levels] == sorted(level.par for level in levels)
    for board in (lesson.puzzle.board, *(level.puzzle for level in levels)):
        assert count_solutions(board) == 1
        assert board.area > 49 or len(all_solutions(board.to_grid())) == 1
    needs = {hardest_need(level.puzzle) for level in levels}
    assert needs == {index} or (index, needs) == (4, {4, 5})


def test_the_path_has_no_repeat_and_rises_to_20_a_side():
    assert len({level.key for level in PATH.levels}) == 66
    assert max(level.puzzle.area for level in PATH.levels if level.number) == 400


def solve(user):
    for rect in solution(user.scene.view.board):
        user.draw(rect)


@pytest.mark.parametrize("chapter", PATH.chapters, ids=lambda chapter: chapter.title)
def test_a_lesson_is_done_by_the_player_and_leads_to_its_first_puzzle(user, chapter):
    user.press("2")
    user.click(chapter.levels[0].name)
    go = user.scene.go
    while not go.game.finished:
        if go.wanted:
            before = go.game.position
            user.draw(go.game.board.whole)
            assert "It needs exactly one" in user.sees()
            assert go.game.position == before
            user.draw(go.wanted)
        else:
            user.press("return")
    user.press("return")
    assert user.scene.game.board == chapter.levels[1].puzzle
    assert user.app.store.load(STARS) == {chapter.levels[0].key: 1}


def test_a_lesson_forgives_a_spare_enter_and_points_back_to_its_marks(user):
    user.press("2")
    user.click(PATH.chapters[2].levels[0].name)
    user.press("return", "return", "return")
    assert user.scene.pen.anchor is None
    user.draw(rect_named("A3:A4"))
    assert "Look at the marks" in user.sees()


def test_stars_are_earned_kept_and_bettered(user):
    level = PATH.levels[10]
    earned = []
    user.press("2")
    for keys, seconds in ((["c"], 0), ([], 999), ([], 0), (["h"], 0)):
        user.click(level.name)
        user.press(*keys)
        user.scene.game.seconds = seconds
        solve(user)
        earned.append(user.app.store.load(STARS)[level.key])
        user.press("escape")
    assert earned == [1, 2, 3, 3]
    user.restart()
    user.frames(6)
    user.click("Lesson: One fit")
    assert user.where == "LessonScene"


def test_next_goes_to_the_next_puzzle_and_then_to_the_next_lesson(user):
    user.press("2")
    user.click("Puzzle 9")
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
    user.settle()
    assert "WEDNESDAY" in user.sees()
    assert "streak" not in user.sees()
    user.click("2031-03-04")
    solve(user)
    user.press("escape")
    assert "A streak of 2 days" in user.sees()
    for days, streak in ((-400, 0), (1, 2)):
        set_date(days)
        user.restart()
        user.press("2")
        assert daily.streak(user.scene.days, daily.today()) == streak


def test_the_home_card_opens_todays_puzzle_which_is_the_same_for_everybody(set_date, user):
    user.frames(6)
    user.click("Today: 7 × 7, easy")
    assert write_puzzle(user.scene.game.board, Format.TATHAM) == "7x7:3b4h5_5d3e3e7d4_7h4b4"
    sides_and_grades = [(list(Grade).index(grade), side) for side, grade in daily.WEEK]
    assert sides_and_grades == sorted(set(sides_and_grades))


def test_the_front_page_has_the_shelf_and_the_times(user):
    user.press("2")
    user.click("Puzzle 1")
    solve(user)
    user.press("return", *"hhh", "escape", "r")
    assert re.search(r"5 × 5 easy 1 0:00 –", user.sees())
    user.press("escape")
    user.click("Puzzle 2 · 5 × 5 · Easy")
    assert user.scene.game.placed == 1


def test_a_narrow_slot_drops_its_last_facts_instead_of_shrinking_them(user):
    user.press("2")
    user.click("Puzzle 1")
    user.press(*"hhh", "escape")
    ((slot_id, slot),) = user.scene.slots
    title = f"{slot.title} · and a last fact that is far too long to fit"
    user.scene.slots = [(slot_id, replace(slot, title=title))]
    assert slot.title in user.sees()
    assert "a last fact" not in user.sees()
