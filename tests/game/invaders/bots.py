"""The players and the single fights with which the campaign's balance is measured and tested."""

from game.invaders.content import load_design
from game.invaders.model.bot import EXPERT, FAIR, NOVICE, Bot
from game.invaders.model.campaign import Campaign
from game.invaders.model.checkpoint import Checkpoint, Pilot
from game.invaders.model.data import SHIP_MARGIN, WIDTH, Controls

DESIGN = load_design()
SKILLS = {"novice": NOVICE, "fair": FAIR, "expert": EXPERT}
BEST_LINES = ("rapid", "lance", "wings", "drones", "seeker", "shrapnel", "engine")


class BlindBot:
    """It sweeps from side to side, and holds fire."""

    def __init__(self, player=0):
        self.player, self._move = player, 1

    def controls(self, world):
        x = world.players[self.player].ship.x
        if abs(x - WIDTH / 2) > WIDTH / 2 - 2 * SHIP_MARGIN:
            self._move = 1 if x < WIDTH / 2 else -1
        return Controls(self._move, fire=True)


class FireHeldBot(Bot):
    """It steers as any bot does, and never lets go of the fire button."""

    def controls(self, world):
        return super().controls(world)._replace(fire=True)


class StillBot:
    """It never moves, and holds fire."""

    def controls(self, world):
        return Controls(fire=True)


def best_pick(lines, order=BEST_LINES):
    return min(lines, key=lambda line: order.index(line.name))


def best_upgrades(wave):
    """As many levels as a run has by this wave: all of the best line, then all of the next."""
    owed = sum(number % 5 in (2, 0) for number in range(1, wave))
    return tuple(name for name in BEST_LINES for _ in range(3))[:owed]


def one_wave(wave, pilot, seed, difficulty="normal"):
    """A campaign at this wave. The pilot gets no further upgrade."""
    return skip_offers(Campaign(DESIGN, Checkpoint(difficulty, seed, wave, (pilot,))))


def skip_offers(world):
    if world.offer:
        world.offer = None
        world._begin_wave()
    return world


def play_out(world, bot, *, endless_lives=False):
    """Play until the wave is won or the game is over. Return whether it was won."""
    while not (world.over or world.cleared):
        if endless_lives:
            world.players[0].lives = 3
        world.step(bot.controls(world))
    return world.cleared


def clear_with(upgrades, wave, seed):
    """The fair bot's seconds and lost ships, with these upgrades, fire held and endless lives."""
    world = one_wave(wave, Pilot(0, 3, upgrades), seed)
    play_out(world, FireHeldBot(FAIR, seed), endless_lives=True)
    return world.steps / 60, world.players[0].losses


def health_left_by_a_still_ship(wave, ship, lives, difficulty, seed):
    """The share of its health that a giant keeps against the best upgrades. 0 if it is beaten."""
    world = one_wave(wave, Pilot(0, lives, best_upgrades(wave), ship), seed, difficulty)
    return 0 if play_out(world, StillBot()) else world.boss.health
