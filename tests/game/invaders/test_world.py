from random import Random

import pytest

from game.engine.model.entity import Look
from game.invaders.model import events
from game.invaders.model.bot import FAIR, Bot
from game.invaders.model.bullets import Bullet, Volley
from game.invaders.model.campaign import Campaign
from game.invaders.model.checkpoint import Checkpoint, Pilot
from game.invaders.model.classic import Classic
from game.invaders.model.data import SHIP_MARGIN, SHIP_Y, WIDTH, Controls
from game.invaders.model.enemy import Saucer, Shard
from game.invaders.model.power_up import PowerUp
from game.invaders.model.shots import Bolt, Dart, Weaver
from game.invaders.model.warnings import WARNING_STEPS, Beam
from game.invaders.model.weapons import BombGun, Bubble, LaserGun, SpreadGun
from game.invaders.model.world import Team
from tests.game.invaders.arena import (
    DESIGN,
    FIRE,
    IDLE,
    NORMAL,
    arena,
    left,
    one,
    run,
    shoot,
    those,
)


def test_the_same_seed_and_controls_give_the_same_run():
    def played(seed):
        world, rng = Classic(DESIGN, NORMAL, seed, first_wave=9), Random(0)
        happened = [world.step(Controls(rng.randint(-1, 1), True)) for _ in range(1500)]
        return happened, [(actor.x, actor.y) for actor in world.actors]

    assert played(5) == played(5) != played(6)


def scramble_looks(world, rng):
    for actor in world.actors:
        shape, colour, name, pose, ring = (rng.choice(("", "cyan", "red")) for _ in range(5))
        frame, opacity, flash = rng.randrange(9), rng.random(), rng.random() < 0.5
        actor.look = Look(shape, colour, name, pose, frame, opacity, flash, ring)


def record_play(make_world, *, scrambled):
    """Return all that the rules decide in each step, and how often they check an invader."""
    checks = []
    world = make_world(DESIGN._replace(check=checks.append))
    bot, rng, story = Bot(FAIR, 3), Random(1), []
    for _ in range(1200):
        if scrambled:
            scramble_looks(world, rng)
        happened = world.step(bot.controls(world))
        actors = [(type(a), a.x, a.y, getattr(a, "hit_points", 0)) for a in world.actors]
        story.append((actors, list(map(type, happened)), world.points, len(checks)))
    return story


@pytest.mark.parametrize("wave", [4, 6, 10])
def test_new_art_changes_no_play_in_classic(wave):
    def make_world(design):
        return Classic(design, NORMAL, 3, wave)

    assert record_play(make_world, scrambled=True) == record_play(make_world, scrambled=False)


@pytest.mark.parametrize(
    ("wave", "ship", "lines"),
    [
        (3, "arrow", ("drones", "rapid")),
        (8, "wasp", ("lance", "wings", "shrapnel")),
        (15, "anvil", ("drones", "seeker", "engine")),
        (18, "arrow", ("drones", "lance", "shrapnel", "engine")),
        (25, "wasp", ("drones", "wings", "rapid", "seeker")),
    ],
)
def test_new_art_changes_no_play_in_the_campaign(wave, ship, lines):
    def make_world(design):
        return Campaign(design, Checkpoint("normal", 3, wave, (Pilot(0, 5, lines * 3, ship),)))

    story = record_play(make_world, scrambled=False)
    _, _, points, _ = story[-1]
    assert points
    assert record_play(make_world, scrambled=True) == story


def test_the_fleet_ripples_drops_at_the_edge_and_quickens():
    world = arena("ggggg", pace=1)
    before = [invader.x for invader in world.fleet.invaders]
    run(world, 2)
    assert [invader.x - x for invader, x in zip(world.fleet.invaders, before, strict=True)] == [
        2,
        2,
        0,
        0,
        0,
    ]
    full = run(world, 250)
    assert {invader.y for invader in world.fleet.invaders} == {68}
    assert world.fleet.direction == -1
    for invader in world.fleet.invaders[1:]:
        invader.alive = False
    last = world.fleet.invaders[0]
    x = last.x
    run(world, 20)
    assert x - last.x > 20
    assert any(isinstance(event, events.Beat) for event in full)


