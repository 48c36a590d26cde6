"""The programmes of films, each watched to its end with no key but Enter."""

import re

import pytest

pytestmark = pytest.mark.usefixtures("fast_machine")


def watch_to_the_end(player):
    """Return how many seconds it took."""
    frames = 0
    while not (player.scene.stage.playback.at_end and player.scene.stage.is_up_to_date):
        player.frames(1, 0.25)
        frames += 1
    return frames / 4


def test_k_leads_from_a_first_tour_to_ten_thousand_squares(player):
    player.frames(6)
    player.press("k")
    for words in (
        "1 of 5: A first tour.*Plain.*met 5 dead ends",
        "2 of 5.*It tried 5,789 moves.*was a mistake",
        "3 of 5: The race.*Fewest first wins.*It tried 58,692 moves.*It tried 36 moves",
        "4 of 5: A shape.*It tried 138 moves",
        "5 of 5: 100 × 100.*It tried 10,000 moves",
    ):
        assert watch_to_the_end(player) < 60
        player.until(lambda: not player.scene.stage.moving, 0.25)
        assert re.search(words, player.sees())
        player.press("return")
    assert player.where == "HomeScene"


@pytest.mark.parametrize(
    "keys",
    ["2 w", pytest.param("2 a LEVEL s s end w", marks=pytest.mark.slow)],
    ids=["front", "no undo"],
)
def test_rectangula_offers_backtracking(player, keys):
    for key in keys.split():
        if key == "w":
            assert "Watch backtracking" in player.sees()
        player.click("Level 1") if key == "LEVEL" else player.press(key)
    for _ in range(4):
        assert "of 4:" in player.sees()
        if keys == "2 w":
            assert watch_to_the_end(player) < 75
            assert "Solved." in player.sees()
            assert not re.search(r"\b0 taken back", player.sees())
        player.press("return")
    assert "of 4:" not in player.sees()
