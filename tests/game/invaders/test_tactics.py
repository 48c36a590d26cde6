"""Waves are fights, and every attack is announced."""

import pytest

from game.invaders.model.events import Cue
from game.invaders.model.shots import Bolt
from game.invaders.model.tactics import TACTICS
from game.invaders.model.warnings import Beam, Flare
from tests.game.invaders.arena import DESIGN, battle, campaign, one, run, run_safely, those

ROWS = "ggggggg", "ggggggg"


def test_every_wave_is_well_formed_and_every_tactic_is_used():
    waves = [wave for sector in DESIGN.sectors for wave in sector.pool]
    assert {wave.tactic for wave in waves} == set(TACTICS)
    assert len({wave.name for wave in waves}) == len(waves)
    for rows in (rows for wave in waves for rows in (wave.rows, *wave.reserves)):
        assert len({len(row) for row in rows}) == 1, rows
        assert set("".join(rows)) <= {".", *DESIGN.kinds}


def test_invaders_fire_as_they_enter():
    world, shots = campaign(21), set()
    while world.fleet.is_entering:
        run_safely(world, 1)
        shots.update(those(world, Bolt))
    assert len(shots) >= 2


@pytest.mark.parametrize("name", sorted(TACTICS.keys() - {"", "stampede", "revenge"}))
def test_a_tactic_is_heard_and_seen_before_it_can_hurt(name):
    world = battle(*ROWS, tactic=name, squad=3)
    while TACTICS[name].sound not in run_safely(world, 1):
        assert world.steps < 500
    assert those(world, Flare) or any(each.away_course for each in world.fleet.invaders)
    began = world.steps
    while not any(actor.strikes for actor in world.actors):
        run_safely(world, 1)
        assert world.steps - began < 100
    assert world.steps - began >= 35


def test_a_cleared_column_is_a_lane_through_a_broadside():
    lives = []
    for rows in (ROWS, ("ggg.ggg", "ggg.ggg")):
        world = battle(*rows, tactic="broadside")
        run(world, 220)
        lives.append(one(world).lives)
    assert lives == [2, 3]


def test_a_leader_is_safe_until_its_escorts_are_dead():
    world = battle(".A.", "ggg", tactic="escort")
    run(world, 25)
    *escorts, leader = [each for each in world.fleet.invaders if each.away_course]
    for escort in escorts:
        assert leader.barriers
        escort.die(world)
        run(world, 1)
    assert not leader.barriers


def test_killing_a_lancer_puts_its_beam_out():
    world = battle(*ROWS, tactic="lancers")
    run(world, 25)
    those(world, Beam)[0].source.die(world)
    run(world, 100)
    assert one(world).lives == 3


def test_a_relay_never_hides_the_last_invaders():
    world = battle(*ROWS, tactic="relay")
    run(world, 25)
    for invader in [each for each in world.fleet.invaders if not each.barriers]:
        invader.die(world)
    run(world, 3)
    assert not all(each.barriers for each in world.fleet.invaders)


def test_a_kill_is_avenged_and_a_stampede_comes_down():
    world = battle(*ROWS, tactic="revenge", squad=2)
    run(world, 2)
    world.fleet.invaders[0].die(world)
    assert Cue.SHIVER in run(world, 2)
    assert sum(bool(each.away_course) for each in world.fleet.invaders) == 2
    world = battle(*ROWS, tactic="stampede")
    run(world, 60)
    assert world.fleet.invaders[-1].y == pytest.approx(73)