def test_the_heartbeat_quickens():
    def beats(*rows):
        return sum(isinstance(event, events.Beat) for event in run(arena(*rows, pace=1), 300))

    assert beats("gggg") > 4 * beats(*["g" * 10] * 5)


def test_a_fleet_that_lands_ends_the_game():
    world = arena("ggg", pace=3, top=200)
    assert events.Cue.GAME_OVER in run(world, 600)
    assert world.over
    assert world.landed


@pytest.mark.parametrize(("letter", "kind"), [("g", Bolt), ("w", Weaver), ("s", Dart)])
def test_each_row_has_its_own_shot_and_only_the_dart_is_aimed(letter, kind):
    world = arena(letter)
    world.players[0].ship.x = 60
    world.fleet.invaders[0].shoot()
    (shot,) = those(world, Bolt)
    sways = {round(shot.dx, 1) for _ in range(150) if world.step(IDLE) is not None}
    assert type(shot) is kind
    assert (len(sways) > 1) == (kind is Weaver)
    assert world.players[0].lives == (2 if kind is Dart else 3)


@pytest.mark.parametrize("speed", [1, 7, 33, 150, 900])
def test_no_shot_passes_through_anything(speed):
    world = arena("g", "g")
    world.actors.add(bullet := Bullet(130, 220, Volley(one(world))), Bolt(20, 20, speed))
    bullet.dy, world.players[0].ship.x = -speed, 20
    run(world, 230)
    assert left(world) == [(0, 0)]
    assert world.players[0].lives == 2

    world = arena("g", bunkers=True)
    world.players[0].ship.x = world.bunkers[0].x
    world.actors.add(Bolt(world.players[0].ship.x, 20, speed))
    run(world, 230)
    assert world.players[0].lives == 3


def test_shots_meet_head_on():
    world = arena("g")
    world.actors.add(Bolt(130, 100, 9))
    shoot(world)
    assert left(world) == [(0, 0)]
    assert world.players[0].lives == 3


def test_a_shield_erodes_from_both_sides_until_a_shot_gets_through():
    world = arena("g", bunkers=True)
    shield = world.bunkers[0]
    whole, x = shield.rows.copy(), shield.x - 9
    shoot(world, x)
    assert shield.rows[:4] == whole[:4]
    assert shield.rows[-1] < whole[-1]
    world.actors.add(Bolt(shield.x + 3, 150, 2))
    run(world, 40)
    assert shield.rows[0] < whole[0]
    assert [any(isinstance(e, events.Hit) for e in shoot(world)) for _ in range(5)][-1] is False


def test_a_new_ship_is_safe_for_a_moment():
    world = arena("g")
    world.players[0].ship.die(world)
    run(world, 85)
    for wait, lives in ((150, 2), (10, 1)):
        world.actors.add(Bolt(world.players[0].ship.x, SHIP_Y - 10, 2))
        run(world, wait)
        assert world.players[0].lives == lives


def test_the_saucer_comes_and_pays():
    world = arena("g.......g", "gggg.gggg")
    while not those(world, Saucer):
        world.step(IDLE)
    (saucer,) = those(world, Saucer)
    while abs(saucer.x + saucer.dx * 42 - 130) > 1:
        world.step(IDLE)
    shoot(world)
    assert world.players[0].score.points == saucer.points >= 50


def test_armour_takes_three_hits_and_shows_them():
    world = arena("A")
    (invader,) = world.fleet.invaders
    world.players[0].ship.gain(LaserGun())
    looks = [(shoot(world), invader.look.name, invader.alive)[1:] for _ in range(3)]
    assert looks == [("armoured_2", True), ("armoured_1", True), ("armoured_1", False)]


def test_a_splitter_falls_as_two_shards_that_hold_up_the_wave():
    world = arena("X")
    shoot(world)
    assert sorted(shard.dx > 0 for shard in those(world, Shard)) == [False, True]
    assert world.fighting
    assert events.Cue.CLEARED in run(world, 250)


