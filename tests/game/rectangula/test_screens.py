import re

import pygame
import pytest

from game.engine.ui.clipboard import Clipboard
from game.engine.ui.geometry import Box
from game.rectangula.saves import RECORDS
from solvers.pauses import allow_pause
from solvers.rectangula.solve import solveRectangula

SMALL = "3x2:2c4a"
HARD = "10x10:b4f12a4c6g8b3d2h8e3_9g4g9n9c12c3g4e"


@pytest.fixture
def clip(monkeypatch):
    held = [SMALL]
    monkeypatch.setattr(Clipboard, "paste", lambda _: held[-1])
    monkeypatch.setattr(Clipboard, "copy", held.append)
    return held


@pytest.fixture
def small(user, clip):
    user.press("ctrl+v")
    return user.scene.attempt


def test_hints_alone_finish_the_first_puzzle(user):
    user.press("board", "h")
    assert "How many shapes" in user.sees()
    user.press("h")
    assert "has only one fit" in user.sees()
    assert user.scene.attempt.boxes == ()
    user.press("h", *"hhh" * 11)
    assert "Done in" in user.sees()
    assert list(user.app.store.load(RECORDS).times) == ["7x7 easy hinted"]


def test_a_new_hard_puzzle_by_mouse_alone(user):
    user.click("rectangula")
    user.click("New")
    user.click("grade", across=0.9)
    user.click("Make it")
    attempt = user.scene.attempt
    for row, col, width, height in solveRectangula(attempt.board.to_grid()):
        user.drag(user.cell(row + height - 1, col), user.cell(row, col + width - 1))
    assert attempt.finished
    assert list(user.app.store.load(RECORDS).times) == ["7x7 hard"]


def test_by_keyboard_alone(user, small):
    user.press("space", "right", "space", "delete")
    assert small.boxes == ()
    assert len(small.changes) == 2
    user.press("space", "right", "down", "space", "left", "left", "space", "up", "space")
    assert small.finished


def test_a_drag_shows_its_size_survives_a_resize_and_can_be_cancelled(user, small):
    user.mouse(pygame.MOUSEBUTTONDOWN, user.cell(1, 1))
    user.mouse(pygame.MOUSEMOTION, user.cell(1, 2))
    assert "1 × 2 = 2 of 4 · a note" in user.sees()
    user.resize(800, 1200)
    user.mouse(pygame.MOUSEBUTTONUP, user.cell(0, 2))
    assert small.boxes == ((0, 1, 2, 2),)
    user.mouse(pygame.MOUSEBUTTONDOWN, user.cell(0, 0))
    user.press("escape")
    user.mouse(pygame.MOUSEBUTTONUP, user.cell(1, 0))
    assert user.where == "PuzzleScene"
    assert len(small.boxes) == 1
    for button in (1, 3):
        user.click_at(user.cell(0, 1), button)
        assert small.boxes == ()
        user.press("ctrl+z")


@pytest.mark.parametrize("text", [HARD, "https://puzz.link/p?shikaku/20/20/" + "2g" * 200])
def test_a_drags_label_hides_no_number(user, text):
    user.send(pygame.DROPTEXT, text=text)
    view, labels = user.scene.view, []

    def note(canvas, text, arguments, write):
        if " = " in text:
            labels.append(Box.around(arguments[0], write() + 24, 32))
        return write()

    for row in range(0, 9, 2):
        user.mouse(pygame.MOUSEBUTTONDOWN, user.cell(row, row))
        user.mouse(pygame.MOUSEMOTION, user.cell(row + 1, row))
        user.watch_text(note)
        user.press("escape")
    numbers = [Box.around(user.cell(*clue.cell), 16, 16) for clue in view.board.clues]
    assert len(labels) == 5
    assert not any(label.overlaps(number) for label in labels for number in numbers)


def test_a_broken_rule_shows_at_once_and_a_dead_end_only_on_check(user, small):
    user.draw((0, 0, 3, 1))
    assert "has 3 cells, too many" in user.sees()
    user.draw((0, 0, 2, 1))
    assert "Your move".upper() in user.sees()
    user.press("c")
    assert "One box is wrong" in user.sees()
    assert small.hints == 1
    user.press(*"hhh", "c")
    assert "So far, so good" in user.sees()
    assert small.boxes == ()


