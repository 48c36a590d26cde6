"""Each puzzle from its first lesson to what follows its last level, through the real screens."""

import pytest

PUZZLES = {
    # Its key on Home, its lessons and levels, and the button after the last level.
    "rectangula": ("2", 6, 60, "Another"),
    "knight": ("3", 1, 30, "Another"),
    "nim": ("4", 1, 12, "A random position"),
}


@pytest.mark.parametrize("name", PUZZLES)
def test_enter_leads_through_every_lesson_and_level_and_on(player, name):
    key, lessons, levels, afterwards = PUZZLES[name]
    player.press(key)
    finished = []
    while len(finished) < lessons + levels:
        player.press("return")
        if player.where == "LessonScene":
            player.finish_lesson()
        else:
            player.finish_puzzle()
            assert "three stars earned" in player.sees()
        finished.append(player.scene.level.number)
    assert [number for number in finished if number] == list(range(1, levels + 1))

    assert f"ALL {levels} LEVELS ARE DONE" in player.sees()
    player.click(afterwards)
    if player.where != "PuzzleScene":
        player.press("return")
    assert player.scene.level is None
    player.finish_puzzle()

    player.reopen()
    player.press(key)
    assert "Every level is done" in player.sees()
    assert f"{levels} of {levels}, with {3 * levels} stars" in player.sees()
    player.press("return")
    assert player.scene.title == "New"
