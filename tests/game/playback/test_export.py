"""Films as pictures and GIFs."""

import json

import pytest
from PIL import Image

from game.engine.ui.theme import DARK, LIGHT
from game.playback.ui.export import MAX_FRAMES, sample_frames
from game.shell.cli import main


def test_a_long_search_is_sampled_from_end_to_end():
    frames = sample_frames(range(7, 10**6 + 1))
    assert len(set(frames)) == MAX_FRAMES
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


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_a_png_is_the_finished_tree(tmp_path, theme):
    path, flags = tmp_path / "out.png", ["--light"] if theme is LIGHT else []
    main(["solve", "rectangula", "3x2:2c4a", "--strategy", "plain", "--film", str(path), *flags])
    with Image.open(path) as picture:
        colours = {colour for _, colour in picture.getcolors(10**6)}
        assert (picture.format, picture.getpixel((0, 0))) == ("PNG", theme["ground"])
    assert theme["green"] in colours
    assert theme["yellow"] not in colours


@pytest.mark.parametrize("flags", ["--tree", "--light", "--film out.jpg"])
def test_a_flag_that_would_do_nothing_is_refused(capsys, flags):
    assert main(["solve", "nim", "2", *flags.split()]) == 2
    assert flags.split()[-1] in capsys.readouterr().err


@pytest.mark.parametrize("keys", ["tour s end", "tour s 3"], ids=["search", "race"])
def test_the_screen_saves_the_tree(user, keys):
    user.press(*keys.split(), "f")
    user.click("Picture of the tree")
    with Image.open(user.folder / "oopy-film-1.png") as picture:
        assert len(picture.getcolors(10**6)) > 50