def test_the_game_its_history_and_its_time_come_back(user, small):
    user.draw((0, 0, 2, 1))
    user.draw((0, 0, 1, 2))
    user.press("u")
    user.wait(4)
    user.restart()
    user.press("board")
    assert user.scene.attempt.boxes == ((0, 0, 2, 1),)
    assert int(user.scene.attempt.seconds) == 4
    user.press("r")
    assert user.scene.attempt.boxes == ((0, 0, 1, 2),)
    user.press("u", "u", "u")
    assert user.scene.attempt.board == small.board
    assert user.scene.attempt.boxes == ()


def test_the_clock_stops_when_the_player_is_away(user, small):
    user.send(pygame.WINDOWFOCUSLOST)
    user.wait(5)
    user.send(pygame.WINDOWFOCUSGAINED)
    user.press("f1")
    user.wait(5)
    user.press("escape")
    assert small.seconds < 1
    user.frames(700, 0.25)
    assert small.seconds == pytest.approx(120, abs=1)


def test_bad_text_changes_nothing_and_files_can_be_dropped(user, small, clip, tmp_path):
    clip.append("2 0\n0 q")
    user.press("ctrl+v")
    assert "Line 2" in user.sees()
    assert user.scene.attempt == small
    user.press("ctrl+c")
    assert clip[-1] == SMALL
    (path := tmp_path / "p.csv").write_text("?,\n,1")
    user.send(pygame.DROPFILE, file=str(path))
    user.click("More")
    user.click("Copy as…")
    user.click("Grid")
    assert clip[-1] == "2 x 2\n? .\n. 1"


@pytest.mark.parametrize(
    "keys", [[], ["2"], ["board"], ["2", "e"]], ids=["home", "front", "play", "editor"]
)
def test_several_puzzles_are_offered(user, clip, keys):
    clip.append("\n".join(f"{cols}x1:{cols}{'abcdefghij'[cols - 2]}" for cols in range(2, 12)))
    user.press(*keys, "ctrl+v")
    assert "Which of these 10 puzzles?" in user.sees()
    user.click("page", across=0.95)
    user.click("pick 10")
    assert user.scene.view.cols == 11


@pytest.mark.parametrize(
    "keys", [[], ["2"], ["board"], ["2", "e"]], ids=["home", "front", "play", "editor"]
)
def test_a_long_text_is_read_while_the_window_goes_on(user, clip, keys):
    clip.append("2x1:2a\n" * 3000)
    user.press(*keys, "ctrl+v")
    assert "Reading" in user.sees()
    assert "3,000 puzzles" in user.sees()


def test_zoom_and_pan_on_the_largest_board(user, clip):
    clip.append("https://puzz.link/p?shikaku/50/50/" + "2g" * 1250)
    user.press("ctrl+v", *["ctrl+="] * 6, *["ctrl+left", "ctrl+up"] * 20)
    assert user.scene.view.camera.unit > 40
    user.draw((0, 0, 2, 1))
    assert user.scene.attempt.boxes == ((0, 0, 2, 1),)
    x, _ = user.cell(3, 3)
    user.drag((500, 400), (400, 400), button=2)
    assert user.cell(3, 3)[0] == pytest.approx(x - 100)
    user.click("PAN_RIGHT")
    assert user.cell(3, 3)[0] == pytest.approx(x - 180)
    user.press("ctrl+0")
    assert user.scene.view.visible() == (range(50), range(50))


def test_making_a_puzzle_can_be_cancelled_or_refused(user, small):
    user.press("n")
    user.click("grade", across=0.9)
    assert "too small" in user.sees()
    user.scene.choices.make = lambda: any(allow_pause() for _ in iter(int, 1))  # never ends
    user.scene._make()
    user.frames(2)
    assert "Making a puzzle" in user.sees()
    user.press("escape", "escape")
    assert user.scene.attempt is small


def test_the_editor(user, small):
    user.press("e", "1", "2")
    assert "add up to 16 of 6" in user.sees()
    user.press("right", "left", "0")
    assert "Several solutions" in user.sees()
    user.press("-", "shift+down", "shift+right", "2")
    assert user.scene.board == small.board
    assert "Exactly one" in user.sees()
    user.press("right", "?", "s")
    user.press("end")
    assert "No solution" in user.sees()
    user.press("escape", "return")
    assert user.scene.attempt.board.to_grid() == [[2, "?", 0], [0, 4, 0]]


def test_enter_confirms_a_dialog_whichever_option_was_chosen_last(user):
    user.press("2", "n")
    user.click("size", across=0.3)
    user.press("return")
    assert user.scene.attempt.board[:2] == (10, 10)


