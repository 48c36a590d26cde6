"""The lesson on inheritance, from Home to a game with the learner's own invader."""

import runpy

import pytest

from game.invaders.model.near_misses import find_near_misses

RIGHT = "Invader", "Sniper", "Sniper", "Diver", "All three"


def answer(player, choice):
    assert player.sees().count("?") > 5, "the row is hidden until the answer is given"
    player.click(choice)
    player.until(lambda: player.scene.call)
    said = player.sees()
    player.press("return")
    return said


@pytest.mark.parametrize("shift", [1, 2])
def test_every_other_answer_is_wrong(player, shift):
    player.press("1", "i", "l")
    for right in RIGHT:
        choices = list(player.scene.step.choices)
        said = answer(player, choices[choices.index(right) - shift])
        assert f"Not quite. The answer is “{right}”." in said


def test_the_lesson_ends_with_a_file_that_plays(player, scripted):
    player.click("Classes and inheritance")
    player.click("Lesson")
    kinds = []
    for right in RIGHT:
        kinds.append(type(player.scene.live.followed).__name__)
        assert "Right." in answer(player, right)
    assert kinds == ["Grunt", "Sniper", "Diver", "Diver", "Diver"]
    assert "invaders=[Sprayer]).run()" in player.sees(), "the whole file is in sight"
    player.click("Save the file")
    (path,) = player.folder.glob("*.py")
    assert path.name in player.sees()
    player.click("Done")
    assert player.where == "ClassesScene"

    ran = []

    def play(app):
        yield "i"
        yield "n"
        while not app.scenes.top.call:
            yield None
        ran.extend(owner.__name__ for owner in app.scenes.top.call.lines)

    player.app.scenes.close_all()
    scripted(play)
    assert find_near_misses(runpy.run_path(str(path))["Sprayer"]) == []
    assert ran == ["Sprayer", "Invader"]
