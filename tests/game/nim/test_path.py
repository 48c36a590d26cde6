from random import Random

import pytest

from game.nim.content import all_levels, random_setup
from game.nim.model.game import NimGame, Setup
from game.nim.saves import STARS
from solvers.nim.rules import Rules
from tests.checkers import mover_wins


def test_the_player_can_win_every_game_of_the_path_and_every_random_one():
    setups = [level.puzzle.setup for level in all_levels().levels]
    assert len(setups) == 12
    for setup in setups + [random_setup(Random(seed)) for seed in range(5)]:
        assert mover_wins(setup.piles, setup.rules.max_take, setup.rules.misere)


def test_a_win_earns_stars_and_leads_on(user):
    user.press("4", "a", "return")
    for keys in (["left", "space"], ["h", "h"]):
        user.press(*keys)
        while not user.scene.game.finished:
            user.until(lambda: not user.scene.game.computer_to_move, 0.25)
            game = user.scene.game
            user.scene.play("take", game.setup.rules.winning_moves(game.piles)[0])
        user.press("return")
    assert list(user.app.store.load(STARS).values()) == [3, 1]
    assert user.scene.game.piles == (13,)


@pytest.mark.parametrize("across", [0.1, 0.5])
def test_a_tree_of_several_piles_fits_and_the_rule_is_always_shown(user, across):
    user.press("4")
    user.click("tree", across)
    user.scene.begin(NimGame(Setup((1, 3, 5, 7), Rules(None, misere=True))))
    user.app.notify("A notice")
    assert "the last stick loses" in user.sees()
    tree = user.scene.view.tree
    assert all(tree.camera.box.contains(tree.box_of(node).centre) for node in tree.nodes.values())


def test_an_undo_costs_the_third_star_even_after_the_app_has_closed(user):
    user.press("4", "a", "return", "left", "space", "u")
    user.restart()
    user.press("4")
    while not (game := user.scene.game).finished:
        user.scene.play("take", game.setup.rules.winning_moves(game.piles)[0])
        user.until(lambda: not user.scene.game.computer_to_move, 0.25)
    assert list(user.app.store.load(STARS).values()) == [2]


def test_one_piles_tree_fits_beside_the_sticks(user):
    user.press("4")
    user.click("tree")
    tree = user.scene.view.tree
    assert len(tree.nodes) > 10
    assert all(tree.camera.box.contains(tree.box_of(node).centre) for node in tree.nodes.values())


def test_a_tall_window_keeps_every_button_during_a_hint(user):
    user.resize(800, 1400)
    user.press("4")
    user.scene.begin(NimGame(Setup((3, 4, 5), Rules(None))))
    user.press("h")
    assert "Show wins" in user.sees()
