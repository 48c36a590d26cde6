from game.nim.model.attempt import NimAttempt, Opponent, Setup


def my_turn(user):
    user.until(lambda: not user.scene.attempt.computer_to_move, 0.1)


def test_beat_the_computer_by_mouse(user):
    user.press("sticks")
    attempt, table = user.scene.attempt, user.scene.view
    user.hover(table.place_of(0, 5))
    assert user.scene.controls.lifted == (0, 2)
    user.click_at(table.place_of(0, 0))
    assert "the limit is 2" in user.sees()
    assert attempt.piles == (7,)
    while not attempt.finished:
        user.click_at(table.place_of(0, attempt.piles[0] // 3 * 3))
        user.wait(0.8)
        assert attempt.finished or attempt.computer_to_move, "the computer takes its time"
        my_turn(user)
    assert "You win" in user.sees()
    user.press("u", *"hhh")
    user.restart()
    user.press("sticks")
    assert "won 1 of 1" in user.sees()
    assert user.scene.attempt.finished
    user.press("return")
    assert user.scene.attempt.piles == (7,)


def test_two_people_play_several_piles_by_keyboard(user):
    user.press("4", "n")
    user.click("preset", across=0.9)
    user.click("opponent", across=0.9)
    user.click("pile 4")
    user.press("4", "0")
    assert "limit of 50" in user.sees()
    user.press("backspace", "backspace", "return", "h")
    assert "Split each pile" in user.sees()
    user.press("left", "left", "space")
    attempt = user.scene.attempt
    assert attempt.setup.opponent == Opponent.PERSON
    assert attempt.piles == (0, 3, 5, 7)
    assert "Player 2’s turn" in user.sees()


def test_the_tree_is_open_for_one_pile_and_a_click_on_it_moves(user):
    user.press("sticks")
    assert "THE GAME TREE" in user.sees()
    user.scene.begin(NimAttempt(Setup((1, 2))))
    assert "THE GAME TREE" not in user.sees()
    user.scene.begin(NimAttempt(Setup()))
    user.press("t")
    assert "THE GAME TREE" not in user.sees()
    user.press("t")
    user.still()
    tree = user.scene.controls.tree
    user.hover(place := tree.centre_of(tree.picture.root.children[1]))
    assert "For you: take 2. 5 sticks left." in user.sees()
    user.click_at(place)
    assert user.scene.attempt.piles == (5,)


def test_undo_to_the_computers_opening_keeps_what_can_be_redone(user):
    user.press("4", "n")
    user.click("first", across=0.9)
    user.press("return")
    my_turn(user)
    user.press("left", "space")
    my_turn(user)
    line = user.scene.attempt.position
    user.press("u", "u")
    my_turn(user)
    user.press("r")
    assert user.scene.attempt.position == line
