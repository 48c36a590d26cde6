from random import Random

import pytest

from game.nim.content import load_levels, make_random_setup
from game.nim.model.attempt import NimAttempt
from game.nim.saves import STARS
from tests.checkers import mover_wins


def test_the_player_can_win_every_level_and_every_random_one():
    setups = [level.make().setup for level in load_levels().levels[1:]]
    assert len(setups) == 12
    for setup in setups + [make_random_setup(Random(seed)) for seed in range(5)]:
        assert mover_wins(setup.piles, setup.rules.max_take, setup.rules.misere)


def test_a_win_earns_stars_and_leads_on(user):
    user.press("4", "a")
    user.click("Level 1")
    for keys in (["left", "space"], ["h", "h", "h"]):
        user.press(*keys)
        while not user.scene.attempt.finished:
            user.until(lambda: not user.scene.attempt.computer_to_move, 0.25)
            attempt = user.scene.attempt
            user.scene.controls.play(
                "take", attempt.setup.rules.find_winning_moves(attempt.piles)[0]
            )
        user.press("return")
    assert list(user.app.store.load(STARS).values()) == [3, 1]
    assert user.scene.attempt.piles == (13,)


@pytest.mark.parametrize("level", [1, 6, 12])
@pytest.mark.usefixtures("fast_machine")
def test_each_next_move_can_be_picked_in_the_tree_of_any_level(user, level):
    user.resize(800, 600)
    user.press("sticks", "t", "t")
    user.scene.begin(NimAttempt(load_levels().levels[level].make().setup))
    user.still()
    user.until(lambda: not user.scene.moving)
    tree = user.scene.controls.tree
    assert "THE GAME TREE" in user.sees()
    for node in tree.picture.root.children:
        assert tree.path_at(tree.centre_of(node))[-1] is node


def test_an_undo_costs_the_third_star_even_after_the_app_has_closed(user):
    user.press("4", "a")
    user.click("Level 1")
    user.press("left", "space", "u")
    user.restart()
    user.press("sticks")
    while not (attempt := user.scene.attempt).finished:
        user.scene.controls.play("take", attempt.setup.rules.find_winning_moves(attempt.piles)[0])
        user.until(lambda: not user.scene.attempt.computer_to_move, 0.25)
    assert list(user.app.store.load(STARS).values()) == [2]
