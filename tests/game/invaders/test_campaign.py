"""The campaign's invaders, scenery, giants and upgrades, and two players."""

from collections import Counter

import pytest

from game.invaders.model import events, upgrades
from game.invaders.model.bot import EXPERT, Bot
from game.invaders.model.bullets import Bullet
from game.invaders.model.campaign import Campaign
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.data import Controls
from game.invaders.model.enemy import targets
from game.invaders.model.kinds import Welder
from game.invaders.model.player import LifePod
from game.invaders.model.power_up import PowerUp
from game.invaders.model.scenery import Belt, Cloud, Prism, Rock, Well
from game.invaders.model.shots import Bolt, Dart, Shell
from game.invaders.model.warnings import Beam, WarningMark
from game.invaders.model.weapons import LaserGun, SpreadGun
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
    world = with_scenery(Belt(), "g")
    places = [(run(world, 200), one(world).ship.x)[1] for _ in range(4)]
    assert 130 < places[1] > places[3]


def test_lightning_is_led_over_the_fleet():
    world = with_scenery(Cloud(), "g.g", "g.g")
    one(world).ship.x = 112
    run_safely(world, 340)
    assert left(world) == [(1, 2), (0, 2)]
    assert world.points == 0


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
        if events.Cue.WARNING in run_safely(world, 1):
            warned.append(giant.coming[0].name)
        for shot in set(those(world, Bolt)) - before:
            body = [giant, *giant.parts]
            assert warned
            assert shot.y >= Shell.BURST_Y or any(
                abs(shot.x - part.x) < part.width and abs(shot.y - part.y) < part.height
                for part in body
            )
        if world.steps > 900 and world.steps % 4 == 0 and (enemies := targets(world)):
            min(enemies, key=lambda each: each is giant).take_hit(one(world).ship, world)
    assert len(set(warned)) >= 3
    assert not (any(part.alive for part in giant.parts))
    death = run_safely(world, 200)
    assert sum(isinstance(event, events.Blast) for event in death) > 20
    assert any(isinstance(event, events.Finale) for event in death)


@pytest.mark.parametrize(("dodge", "lives"), [(0, 2), (1, 3)])
def test_the_gatekeepers_claw_lands_on_its_mark(dodge, lives):
    world = campaign(5)
    while not those(world, WarningMark):
        run_safely(world, 1)
    world.remove_enemy_shots()
    run(world, 80, Controls(dodge))
    assert one(world).lives == lives


@pytest.mark.parametrize(
    ("wave", "to_shoot"), [(10, 7), (15, 2), (25, 2)], ids=["wyrm", "foundry", "queen"]
)
def test_a_guarded_giant_is_opened_by_shooting_its_parts_off(wave, to_shoot):
    world = campaign(wave)
    run_safely(world, 175)
    for part in world.boss.parts[:to_shoot]:
        assert world.boss not in targets(world)
        part.take_hit(one(world).ship, world, 999)
        run_safely(world, 1)
    assert world.boss in targets(world)


def test_the_tempest_follows_the_ship_and_strikes_from_a_coil():
    world = campaign(20)
    one(world).ship.x = 30
    while not (beams := those(world, Beam)):
        run_safely(world, 1)
    assert world.boss.x < 115
    assert beams[0].source in world.boss.parts


def fired(world, steps=1):
    run(world, steps, FIRE)
    return those(world, Bullet)


def kills(world, shots=1, x=None):
    before = len(left(world))
    for _ in range(shots):
        shoot(world, x)
    return before - len(left(world))


def health_taken(world):
    for invader in world.fleet.invaders:
        invader.hit_points = 9
    shoot(world)
    return sum(9 - invader.hit_points for invader in world.fleet.invaders)


def gift_caught(world):
    world.actors.add(PowerUp(60, 120, LaserGun()))
    run(world, 120)
    return one(world).ship.power_left


def lives_after_a_hit(world):
    world.actors.add(Bolt(130, 200, 2))
    run(world, 30)
    return one(world).lives


def ships_after_a_graze(world):
    world.actors.add(Bolt(one(world).ship.x + 5, 150, 2))
    run(world, 60)
    return len(world.ships)


def shield_after_wear(world):
    world.shields[0].rows[-1], world.shields[0].alive = 0, True
    run(world, 60)
    return world.shields[0].rows[-1]


def lives_at_a_giant(world):
    held = one(world).upgrades
    world = campaign(4)
    one(world).upgrades = held
    world._after_wave()
    while world.offer:
        world.offer = None
        world._begin_wave()
    return one(world).lives


