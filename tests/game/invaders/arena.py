"""A small world for trying one thing at a time."""

from game.invaders.model.campaign import Campaign
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.classic import Classic
from game.invaders.model.data import Controls, Wave
from tests.game.invaders.bots import DESIGN, skip_offers

NORMAL = DESIGN.difficulties["normal"]
IDLE, FIRE = Controls(), Controls(fire=True)


def arena(*rows, pace=1e-6, bunkers=False, players=1, design=DESIGN, **more):
    """A world with this fleet, centred above the ship. It stands still and holds its fire."""
    wave = Wave("Test", rows, top=60, pace=pace, reload=1e9, shot_speed=1.5)._replace(**more)
    world = Classic(design._replace(waves=[wave] * 10), NORMAL, seed=1, players=players)
    while not world.fighting:
        run(world, 1)
    for shield in world.bunkers:
        shield.alive = bunkers
    return world


def campaign(wave, players=1, seed=1, ship="arrow"):
    """At this wave, with no upgrades."""
    return skip_offers(Campaign(DESIGN, Checkpoint.first(NORMAL, seed, players, wave, ship)))


def battle(*rows, ship="arrow", **more):
    """The campaign's rules, with this fleet in place and still. Only its tactic fires."""
    wave = Wave("Test", rows, 60, 1e-6, 1e9, 1.5, path="swoop", rest=1e9)._replace(**more)
    sector = DESIGN.sectors[0]._replace(pool=[wave] * 4)
    world = Campaign(DESIGN._replace(sectors=[sector]), Checkpoint.first(NORMAL, 1, 1, 1, ship))
    for actor in world._scenery:
        actor.alive = False
    while world.fleet.is_entering:
        run_safely(world, 1)
    world.remove_enemy_shots()
    one(world).ship.safe_left = 1
    run(world, 1)
    return world


def one(world):
    return world.players[0]


def run(world, steps, controls=IDLE):
    return [event for _ in range(steps) for event in world.step(*[controls] * len(world.players))]


def run_safely(world, steps, *, weaving=False):
    """A ship that is weaving stays in one place, and yet does not count as standing still."""
    happened = []
    for _ in range(steps):
        one(world).ship.make_safe(9)
        happened += run(world, 1, Controls((1, -1)[world.steps % 2]) if weaving else IDLE)
    return happened


def shoot(world, x=None):
    ship = one(world).ship
    ship.x = x or ship.x
    return run(world, 1, FIRE) + run(world, 70)


def those(world, kind):
    return [actor for actor in world.actors if isinstance(actor, kind)]


def left(world):
    return [(invader.row, invader.col) for invader in world.fleet.invaders if invader.alive]
