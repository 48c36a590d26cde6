"""The app is closed at each kind of moment, and opens again with all that had been earned."""

import pytest

from tests.playthroughs.saves import write_campaign

# A pilot on Easy: points, lives, upgrades, ship, links, specials and the sector so far.
STRONG = ["rapid"] * 3 + ["lance"] * 3 + ["wings"] * 3


def saved_run(wave, upgrades, ships=1):
    pilot = [5000, 4, upgrades, "arrow", 30, 1, [0] * 6]
    return {"a1": ["easy", 1, wave, [pilot] * ships, False, 0, "", ""]}


def earned(world):
    return [
        (
            each.score.points,
            each.lives,
            each.score.multiplier,
            int(each.score.specials),
            each.ship.look.name,
        )
        for each in world.players
    ]


def reopen_and_resume(player, place):
    before = earned(player.world)
    player.reopen()
    assert f"resume at {place}" in player.sees()
    player.press("1")
    assert f"Resume at {place}" in player.sees()
    player.press("return")
    assert earned(player.world) == before
    assert len(player.app.scenes.stack[1]._runs) == 1


def test_in_wave_1_at_a_tally_at_an_offer_and_round_a_bonus_stage(player):
    player.press("1", "return")
    name = player.world.wave.name
    reopen_and_resume(player, "wave 1")
    assert player.world.wave.name == name

    player.fly(until=lambda world: world.cleared)
    assert "Wave clear" in player.sees()
    reopen_and_resume(player, "wave 2")

    player.fly()
    offered = player.sees()
    reopen_and_resume(player, "wave 3")
    assert offered[offered.index("Choose an upgrade") :] in player.sees()
    player.choose_upgrade(lambda lines, pilot: lines[0])
    reopen_and_resume(player, "wave 3")

    player.fly(until=lambda world: world.cleared)
    reopen_and_resume(player, "the bonus stage")
    assert "BONUS STAGE" in player.sees()
    reopen_and_resume(player, "the bonus stage")
    player.fly(until=lambda world: world.cleared)
    assert "Shot down" in player.sees() or "Bonus stage" in player.sees()
    reopen_and_resume(player, "wave 4")
    assert not player.world.in_bonus_stage


def test_between_the_two_choices_of_a_pair(player):
    write_campaign(player, 3, saved_run(3, [], ships=2))
    player.press("1", "return")
    player.choose_upgrade(lambda lines, pilot: lines[0])
    reopen_and_resume(player, "wave 3")
    assert "Player 2: Choose an upgrade" in player.sees()


@pytest.mark.parametrize("wait", [0, 7], ids=["as it explodes", "at the tally"])
def test_after_the_first_giant(player, wait):
    write_campaign(player, 5, saved_run(5, ["rapid"]))
    player.press("1", "return")
    player.fly(until=lambda world: not world.boss.alive)
    player.wait(wait)
    assert ("Sector clear" in player.sees()) == bool(wait)
    assert player.world.points > 5000
    reopen_and_resume(player, "wave 6")
    assert player.where == "UpgradeDialog"
    player.reopen()
    player.press("1", "right")
    assert "Quick and slim" in player.sees(), "Wasp is earned"


def test_before_during_and_after_the_ending(player):
    write_campaign(player, 25, saved_run(25, STRONG))
    player.press("1", "return")
    player.fly(until=lambda world: not world.boss.alive)
    points = player.world.points
    for _ in ("as the Queen explodes", "in the ending"):
        reopen_and_resume(player, "the ending")
        assert player.where == "EndingScene"
    player.sit_through_the_ending()
    player.press(*"zoe")
    reopen_and_resume(player, "the ending")
    player.sit_through_the_ending()
    assert f"ZOE {points}" in player.sees()
    player.click("Fly on")
    reopen_and_resume(player, "wave 26")
    assert player.where == "UpgradeDialog"


def test_a_lost_ship_stays_lost_and_a_run_of_version_2_is_listed_once(player):
    run = ["easy", 1, 9, [[20000, 5, ["pierce", "seeker", "heavy shot"]]], False, 0]
    write_campaign(player, 9, {"a1": run}, version=1)
    player.press("1", "return")
    player.until(lambda: player.world.players[0].lives == 4)
    reopen_and_resume(player, "wave 9")


def test_new_runs_that_are_left_in_wave_1_do_not_pile_up(player):
    write_campaign(player, 9, saved_run(9, STRONG[:3]))
    player.press("1")
    for keys in ("n", "n", "o down left escape return"):
        player.press(*keys.split(), "p")
        player.click("Leave the game")
    rows = [(run.wave, run.difficulty) for run in player.scene._runs.values()]
    assert rows == [(1, "easy"), (1, "normal"), (9, "easy")]


def test_an_older_versions_lost_run_stays_when_it_is_lost_again(player):
    write_campaign(player, 2, {"a1-2-1": ["hard", 1, 2, [[0, 3, []]], True, 1]}, version=1)
    player.press("1", "r", "return")
    player.lose()
    player.reopen()
    player.press("1", "r")
    assert "Wave 2, hard, 1 ship, 0 points Lost" in player.sees()


each_puzzle = pytest.mark.parametrize("key", "234", ids=["rectangula", "knight", "nim"])


def open_level(player, key, name):
    player.press(key, "a")
    player.click(name)


@each_puzzle
def test_at_each_press_of_a_hint(player, key):
    for presses, stars in ((1, 2), (2, 1), (3, 1)):
        open_level(player, key, "Level 2")
        player.press(*"h" * presses)
        attempt = player.scene.attempt
        player.reopen()
        open_level(player, key, "Level 2")
        again = player.scene.attempt
        assert (again.changes, again.hints, again.stars) == (attempt.changes, attempt.hints, stars)
        assert again.at_start == (presses < 3)
        player.press("escape", "escape")


@each_puzzle
def test_at_the_finish_of_a_lesson_and_of_a_level(player, key):
    player.press(key, "return")
    player.finish_lesson()
    player.reopen()
    player.press(key, "return")
    assert player.scene.level.name == "Level 1"
    player.finish_puzzle()
    player.reopen()
    player.press(key)
    assert "with 3 stars" in player.sees()
    assert "Level 2" in player.sees()


def test_at_the_finish_of_the_daily_puzzle(player):
    player.press("2", "t")
    player.finish_puzzle()
    player.reopen()
    assert "1 solved · a streak of 1 day" in player.sees()