def test_a_guardian_protects_its_neighbours_until_it_dies():
    world = arena("gGg")
    assert any(isinstance(event, events.Deflected) for event in shoot(world, 112))
    assert len(left(world)) == 3
    assert world.fleet.invaders[0].look.ring == "green"
    shoot(world, 130)
    shoot(world, 112)
    assert left(world) == [(0, 2)]


def test_a_guardian_protects_beside_and_above_but_never_below():
    world = arena("ggggg", "ggGgg", "ggggg")
    for invader in world.fleet.invaders:
        if invader.sprite != "guardian":
            invader.take_hit(world.players[0].ship, world)
    assert sorted(left(world)) == [(0, 1), (0, 3), (1, 1), (1, 2), (1, 3)]


def test_a_death_ends_the_streak_and_clears_the_air():
    world = arena("g")
    world.players[0].score.streak = 99
    assert world.players[0].score.multiplier == 5
    world.actors.add(Bolt(20, 20, 1))
    world.players[0].ship.die(world)
    assert world.players[0].score.multiplier == 1
    assert those(world, Bolt) == []


@pytest.mark.parametrize(("power", "damage"), [(None, 1), (LaserGun, 2)])
def test_what_a_shot_costs_its_target(power, damage):
    world = arena("g")
    (invader,) = world.fleet.invaders
    invader.hit_points = 9
    if power:
        world.players[0].ship.gain(power())
    shoot(world)
    assert invader.hit_points == 9 - damage


@pytest.mark.parametrize(("move", "edge"), [(-1, SHIP_MARGIN), (1, WIDTH - SHIP_MARGIN)])
def test_the_ship_stops_at_both_edges(move, edge):
    world = arena("g")
    run(world, 200, Controls(move))
    assert world.players[0].ship.x == edge


def test_a_diver_is_worth_double_in_its_dive():
    world = arena("D")
    (diver,) = world.fleet.invaders
    while events.Cue.DIVE not in world.step(IDLE):
        pass
    diver.take_hit(world.players[0].ship, world)
    assert world.players[0].score.points == 2 * diver.points


@pytest.mark.parametrize("dodge", [False, True])
def test_a_diver_rams_a_still_ship_or_goes_home(dodge):
    world = arena("D")
    (diver,) = world.fleet.invaders
    world.players[0].ship.x = 90
    while events.Cue.DIVE not in world.step(IDLE):
        pass
    while diver.alive and diver.strikes:
        world.step(Controls(1 if dodge and diver.y > 185 else 0))
    run(world, 60)
    assert (world.players[0].lives, diver.alive) == ((3, True) if dodge else (2, False))
    assert not dodge or (diver.x, diver.y) == (130, 60)


@pytest.mark.parametrize(
    ("power", "kills"), [(None, 1), (SpreadGun, 3), (LaserGun, 3), (BombGun, 4)]
)
def test_weapons(power, kills):
    world = arena("ggggg", "ggggg", "ggggg")
    if power:
        world.actors.add(PowerUp(130, SHIP_Y - 12, power()))
        run(world, 5)
    shoot(world)
    assert 15 - len(left(world)) == kills
    assert world.players[0].score.hits == 1
    assert world.players[0].score.misses == 0
    if power is LaserGun:
        assert all(col != 2 for _, col in left(world))
    run(world, 300)
    assert not power or not isinstance(world.players[0].ship.weapon, power)


def test_the_shield_power_stops_shots():
    world = arena("g")
    world.players[0].ship.gain(Bubble())
    world.actors.add(Bolt(130, 200, 2))
    run(world, 60)
    assert world.players[0].lives == 3


def test_colour_runs_drop_powers_and_hits_build_the_multiplier():
    world = arena("g" * 9)
    drops = []
    for invader in world.fleet.invaders[:8]:
        shoot(world, invader.x)
        for gift in those(world, PowerUp):
            drops.append(type(gift.gift))
            gift.alive = False
    assert drops == [LaserGun, Bubble]
    assert world.players[0].score.multiplier == 2
    assert world.players[0].score.points == 4 * 10 + 4 * 20
    shoot(world, 20)
    assert world.players[0].score.multiplier == 1
    assert world.players[0].score.accuracy == 8 / 9


