"""The chain, the three ships, their specials and their weapon lines."""

import pytest

from game.invaders.content import load_sprites
from game.invaders.model import upgrades
from game.invaders.model.bullets import Bullet, Volley
from game.invaders.model.chain import LINKS_PER_LEVEL, LINKS_PER_SPECIAL, STEPS_BEFORE_FADING
from game.invaders.model.data import Controls
from game.invaders.model.events import Cue
from game.invaders.model.ships import SHIPS
from game.invaders.model.shots import Bolt
from game.invaders.model.weapons import Bubble, LaserGun, SpreadGun
from tests.game.invaders.arena import (
    FIRE,
    battle,
    campaign,
    left,
    one,
    run,
    run_safely,
    shoot,
    those,
)

WALL = ("ggggggggg",) * 4
SPECIAL = Controls(special=True)


def test_a_chain_multiplies_until_it_fades_and_a_loss_ends_it():
    world = battle(*WALL)
    chain = one(world).score
    chain.links, chain.steps_until_fading = 3 * LINKS_PER_LEVEL, STEPS_BEFORE_FADING
    shoot(world)
    assert (chain.multiplier, world.points) == (4, 40)
    run(world, STEPS_BEFORE_FADING + 90)
    assert 1 < chain.multiplier < 4
    one(world).ship.die(world)
    assert chain.multiplier == 1


def test_daring_adds_more_links():
    world = battle("g.g")
    chain = one(world).score
    world.actors.add(Bolt(one(world).ship.x + 10, 220, 2))
    run(world, 15)
    assert (chain.links, one(world).lives) == (1, 3)
    diver = world.fleet.invaders[0]
    diver.dive()
    run(world, 50)
    diver.take_hit(one(world).ship, world)
    assert chain.links == 4


@pytest.mark.parametrize(("links", "earned"), [(0, 0), (LINKS_PER_LEVEL, 1)])
def test_specials_are_earned_only_by_a_chain(links, earned):
    world = battle(*WALL)
    chain = one(world).score
    chain.specials = 0
    for _ in range(LINKS_PER_SPECIAL + 1):
        chain.links = links
        chain.count_graze(world)
    assert int(chain.specials) == earned


@pytest.mark.parametrize("ship", SHIPS)
@pytest.mark.parametrize(("specials", "lives"), [(0, 2), (1, 3)])
def test_a_special_gets_a_ship_through_a_wall_of_shots(ship, specials, lives):
    world = battle("g", ship=ship)
    one(world).score.specials = specials
    world.actors.add(*(Bolt(x, 226, 2.5) for x in range(10, 250, 8)))
    run(world, 40, SPECIAL)
    assert (one(world).lives, int(one(world).score.specials)) == (lives, 0)


def test_the_three_ships_play_differently():
    strides, kills = {}, {}
    for ship in SHIPS:
        world = battle(*WALL, ship=ship)
        shoot(world)
        run(world, 10, Controls(1))
        strides[ship], kills[ship] = one(world).ship.x - 130, 36 - len(left(world))
    assert strides["wasp"] > strides["arrow"] > strides["anvil"]
    assert kills["anvil"] > kills["arrow"]


def test_a_gun_does_not_cancel_the_shield():
    ship = one(world := battle("g")).ship
    ship.gain(Bubble())
    ship.gain(LaserGun())
    world.actors.add(Bolt(ship.x, 220, 2))
    run(world, 20)
    assert ship.alive
    run(world, ship.power_steps)
    assert not ship.barriers


def damage(world):
    """Done to a tough fleet, by a ship that holds fire below one column after another."""
    for invader in world.fleet.invaders:
        invader.hit_points = 9
    for move in (0, 1, 0, -1, -1, 0):
        run(world, 11, Controls(move, True))  # to the next column
        run(world, 70, FIRE)
    return -sum(each.hit_points for each in world.fleet.invaders if each.alive)


def bursts(world):
    for x in (58, 94, 130, 166, 202) * 3:
        shoot(world, x)
    return -len(left(world))


def reach(world):
    return next(x for x in range(230, 200, -1) if shoot(world, x) and len(left(world)) < 36)


