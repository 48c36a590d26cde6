"""The campaign's invaders, scenery, giants and upgrades, and two players."""

from statistics import mean

import pytest

from game.invaders.model import events, upgrades
from game.invaders.model.bullets import Bullet
from game.invaders.model.campaign import Campaign
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.data import Controls
from game.invaders.model.enemy import find_targets
from game.invaders.model.kinds import Welder
from game.invaders.model.player import LifePod
from game.invaders.model.scenery import Cloud, Conveyor, Prism, Rock, Well
from game.invaders.model.shots import Bolt, Dart, Shell
from game.invaders.model.warnings import Beam, WarningMark
from game.invaders.model.weapons import LaserGun
from tests.game.invaders.arena import (
    DESIGN,
    FIRE,
    IDLE,
    NORMAL,
    arena,
    campaign,
    left,
    one,
    run,
    run_safely,
    shoot,
    those,
)


def test_a_dodger_hops_once_and_is_then_hit():
    world = arena("d")
    shoot(world)
    assert left(world)
    shoot(world)
    assert not left(world)


def test_a_bombers_shell_bursts_into_three():
    world = arena("B")
    world.fleet.invaders[0].shoot()
    run(world, 105)
    assert sorted(round(bolt.dx, 1) for bolt in those(world, Bolt)) == [-0.5, 0, 0.5]


def test_a_welder_fills_two_gaps_and_no_more():
    world = arena("gWg", "ggg")
    for invader in world.fleet.invaders:
        invader.alive = isinstance(invader, Welder)
    run(world, 900)
    assert sorted(left(world)) == [(0, 0), (0, 1), (1, 1)]


def test_shots_pass_through_a_faded_phantom():
    world = arena("P")
    run(world, 190 - world.fleet.invaders[0].age)
    shoot(world)
    assert left(world)
    shoot(world)
    assert not left(world)


def test_a_mirror_throws_the_first_shot_back():
    world = arena("M")
    shoot(world)
    assert len(left(world)) == 1
    assert len(those(world, Dart)) == 1


def with_scenery(actor, *rows):
    world = arena(*rows)
    world.add_scenery(actor)
    return world


def test_the_prism_splits_a_shot():
    world = with_scenery(Prism(), "g")
    run(world, 1, FIRE)
    run(world, 20)
    assert len(those(world, Bullet)) == 3


def test_a_rock_is_cover_for_both_sides_and_crumbles():
    world = with_scenery(Rock(130, 150, 1, 0), "g")
    for _ in range(3):
        world.fleet.invaders[0].shoot()
        run(world, 130)
        shoot(world)
    assert left(world) == [(0, 0)]
    assert one(world).lives == 3
    assert [r.size for r in those(world, Rock)] == [0]


def test_the_belt_carries_the_ship_both_ways():
    world = with_scenery(Conveyor(), "g")
    places = [(run(world, 200), one(world).ship.x)[1] for _ in range(4)]
    assert 130 < places[1] > places[3]


def test_lightning_is_led_over_the_fleet():
    world = with_scenery(Cloud(), "g.g", "g.g")
    one(world).ship.x = 112
    run_safely(world, 340)
    assert left(world) == [(1, 2), (0, 2)]
    assert world.points == 20, "the kills are the player's"


def test_the_well_bends_shots_towards_it():
    world = with_scenery(Well(), "g")
    world.actors.add(bolt := Bolt(110, 100, 2))
    run(world, 45)
    assert bolt.x > 113


@pytest.mark.parametrize("wave", [5, 10, 15, 20, 25])
def test_a_giant_enters_warns_attacks_from_its_body_and_dies_slowly(wave):
    world = campaign(wave)
    giant, warned = world.boss, []
    assert giant.y < 0
    assert len(giant.parts) >= 2
    while giant.alive:
        before = set(world.actors)
        happened = run_safely(world, 1, weaving=True)
        if giant.next_move and giant.next_move[0].sound in happened:
            warned.append(type(giant.next_move[0]))
        for shot in set(those(world, Bolt)) - before:
            body = [giant, *giant.parts]
            assert warned
            assert shot.y >= Shell.BURST_Y or any(
                abs(shot.x - part.x) < part.width and abs(shot.y - part.y) < part.height
                for part in body
            )
        if world.steps > 900 and world.steps % 4 == 0 and (enemies := find_targets(world)):
            min(enemies, key=lambda each: each is giant).take_hit(one(world).ship, world)
    assert len(set(warned)) >= 2
    assert not (any(part.alive for part in giant.parts))
    death = run_safely(world, 200)
    assert sum(isinstance(event, events.Blast) for event in death) > 20
    assert any(isinstance(event, events.Finale) for event in death)
    assert not any(isinstance(event, events.Tally) for event in death + run_safely(world, 40))


@pytest.mark.parametrize(("dodge", "lives"), [(0, 2), (1, 3)])
def test_the_gatekeepers_claw_lands_on_its_mark(dodge, lives):
    world = campaign(5)
    while not any(type(mark) is WarningMark for mark in those(world, WarningMark)):
        run_safely(world, 1, weaving=True)
    world.remove_enemy_shots()
    run(world, 80, Controls(dodge))
    assert one(world).lives == lives


