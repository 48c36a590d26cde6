"""The rules that keep the campaign fair. tests/benchmarks measures their effect over many runs."""

from itertools import combinations

import pytest

from game.invaders.model.attacks import AimedBurst, BurstMark
from game.invaders.model.boss import Boss
from game.invaders.model.campaign import Campaign
from game.invaders.model.checkpoint import Checkpoint, Pilot
from game.invaders.model.courses import FlyIn
from game.invaders.model.data import WIDTH, Controls
from game.invaders.model.events import WaveBegan
from game.invaders.model.flight import PATHS
from game.invaders.model.ships import SHIPS
from game.invaders.model.tally import Count, make_sector_tally
from game.invaders.model.world import Team
from tests.game.invaders.arena import DESIGN, NORMAL, campaign, one, run, run_safely
from tests.game.invaders.bots import health_left_by_a_still_ship, one_wave

each_giant = pytest.mark.parametrize("wave", [5, 10, 15, 20, 25])


@each_giant
@pytest.mark.parametrize("ship", SHIPS)
def test_a_ship_that_never_moves_beats_no_giant_even_on_easy_with_seven_lives(wave, ship):
    assert health_left_by_a_still_ship(wave, ship, 7, "easy", seed=1) > 0


@each_giant
@pytest.mark.parametrize(("move", "lives"), [(0, 2), (1, 3)])
def test_a_giants_first_attack_forces_a_move(wave, move, lives):
    world = campaign(wave)
    one(world).ship.x = 102  # below a bunker
    while not world.boss.next_move:
        run(world, 1)
    assert isinstance(world.boss.next_move[0], AimedBurst)
    run(world, 30, Controls(fire=True))
    run(world, 15, Controls(move, fire=True))
    run(world, 45, Controls(fire=True))
    assert one(world).lives == lives


def test_a_giant_aims_at_a_ship_that_has_stood_still_for_a_second_and_a_half(monkeypatch):
    monkeypatch.setattr(Boss, "fight", lambda boss, world: None)  # no other attack is in the way
    world = campaign(5)
    run_safely(world, 400, weaving=True)
    world.boss.next_move, world.boss._still_for = None, 0
    for mark in world.find_all(BurstMark):
        mark.alive = False
    run_safely(world, 89)
    assert not world.boss.next_move
    run_safely(world, 1)
    assert isinstance(world.boss.next_move[0], AimedBurst)


def test_a_giant_shields_itself_only_until_the_ship_moves():
    world = campaign(20)
    run_safely(world, 400)
    assert all(part.barriers for part in (world.boss, *world.boss.parts))
    run_safely(world, 1, weaving=True)
    assert not any(part.barriers for part in (world.boss, *world.boss.parts))


@pytest.mark.parametrize("difficulty", DESIGN.difficulties)
@pytest.mark.parametrize("wave", [1, 6, 11, 16, 21, 22, 25])
def test_nothing_is_fired_under_a_banner(wave, difficulty):
    world = one_wave(wave, Pilot(0, 3), seed=wave, difficulty=difficulty)
    (began,) = [event for event in run(world, 1) if isinstance(event, WaveBegan)]
    assert began.banner_steps == (80 if wave == 22 else 150)
    for _ in range(began.banner_steps + 5):
        run(world, 1)
        assert not any(actor.team is Team.ENEMY_SHOT for actor in world.actors)


@pytest.mark.parametrize("path", PATHS)
def test_each_row_of_a_late_fleet_flies_in_as_a_spaced_file_to_its_places(path):
    wave = DESIGN.sectors[-1].pool[0]._replace(path=path)
    design = DESIGN._replace(sectors=[DESIGN.sectors[0]._replace(pool=[wave] * 4)])
    world = Campaign(design, Checkpoint.first(NORMAL, 1, 1))
    flying = overlapping = 0
    while world.fleet.is_entering:
        run_safely(world, 1)
        fliers = [each for each in world.fleet.invaders if isinstance(each.away_course, FlyIn)]
        fliers = [each for each in fliers if 0 < each.x < WIDTH and each.y > 0]
        pairs = [
            (a, b) for a, b in combinations(fliers, 2) if abs(a.x - b.x) < 9 and abs(a.y - b.y) < 6
        ]
        flying, overlapping = (
            flying + len(fliers),
            overlapping + len({each for pair in pairs for each in pair}),
        )
        assert all(
            abs(each.x - each.last_x) + abs(each.y - each.last_y) < 7
            for each in world.fleet.invaders
        )
    assert overlapping / flying < 0.15
    assert all(
        abs(each.x - each.home_x) + abs(each.y - each.home_y) < 0.01
        for each in world.fleet.invaders
    )


@pytest.mark.parametrize(
    ("difficulty", "wave", "is_helped"),
    [("normal", 4, True), ("normal", 6, False), ("hard", 4, False)],
)
def test_before_the_first_giant_a_loss_calms_the_fleet_and_a_last_ship_is_helped(
    difficulty, wave, is_helped
):
    world = one_wave(wave, Pilot(0, 2), seed=1, difficulty=difficulty)
    before = world.wave
    one(world).ship.die(world)
    assert (world.fleet.wave.rest > before.rest) == is_helped
    assert (Campaign(DESIGN, world.checkpoint).wave.rest > before.rest) == is_helped
    run(world, 90)
    assert bool(one(world).ship.bubble_left) == is_helped
    while not world.cleared:
        for invader in world.fleet.invaders:
            invader.alive = False
        run(world, 1)
    assert one(world).lives == (2 if is_helped else 1)


@pytest.mark.parametrize(("wave", "tempo"), [(5, 1.41), (15, 1.81), (25, 2.21)])
def test_hard_pulls_further_ahead_of_normal_with_each_wave(wave, tempo):
    normal, hard = (one_wave(wave, Pilot(0, 3), 1, name).wave for name in ("normal", "hard"))
    assert hard.boss_health / normal.boss_health == pytest.approx(tempo, abs=0.02)


@pytest.mark.parametrize(("difficulty", "lives"), [("normal", [3, 4, 5, 7]), ("hard", [3] * 4)])
def test_extra_lives_come_as_the_score_doubles_but_not_on_hard(difficulty, lives):
    world, seen = one_wave(1, Pilot(0, 3), 1, difficulty), []
    for points in (9_999, 1, 10_000, 10**6):
        one(world).add_points(points, world)
        seen.append(one(world).lives)
    assert seen == lives


@pytest.mark.parametrize(
    ("accuracy", "chain", "losses", "grade", "goal"),
    [
        (55, 90, 0, "S", "The top grade"),
        (54, 95, 0, "A", "Grade S needs; 55% accuracy"),
        (60, 89, 1, "A", "Grade S needs; 90% chain kept; No ship lost"),
        (39, 84, 2, "B", "Grade A needs; 40% accuracy; 85% chain kept; At most 1 ship lost"),
        (90, 99, 3, "C", "Grade B needs; At most 2 ships lost"),
    ],
)
def test_a_sectors_tally_says_what_the_next_grade_needs(accuracy, chain, losses, grade, goal):
    tally, _ = make_sector_tally([Count(9, accuracy, 100 - accuracy, losses, 100, chain)])
    assert (tally.grades, "; ".join(*tally.goals)) == ((grade,), goal)