def charge(world):
    one(world).score.links = LINKS_PER_LEVEL
    run(world, 10, Controls(1))
    for _ in range(60):
        one(world).score.count_graze(world)
    return one(world).score.specials, one(world).ship.x


@pytest.mark.parametrize("line", upgrades.UPGRADES.values())
def test_a_line_makes_a_ship_better_and_each_level_shows_on_its_hull(line):
    measure = {upgrades.Seeker: reach, upgrades.Engine: charge, upgrades.Shrapnel: bursts}.get(
        line, damage
    )
    results, hulls = [], set()
    for level in (0, 1, 3):
        world = battle(*WALL)
        for _ in range(level):
            one(world).take(line)
            hulls.add(tuple(load_sprites()[name] for name in one(world).ship.look.name.split()))
        results.append(measure(world))
    assert results[0] <= results[1] < results[2]
    assert len(hulls) == 3


def test_lines_combine_with_each_other_and_with_a_power_up():
    world = battle("g")
    for line in (upgrades.Lance, upgrades.Wings, upgrades.Rapid) * 3:
        one(world).take(line)
    one(world).ship.gain(SpreadGun())
    run(world, 1, FIRE)
    assert [(shot.pierces, shot.damage) for shot in those(world, Bullet)] == [(1, 2)] * 5


def with_lines(*levels, rows=WALL):
    world = battle(*rows)
    for line in levels:
        one(world).take(line)
    return world


def test_a_second_kill_of_a_piercing_shot_counts_for_shrapnel():
    world = with_lines(*[upgrades.Lance] * 2, *[upgrades.Shrapnel] * 3)
    run(world, 1, FIRE)
    run(world, 60)
    assert one(world).kills > 2, "the second kill bursts"


def test_shrapnel_bursts_on_a_giant():
    world = campaign(15)
    for _ in range(3):
        one(world).take(upgrades.Shrapnel)
    run_safely(world, 180, weaving=True)
    cannon, volley = world.boss.parts[0], Volley(one(world))
    one(world).ship.volleys.append(volley)
    for _ in range(4):
        Bullet(cannon.x, cannon.y, volley).strike(cannon, world)
    run_safely(world, 3, weaving=True)
    assert cannon.full_health - cannon.hit_points == 4 + 2


@pytest.mark.parametrize(("level", "move", "lasers"), [(3, 1, 1), (3, 0, 0), (2, 1, 0)])
def test_flying_charges_the_top_engines_laser(level, move, lasers):
    world = with_lines(*[upgrades.Engine] * level)
    assert run(world, 30, Controls(move, fire=True)).count(Cue.LASER) == lasers


def test_the_top_lance_doubles_every_second_volley():
    world, damages = with_lines(*[upgrades.Lance] * 3), []
    for _ in range(4):
        one(world).ship.fire(world)
        damages += [shot.damage for shot in one(world).ship.volleys[-1].shots]
    assert damages == [2, 1, 2, 1]


def test_wings_are_even_beside_a_spread():
    world = with_lines(*[upgrades.Wings] * 3)
    one(world).ship.gain(SpreadGun())
    run(world, 1, FIRE)
    assert sum(shot.dx for shot in world.find_all(Bullet)) == pytest.approx(0, abs=1e-9)


def test_drones_leave_the_ships_own_count_of_volleys_alone():
    world = with_lines(upgrades.Wings, *[upgrades.Drones] * 3)
    run(world, 2 * upgrades.Drone.RELOAD_STEPS)
    run(world, 1, FIRE)
    assert len(one(world).ship.volleys[-1].shots) == 1
    assert one(world).upgrades[0]._volleys == 1


def test_one_large_award_gives_each_life_that_it_passes():
    world = battle("g")
    one(world).add_points(2 * one(world).next_life, world)
    assert one(world).lives == 5


def test_a_chain_does_not_fade_between_waves():
    world = battle("g")
    one(world).score.links = 30
    shoot(world)
    while world.fighting:
        world.step(Controls())
    left_over = one(world).score.steps_until_fading
    run(world, 20)
    assert one(world).score.steps_until_fading == left_over