@pytest.mark.parametrize(
    ("wave", "to_shoot"), [(10, 7), (15, 2), (25, 2)], ids=["wyrm", "foundry", "queen"]
)
def test_a_guarded_giant_is_opened_by_shooting_its_parts_off(wave, to_shoot):
    world = campaign(wave)
    run_safely(world, 240, weaving=True)  # the opening attack is over
    for part in world.boss.parts[:to_shoot]:
        assert world.boss not in find_targets(world)
        part.take_hit(one(world).ship, world, 999)
        run_safely(world, 1)
    assert world.boss in find_targets(world)


def test_the_tempest_follows_the_ship_and_strikes_from_a_coil():
    world = campaign(20)
    one(world).ship.x = 30
    while not (beams := those(world, Beam)):
        run_safely(world, 1, weaving=True)
    assert world.boss.x < 115
    assert beams[0].source in world.boss.parts


def test_one_death_does_not_stop_a_pair_and_the_partner_can_bring_them_back():
    world = arena("ggggg", pace=1, players=2)
    first, second = world.players
    second.lives = 1
    second.ship.die(world)
    run(world, 100)
    assert world.fighting
    assert second.lives == 0
    assert len(those(world, LifePod)) == 1
    first.ship.x = second.ship.x
    run(world, 60)
    assert second.lives == 1
    assert len(world.ships) == 2
    second.ship.die(world)
    assert not those(world, LifePod), "once in a wave"


def test_each_player_scores_for_their_own_shots():
    world = arena("ggggg", players=2)
    world.players[1].ship.x = 130
    world.step(IDLE, FIRE)
    run(world, 60)
    assert [player.score.points for player in world.players] == [0, 10]


def test_endless_play_is_harder_than_the_last_sector():
    world = campaign(26)
    assert (world.sector.key, world.place_name) == ("orbit", "Endless, lap 1")
    assert world.wave.reload < campaign(21).wave.reload


@pytest.mark.parametrize("wave", [1, 10, 11])
def test_no_wave_stalls_even_for_a_ship_that_is_never_hit_and_never_fires(wave):
    world = campaign(wave)
    one(world).lives = 1
    while not world.over:
        assert world.steps < 20_000
        run_safely(world, 50)


def test_a_shot_that_has_pierced_does_not_hold_up_the_gun():
    world = arena("g", top=200)
    one(world).take(upgrades.Lance)
    one(world).take(upgrades.Lance)
    run(world, 1, Controls(fire=True))
    (volley,) = one(world).ship.volleys
    run(world, 8)
    assert volley.shots[0].alive
    assert volley.is_spent


def test_a_laser_holds_up_the_gun_although_it_has_pierced():
    world = arena("g", top=200)
    one(world).ship.gain(LaserGun())
    run(world, 1, Controls(fire=True))
    (volley,) = one(world).ship.volleys
    run(world, 10)
    assert volley.hit
    assert not volley.is_spent


@pytest.mark.parametrize("difficulty", DESIGN.difficulties.values(), ids=DESIGN.difficulties)
def test_a_pair_meets_a_faster_enemy(difficulty):
    alone, pair = (Campaign(DESIGN, Checkpoint.first(difficulty, 1, ships)) for ships in (1, 2))
    assert pair.wave.pace > alone.wave.pace
    assert pair.wave.pace == alone.wave.scale_tempo(difficulty.pair_tempo).pace


def test_each_retry_slows_a_wave_until_it_is_won():
    start = Checkpoint.first(NORMAL, seed=1, players=1)
    again = start.make_retry(NORMAL)
    tries = [Campaign(DESIGN, each) for each in (start, again, again.make_retry(NORMAL))]
    first, second, third = (world.wave.pace for world in tries)
    assert first > second > third
    for world in tries:
        world._continue_after_wave()
    assert len({world.wave.pace for world in tries}) == 1


def test_the_notches_of_a_giants_bar_are_its_phases():
    world = campaign(10)
    giant, phases = world.boss, []
    run_safely(world, 175)
    while giant.alive:
        find_targets(world)[-1].take_hit(one(world).ship, world)
        if events.Cue.BOSS_PHASE in run_safely(world, 1, weaving=True):
            phases.append(giant.health)
    assert phases == pytest.approx([2 / 3, 1 / 3], abs=0.02)


def test_a_sectors_tally_counts_all_its_waves_even_after_resuming():
    world = campaign(4)
    one(world).kills = 70
    one(world).ship.die(world)
    world._continue_after_wave()
    world = Campaign(DESIGN, world.checkpoint)
    while world.offer:
        world.choose(world.offer[1][0])
    run(world, 200)
    world.boss.die(world)
    (tally,) = [event for event in run(world, 400) if isinstance(event, events.Tally)]
    assert {("Shot down", "70"), ("Ships lost", "1")} <= set(tally.lines)


def test_leaving_and_resuming_refunds_no_life():
    world = campaign(2)
    one(world).ship.die(world)
    assert one(Campaign(DESIGN, world.checkpoint)).lives == NORMAL.lives - 1


def test_a_seed_draws_its_own_waves_and_a_continue_keeps_them():
    def names(seed):
        return {
            w.name
            for sector in range(5)
            for w in DESIGN.choose_sector_waves(5 * sector + 1, seed)[:4]
        }

    assert names(1) == names(1)
    assert mean(len(names(seed) & names(seed + 1)) for seed in range(30)) < 10
    start = Checkpoint.first(NORMAL, 1, 1, wave=2)
    assert Campaign(DESIGN, start.make_retry(NORMAL)).wave.name == Campaign(DESIGN, start).wave.name
