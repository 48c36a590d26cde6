"""How bots fare in the campaign: python -m tests.benchmarks.campaign [--help]"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from random import Random
from statistics import mean, median

from game.invaders.content import invaders_design
from game.invaders.model.bot import EXPERT, FAIR, NOVICE, Bot
from game.invaders.model.campaign import Campaign
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.data import SHIP_MARGIN, WIDTH, Controls
from game.invaders.model.events import Killed, ShipLost

SKILLS = {"novice": NOVICE, "fair": FAIR, "expert": EXPERT}
# A difficulty, a bot, how many, and their ship. "endless" lives show where ships are lost.
ROWS = (
    "normal blind 1 arrow",
    "normal blind 1 arrow endless",
    "normal novice 1 arrow",
    "normal fair 1 arrow",
    "normal fair 2 arrow",
    "normal fair 1 wasp",
    "normal fair 1 anvil",
    "hard expert 1 arrow",
)
DESIGN = invaders_design()
SECTORS = range(5)


class BlindBot:
    """It sweeps from side to side, and holds fire."""

    def __init__(self, player=0):
        self.player, self._move = player, 1

    def controls(self, world):
        x = world.players[self.player].ship.x
        if abs(x - WIDTH / 2) > WIDTH / 2 - 2 * SHIP_MARGIN:
            self._move = 1 if x < WIDTH / 2 else -1
        return Controls(self._move, fire=True)


def run(row, seed):
    """One credit, with upgrades picked at random. Wave 26 is the ending."""
    difficulty, skill, players, ship, *endless = row.split()
    start = Checkpoint.first(DESIGN.difficulties[difficulty], seed, int(players), ship=ship)
    world, dice, seen = Campaign(DESIGN, start), Random(seed), Counter()
    bots = [
        BlindBot(n) if skill == "blind" else Bot(SKILLS[skill], seed + 99 * n, n)
        for n in range(int(players))
    ]
    while not (world.over or world.at_the_ending):
        while world.offer:
            world.choose(dice.choice(world.offer[1]))
        if endless:
            world.players[0].lives = 3
        sector, is_entering = (world.wave_number - 1) // 5, world.fleet.is_entering
        for event in world.step(*(bot.controls(world) for bot in bots)):
            if isinstance(event, ShipLost):
                seen.update([("lost", sector), "at giants" if world.boss else "in waves"])
                seen["lost to", world.wave.boss or world.wave.tactic, sector] += 1
            elif isinstance(event, Killed) and sector == 4 and world.fleet.invaders:
                seen["entering" if is_entering else "in place"] += 1
        if world.fighting:
            seen["above one" if world.chains[0].multiplier > 1 else "at one"] += 1
    return 26 if world.at_the_ending else world.wave_number, world.points, world.steps, seen


def share(seen, part, rest):
    return f"{seen[part] / (seen[part] + seen[rest]):.0%}" if seen[part] + seen[rest] else "-"


def report(row, runs, *, causes):
    waves, seen = [wave for wave, *_ in runs], sum((each for *_, each in runs), Counter())
    finished = [(points, steps) for wave, points, steps, _ in runs if wave == 26]
    reach = ", ".join(f"{mean(wave >= least for wave in waves):.0%}" for least in (5, 11, 26))
    entered = [max(1, sum(wave > 5 * sector for wave in waves)) for sector in SECTORS]
    lost = ", ".join(f"{seen['lost', sector] / entered[sector]:.1f}" for sector in SECTORS)
    print(f"{row}\n  median wave {median(waves):g}; first giant, sector 3, ending: {reach}")
    print(f"  ships lost by sector: {lost}; in waves: {share(seen, 'in waves', 'at giants')}")
    print(f"  time above x1: {share(seen, 'above one', 'at one')}", end="; ")
    print(f"kills during sector 5's fly-ins: {share(seen, 'entering', 'in place')}")
    if finished:
        points, steps = zip(*finished, strict=True)
        print(
            f"  finished runs: {min(points):,} to {max(points):,}, {median(steps) / 3600:.0f} min"
        )
    if causes:
        losses = Counter({key[1:]: n for key, n in seen.items() if key[0] == "lost to"})
        print(" ", *(f"{what or 'kinds'} {n + 1}: {k}," for (what, n), k in losses.most_common(16)))


def waves_shared(seeds):
    drawn = [
        {wave.name for sector in SECTORS for wave in DESIGN.waves_drawn(5 * sector + 1, seed)[:4]}
        for seed in seeds
    ]
    return mean(len(a & b) / len(a) for a, b in combinations(drawn, 2))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--rows", nargs="+", default=ROWS)
    parser.add_argument("--causes", action="store_true", help="what the ships were lost to")
    options = parser.parse_args()
    seeds = range(options.seeds)
    print(f"waves shared by two seeds: {waves_shared(seeds):.0%}")
    with ProcessPoolExecutor() as pool:
        for row in options.rows:
            report(row, list(pool.map(partial(run, row), seeds)), causes=options.causes)


if __name__ == "__main__":
    main()