def test_solving_the_same_board_in_the_editor_is_help_too(user, small):
    user.press("e", "s", "escape", "return")
    assert user.scene.attempt.board == small.board
    assert user.scene.attempt.hints == 1


def test_a_drag_does_not_outlive_a_dialog(user, small):
    user.mouse(pygame.MOUSEBUTTONDOWN, user.cell(0, 0))
    user.press("f1", "escape")
    user.mouse(pygame.MOUSEBUTTONUP, user.cell(1, 0))
    assert small.boxes == ()


@pytest.mark.parametrize("keys", [[], ["e"], ["s"]])
def test_nor_does_a_pan(user, small, keys):
    user.send(pygame.DROPTEXT, text="https://puzz.link/p?shikaku/30/30/" + "2g" * 450)
    user.press(*keys, *["ctrl+="] * 5)
    user.mouse(pygame.MOUSEBUTTONDOWN, (400, 300), button=2)
    user.press("f1", "escape")
    before = user.cell(0, 0)
    user.mouse(pygame.MOUSEMOTION, (350, 250))
    assert user.cell(0, 0) == before


@pytest.mark.parametrize("by_keyboard", [False, True])
def test_a_small_box_is_a_note_that_can_be_grown(user, small, by_keyboard):
    if by_keyboard:
        user.press("space", "escape", "down", "right", "space", "right", "space")
    else:
        user.draw((1, 1, 2, 1))
    assert small.notes == [(1, 1, 2, 1)]
    assert "AGAINST" not in user.sees()
    if by_keyboard:
        user.press("space", "up", "space")
    else:
        user.drag(user.cell(1, 2), user.cell(0, 2))
    assert small.notes == []
    assert small.rects == [(0, 1, 2, 2)]


def test_what_a_hint_proves_stays_on_the_board_and_is_saved(user):
    user.send(pygame.DROPTEXT, text=HARD)
    while not (user.scene.attempt.position.ruled_out and user.scene.attempt.notes):
        user.press("h", "h")
        assert ("If it goes" in user.sees()) == ("What if the" in user.sees())
        user.press("h")
    position = user.scene.attempt.position
    user.restart()
    user.press("board")
    assert user.scene.attempt.position == position


def test_the_editor_shows_where_two_solutions_differ_and_claims_nothing_when_empty(user):
    user.press("2", "e")
    assert "An empty board" in user.sees()
    user.send(pygame.DROPTEXT, text="[[2, 0, 1], [0, 2, 1]]")
    user.settle()
    assert "Several solutions" in user.sees()
    assert {mark.area[:2] for mark in user.scene.view.marks} == {(0, 1), (1, 0)}


def test_a_gamepad_has_a_keypad_in_the_editor(user):
    user.press("2", "e")
    user.pad(0)
    user.click("4")
    user.click("Done")
    assert user.scene.board.to_grid()[0][0] == 4


def test_the_timer_and_the_error_marks_can_be_hidden(user, small):
    user.draw((0, 0, 3, 1))
    user.press("o", "right")
    user.click("hide_timer", across=0.9)
    user.click("hide_errors", across=0.9)
    user.press("escape")
    user.still()
    assert not re.search(r"0:0|AGAINST", user.sees())
    assert user.pixels_of("red", user.scene.view.camera.box) == 0
    user.press("c")
    user.still()
    assert user.pixels_of("red", user.scene.view.camera.box) > 0


def test_a_gamepad_draws_undoes_and_asks_for_hints(user, small):
    a, x, y, start, down, right = 0, 2, 3, 7, 12, 14
    for button in (a, down, a, x):
        user.pad(button)
    assert len(small.changes) == 1
    assert small.boxes == ()
    user.send(pygame.JOYBUTTONDOWN, button=right, instance_id=0)
    user.wait(1)
    user.send(pygame.JOYBUTTONUP, button=right, instance_id=0)
    assert user.scene.controls.pen.cursor == (1, 2)
    for _ in range(6):
        user.pad(y)
    user.pad(start)
    assert small.finished
    assert user.where == "MenuDialog"


def test_a_hint_brings_its_marks_into_a_zoomed_picture(user):
    user.send(pygame.DROPTEXT, text="https://puzz.link/p?shikaku/30/30/" + "2g" * 450)
    user.press(*["ctrl+="] * 5, "h", "h")
    rows, cols = user.scene.view.visible()
    assert len(rows) < 30
    marks = [mark for mark in user.scene.hint.page.marks if mark.areas]
    assert marks
    assert all(mark.area[0] in rows and mark.area[1] in cols for mark in marks)