GAINS = {
    upgrades.TwinGun: lambda world: len(fired(world)),
    upgrades.RapidFire: lambda world: len(fired(world, 20)),
    upgrades.Pierce: kills,
    upgrades.HeavyRounds: health_taken,
    upgrades.Railgun: lambda world: -fired(world)[0].dy,
    upgrades.SideGuns: lambda world: kills(world) + len(fired(world)),
    upgrades.Seeker: lambda world: kills(world, x=139),
    upgrades.Shrapnel: lambda world: kills(world, 3),
    upgrades.Wingman: lambda world: len(run(world, 120)) + world.points,
    upgrades.Thrusters: lambda world: (run(world, 10, Controls(1)), one(world).ship.x)[1],
    upgrades.Magnet: gift_caught,
    upgrades.Plating: lives_after_a_hit,
    upgrades.Mason: shield_after_wear,
    upgrades.Jammer: ships_after_a_graze,
    upgrades.Shipyard: lives_at_a_giant,
}


@pytest.mark.parametrize("upgrade", upgrades.UPGRADES)
def test_each_upgrade_gives_what_it_says(upgrade):
    plain, better = (arena("ggggg", "ggggg", "ggggg") for _ in range(2))
    one(better).take(upgrade())
    assert GAINS[upgrade](better) > GAINS[upgrade](plain)


def test_upgrades_combine():
    world = arena("g")
    for upgrade in (upgrades.Pierce, upgrades.TwinGun, upgrades.HeavyRounds):
        one(world).take(upgrade())
    one(world).ship.gain(SpreadGun())
    assert [(shot.pierces, shot.damage) for shot in fired(world)] == [(1, 2)] * 6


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


def test_a_bot_plays_to_the_ending_through_everything():
    world, bot = (
        Campaign(DESIGN, Checkpoint.first(DESIGN.difficulties["easy"], 1, 1)),
        Bot(EXPERT, 1),
    )
    seen = Counter()
    while not world.at_the_ending:
        if world.offer:
            assert world.checkpoint.wave == world.wave_number
            world.choose(world.offer[1][0])
        one(world).lives = 3
        if world.steps % 12 == 0 and (enemies := targets(world)):  # a helping hand, to save time
            enemies[0].take_hit(one(world).ship, world, 5)
        seen.update(type(event).__name__ for event in world.step(bot.controls(world)))
    assert seen["Tally"] == 30
    assert seen["Finale"] == 5
    assert len(one(world).upgrades) == 9
    world.fly_on()
    world.choose(world.offer[1][0])
    last_lap = Campaign(DESIGN, world.checkpoint._replace(wave=21))
    assert world.sector.key == "orbit"
    assert world.wave.reload < last_lap.wave.reload


@pytest.mark.parametrize("wave", [1, 10, 11])
def test_no_wave_stalls_even_for_a_ship_that_is_never_hit_and_never_fires(wave):
    world = campaign(wave)
    one(world).lives = 1
    while not world.over:
        assert world.steps < 20_000
        run_safely(world, 50)


def test_a_shot_that_has_pierced_does_not_hold_up_the_gun():
    world = arena("g", top=200)
    one(world).take(upgrades.Pierce())
    run(world, 1, Controls(fire=True))
    (volley,) = one(world).ship.volleys
    run(world, 10)
    assert volley.shots[0].alive
    assert volley.spent


def test_a_laser_holds_up_the_gun_although_it_has_pierced():
    world = arena("g", top=200)
    one(world).ship.gain(LaserGun())
    run(world, 1, Controls(fire=True))
    (volley,) = one(world).ship.volleys
    run(world, 10)
    assert volley.hit
    assert not volley.spent


@pytest.mark.parametrize("difficulty", DESIGN.difficulties.values(), ids=DESIGN.difficulties)
def test_a_pair_meets_a_faster_enemy(difficulty):
    alone, pair = (Campaign(DESIGN, Checkpoint.first(difficulty, 1, ships)) for ships in (1, 2))
    assert pair.wave.pace > alone.wave.pace
    assert pair.wave.pace == alone.wave.quickened(difficulty.pair_tempo).pace


def test_each_retry_slows_a_wave_until_it_is_won():
    start = Checkpoint.first(NORMAL, seed=1, players=1)
    again = start.continued(NORMAL)
    tries = [Campaign(DESIGN, each) for each in (start, again, again.continued(NORMAL))]
    first, second, third = (world.wave.pace for world in tries)
    assert first > second > third
    for world in tries:
        world._after_wave()
    assert len({world.wave.pace for world in tries}) == 1


def test_a_magnet_draws_in_a_power_up_without_a_kill():
    world = arena("g")
    one(world).take(upgrades.Magnet())
    run(world, upgrades.Magnet.GIFT_STEPS + 200)
    assert one(world).ship.power_left > 0
