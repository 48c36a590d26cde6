"""Films as pictures and GIFs."""

import json

import pytest
from PIL import Image

from game.playback.ui.export import MOST_FRAMES, sample_frames
from game.shell.cli import main


def test_a_long_search_is_sampled_from_end_to_end():
    frames = sample_frames(range(7, 10**6 + 1))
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


def test_the_screen_saves_a_stretch_and_a_picture(user):
    user.press("tour", "s", "end", "f")
    user.click("to step")
    user.press("4", "return", "f")
    user.click("Picture of this step")
    with Image.open(user.folder / "oopy-film-1.gif") as film:
        assert film.n_frames == 5
    with Image.open(user.folder / "oopy-film-1.png") as picture:
        assert len(picture.getcolors(10**6)) > 50