def test_another_colour_breaks_the_run_and_points_earn_a_life():
    world = arena("g", "g")
    world.players[0].score.points = 4985
    shoot(world)
    shoot(world)
    assert world.players[0].score.kills_in_a_row == 1
    assert world.players[0].score.kill_colour == "cyan"
    assert world.players[0].lives == 4


def test_a_boss_warns_before_each_attack_and_has_three_phases():
    world = Classic(DESIGN, NORMAL, 1, first_wave=5)
    boss, named, phases, warned_at = world.boss, set(), [], None
    while boss.alive:
        world.players[0].ship.make_safe(9)
        harmful = {actor for actor in world.actors if actor.strikes}
        happened = world.step(IDLE)
        if world.boss.next_move and world.boss.next_move[0].sound in happened:
            warned_at = world.steps
            named.add(type(boss.next_move[0]).__name__)
        if any(actor.strikes and actor not in harmful for actor in world.actors):
            assert world.steps - warned_at == WARNING_STEPS
        if world.steps % 60 == 0:
            boss.take_hit(world.players[0].ship, world)
            phases.append(boss.phase)
    assert named == {"Fan", "Salvo", "Spawn", "Burn"}
    assert sorted(phases) == phases
    assert set(phases) == {0, 1, 2}


def test_a_beam_harms_only_after_its_warning():
    world = arena("g")
    world.actors.add(beam := Beam(source := world.fleet.invaders[0]))
    assert beam.y - beam.height / 2 == pytest.approx(source.y, abs=4), "it starts at its source"
    run(world, WARNING_STEPS - 1)
    assert world.players[0].lives == 3
    run(world, 2)
    assert world.players[0].lives == 2


def test_every_fifth_wave_is_a_boss_and_the_endless_ones_get_harder():
    waves = {number: DESIGN.wave(number, NORMAL) for number in range(1, 41)}
    assert [number for number, wave in waves.items() if wave.boss] == list(range(5, 41, 5))
    assert len({waves[number].name for number in range(1, 11)}) == 10
    assert all(waves[n + 5].reload < waves[n].reload for n in range(6, 36))
    easy, _, hard = (DESIGN.wave(1, difficulty) for difficulty in DESIGN.difficulties.values())
    assert easy.pace < waves[1].pace < hard.pace


@pytest.mark.parametrize("number", [5, 6, 10])
def test_no_wave_stalls_even_if_the_ship_never_fires_and_never_dies(number):
    world = Classic(DESIGN, DESIGN.difficulties["hard"], 1, number)
    while not world.over and world.steps < 20_000:
        world.players[0].ship.make_safe(9)
        world.step(IDLE)
    assert world.landed


def test_a_bot_does_better_than_standing_still_and_leaves_nothing_behind():
    still, moving, bot = Classic(DESIGN, NORMAL, 1), Classic(DESIGN, NORMAL, 1), Bot(FAIR, 1)
    while not still.over:
        still.step(FIRE)
    while not moving.over and moving.wave_number < 3:
        moving.step(bot.controls(moving))
    assert still.wave_number == 1
    assert moving.wave_number == 3
    assert sum(actor.team is Team.COVER for actor in moving.actors) == 4
    assert len(moving.actors) < 60


def test_a_bomb_hits_its_target_once():
    world = arena("A")
    world.players[0].ship.gain(BombGun())
    shoot(world)
    assert world.fleet.invaders[0].hit_points == 2


def test_a_deflected_shot_is_a_miss():
    world = arena("gGg")
    for _ in range(6):
        shoot(world, 112)
    assert world.players[0].score.multiplier == 1
    assert world.players[0].score.accuracy == 0


def test_a_wave_may_have_any_number_of_rows():
    assert len(left(arena(*"g" * 7))) == 7


def test_a_shot_begins_at_the_ships_nose():
    world = arena("g")
    world.step(FIRE)
    (bullet,) = those(world, Bullet)
    assert bullet.y + bullet.height / 2 <= one(world).ship.y
