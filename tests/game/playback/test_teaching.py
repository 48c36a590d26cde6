"""The code pane, the call stack, the tree, and films."""

import json
import math

import pygame
import pytest
from PIL import Image

from game.knight.model.problem import KnightProblem
from game.playback.model.tree import bars, row_depths
from game.playback.ui.film import MOST_FRAMES, frames_of
from game.rectangula.model.refusals import refusals, stuck_clue
from game.shell.cli import main
from solvers.knight.rules import TourSpec
from solvers.rectangula.board import Board, Rect
from solvers.search import Strategy

each_puzzle = pytest.mark.parametrize("key", ["board", "3", "4"])


@each_puzzle
def test_the_panes_follow_an_undo(user, key):
    user.press(key, "s", "home", "c", "n")
    playback = user.scene.playback
    steps = list(playback.recording.steps(0, playback.moment.index))
    assert [step.placing for step in steps] == [True] * (len(steps) - 1) + [False]
    for words in ("for", "plain.py", "CALL STACK"):
        assert words in user.sees()
    user.press("c")
    assert "CALL STACK" not in user.sees()


def test_step_out_stops_as_soon_as_the_call_is_over(user):
    user.press("3", "s", "home", "n")
    playback = user.scene.playback
    call = playback.moment.call
    user.press("o")
    assert playback.moment.returned[0] == call
    user.press("left")
    assert playback.moment.call.depth >= call.depth


def test_pointing_at_a_bar_previews_it_and_a_click_goes_there(user):
    user.press("3", "s", "end")
    scene, box = user.scene, user.widget("timeline").box
    point = box.x + box.w * 0.6, box.y + box.h * 0.5
    user.send(pygame.MOUSEMOTION, pos=user.pixel(point), rel=(0, 0), buttons=(0, 0, 0))
    user.frames(3)
    previewed = scene.shown.moment.index
    assert scene.playback.at_end
    assert 0 < previewed < scene.playback.moment.index
    user.click_at(point)
    assert scene.playback.moment.index == previewed
    assert scene.playback.recent(1)[0].placing
    user.press("right")
    user.frames(3)
    assert scene.shown.moment.index == previewed + 1


def test_a_short_search_has_a_bar_for_each_placement():
    recording = KnightProblem(TourSpec(3, 4), (0, 0)).recording(Strategy.PLAIN)
    recording.record(math.inf, lambda: True)
    placed = [n for n, step in enumerate(recording.steps(0, recording.length), 1) if step.placing]
    found = bars(recording, row_depths(recording.deepest, 24), 1000)
    assert sorted(bar.begin for bar in found) == placed


def test_a_refused_rectangle_names_the_cell_that_blocks_it():
    board, drawn = Board.from_grid([[2, 0, 0], [0, 4, 0]]), [Rect(0, 0, 2, 1)]
    assert stuck_clue(board, []) is None
    assert refusals(board, drawn, stuck_clue(board, drawn)) == [((0, 1, 2, 2), (0, 1))]


def test_a_long_search_is_sampled_from_end_to_end():
    frames = frames_of(7, 10**6)
    assert len(set(frames)) == MOST_FRAMES
    assert frames[0] == 7
    assert frames[-1] == 10**6


@pytest.mark.parametrize("puzzle", ["rectangula 3x2:2c4a", "knight 1 1", "nim 2"])
def test_a_film_has_a_frame_for_every_step(tmp_path, capsys, puzzle):
    path = tmp_path / "out.gif"
    main(["solve", *puzzle.split(), "--strategy", "plain", "--json", "--film", str(path)])
    report = json.loads(capsys.readouterr().out)
    with Image.open(path) as film:
        assert film.n_frames == report["placements"] + report["undos"] + 1


def test_the_player_saves_a_stretch_and_a_picture(user):
    user.press("3", "s", "end", "f")
    user.click("to step")
    user.press("4", "return", "f")
    user.click("Picture of this step")
    with Image.open(user.folder / "oopy-search-1.gif") as film:
        assert film.n_frames == 5
    with Image.open(user.folder / "oopy-search-1.png") as picture:
        assert len(picture.getcolors(10**6)) > 50
