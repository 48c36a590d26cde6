"""OopyInvaders, played to its ends through the real screens."""

from datetime import date
from itertools import count

import pytest

from game.invaders.model.ships import SHIPS
from game.invaders.model.upgrades import TOP_LEVEL, UPGRADES
from tests.game.invaders.bots import best_pick
from tests.playthroughs.saves import write_campaign

EASY, HARD, PAIR = ("down", "left"), ("down", "right"), ("right",)  # the keys in Options


def open_title(player, *options, ship="arrow"):
    player.press("1", "o", *options, "escape")
    while ship not in player.sees():
        player.press("right")


def sign_and_fly_on(player, world, initials):
    player.sit_through_the_ending()
    assert f"Well flown SCORE {world.points} WAVE 25" in player.sees()
    player.press(*initials, "return")
    assert f"{initials.upper()} {world.points}" in player.sees()
    player.press("return")
    assert world.wave_number == 26


@pytest.mark.parametrize(
    ("ships", "ship"),
    [(1, "arrow"), pytest.param(2, "anvil", marks=pytest.mark.slow)],
    ids=["alone", "pair"],
)
def test_the_campaign_is_played_to_its_ending_and_beyond(player, ships, ship):
    if ship != "arrow":
        write_campaign(player, furthest_wave=11)
    open_title(player, *PAIR[: ships - 1], *EASY, ship=ship)
    player.press("return")
    world = player.scene.world
    assert [each.ship.name for each in world.players] == [ship] * ships
    player.fly_through(lambda world: world.at_the_ending, lambda lines, _: best_pick(lines))
    sign_and_fly_on(player, world, "zoe")
    player.fly_through(lambda world: world.cleared and not world.offer)
    assert "Endless, lap 1" in player.sees()
    assert [sum(line.level for line in each.upgrades) for each in world.players] == [10] * ships

    player.reopen()
    assert f"Best {world.points:,} · resume at wave 27" in player.sees()
    player.press("r")
    assert f"Campaign Easy {ships} {world.points:,} 26 ZOE" in player.sees()
    player.press("escape", "1", "s")
    assert "5 The hive The Queen" in player.sees()


@pytest.mark.parametrize(
    "ship",
    ["anvil", *(pytest.param(ship, marks=pytest.mark.slow) for ship in SHIPS if ship != "anvil")],
)
def test_every_level_of_every_line_is_taken_and_flown_to_the_ending(player, ship):
    """Practice at the Queen gives each of a pair nine upgrades."""
    wanted = set(UPGRADES.values())

    def pick(lines, pilot):
        line = max(lines, key=lambda line: (line in wanted, pilot.level_of(line)))
        if pilot.level_of(line) == TOP_LEVEL - 1:
            wanted.discard(line)
        return line

    for player.seed in count():
        assert player.seed < 5, wanted
        write_campaign(player, furthest_wave=21)
        open_title(player, *PAIR, *EASY, ship=ship)
        player.press("s")
        player.click("The Queen")
        world = player.world
        assert [each.ship.name for each in world.players] == [ship] * 2
        player.fly_through(lambda world: world.at_the_ending, pick)
        sign_and_fly_on(player, world, "ann")
        if not wanted:
            break


def test_a_game_over_leads_to_a_new_ranked_run_unless_continue_is_chosen(player):
    open_title(player, *HARD)
    player.press("return")
    player.fly_through(lambda world: world.wave_number == 3 and world.fighting)
    upgrades = player.world.checkpoint.pilots[0].upgrades
    player.lose()
    assert "Your score starts again at 0" in player.sees()
    player.press(*"kim", "return")
    player.click("Continue")
    assert player.world.checkpoint[2:5] == (3, ((0, 3, upgrades, "arrow", 0, 1, (0,) * 6),), True)
    player.fly(until=lambda world: world.points)
    player.lose()
    assert "PRACTICE, HARD" in player.sees()
    player.press("return", "return")
    assert (player.world.wave_number, player.scene.mode) == (1, "campaign")

    player.reopen()
    player.press("1", "r")
    assert "Wave 1, hard, 1 ship, 0 points Arrow Delete Wave 3, hard" in player.sees()
    assert player.sees().count("Lost. Arrow") == 2, "one row, and a dialog is laid out twice"


def test_a_lost_run_is_listed_below_a_live_one_that_is_older(player):
    live = ["easy", 1, 2, [[900, 4, [], "wasp", 0, 1, [0] * 6]], False, 0, "", ""]
    doomed = ["hard", 1, 4, [[0, 1, ["rapid"], "arrow", 0, 1, [0] * 6]], False, 0, "", ""]
    write_campaign(player, 6, {"a1": live, "b2": doomed})
    player.press("1", "return")
    player.lose()
    player.reopen()
    player.press("1", "r")
    assert "900 points Wasp Delete Wave 4, hard, 1 ship, 0 points Lost. Arrow" in player.sees()


def test_runs_that_are_lost_without_an_upgrade_leave_no_row(player):
    open_title(player, *HARD)
    player.press("return")
    player.fly(until=lambda world: world.wave_number == 2)
    player.lose()
    player.click("Continue")
    player.lose()
    player.click("Play again")
    player.lose()
    player.reopen()
    player.press("1")
    assert "Saved runs" not in player.sees()


@pytest.mark.parametrize("ships", [pytest.param(1, marks=pytest.mark.slow), 2])
def test_classic_is_played_past_its_flagship_and_lost(player, ships):
    open_title(player, *PAIR[: ships - 1], *EASY)
    player.press("c")
    player.fly(until=lambda world: world.wave_number == 6)
    assert player.world.wave_number == 6
    player.lose()
    points = player.world.points
    player.press(*"max", "return", "return")
    assert (player.where, player.world.wave_number) == ("PlayScene", 1)
    player.reopen()
    player.press("r")
    assert f"Classic Easy {ships} {points:,} 6 MAX" in player.sees()


def test_practice_opens_the_next_sector_and_earns_its_ship(player):
    open_title(player, *EASY)
    player.press("s")
    assert "Beat The Gatekeeper to open the next sector" in player.sees()
    player.click("The Gatekeeper")
    player.fly_through(lambda world: world.boss and world.cleared)
    player.press("p")
    player.click("Leave the game")
    player.press("right")
    assert "Quick and slim" in player.sees()
    player.press("s")
    assert "2 The rock belt" in player.sees()
    player.press("escape", "r")
    assert "Arrow, unranked" in player.sees()


def test_the_daily_run_is_left_resumed_lost_and_played_again(player):
    player.press("1", "d")
    today, first_wave = player.world.checkpoint.day, player.world.wave.name
    assert abs(date.fromisoformat(today) - date.today()).days <= 1
    player.fly(until=lambda world: world.cleared)
    points = player.world.points
    player.reopen()
    player.press("1", "r")
    assert f"Wave 2, daily, 1 ship, {points} points Arrow, the run of {today}" in player.sees()
    player.press("return")
    player.lose()
    assert f"DAILY {today}, NORMAL" in player.sees()
    player.press("return", "return")
    assert (player.world.checkpoint.day, player.world.wave.name) == (today, first_wave)
