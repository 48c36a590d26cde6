"""How bots fare in the campaign: python -m tests.benchmarks.campaign [--help]"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from random import Random
from statistics import mean, median

from game.invaders.model.bot import Bot
from game.invaders.model.campaign import Campaign
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.events import Killed, ShipLost, Tally
from tests.game.invaders.bots import BEST_LINES, DESIGN, SKILLS, BlindBot, FireHeldBot, best_pick

# A difficulty, a bot, how many, and their ship. Upgrades are picked at random, unless a row says
# "best": that bot takes the best line on offer, and holds fire. "endless" is for lives.
ROWS = (
    "normal blind 1 arrow",
    "easy novice 1 arrow",
    "normal novice 1 arrow",
    "normal fair 1 arrow",
    "normal fair 1 arrow best",
    "normal fair 2 arrow",
    "normal fair 1 wasp",
    "normal fair 1 anvil",
    "hard fair 1 arrow best",
    "hard expert 1 arrow",
    "hard expert 1 arrow best",
)
SECTORS = range(5)


def run(row, seed, last_wave=25, order=BEST_LINES):
    """Play one credit. Wave 26 is the ending."""
    difficulty, skill, players, ship, *flags = row.split()
    start = Checkpoint.first(DESIGN.difficulties[difficulty], seed, int(players), ship=ship)
    world, dice, seen = Campaign(DESIGN, start), Random(seed), Counter()
    kind, pick = Bot, dice.choice
    if "best" in flags:
        kind, pick = FireHeldBot, partial(best_pick, order=order)
    bots = [
        BlindBot(n) if skill == "blind" else kind(SKILLS[skill], seed + 99 * n, n)
        for n in range(int(players))
    ]
    while not (world.over or world.at_the_ending or world.wave_number > last_wave):
        while world.offer:
            world.choose(pick(world.offer[1]))
        if "endless" in flags:
            world.players[0].lives = 3
        sector, is_entering = (world.wave_number - 1) // 5, world.fleet.is_entering
        place = "giant" if world.boss else "waves"
        seen["met", place, sector] = 1
        for event in world.step(*(bot.controls(world) for bot in bots)):
            if isinstance(event, ShipLost):
                seen["lost", place, sector] += 1
                seen["lost to", world.wave.boss or world.wave.tactic, sector] += 1
            elif isinstance(event, Killed) and sector == 4 and world.fleet.invaders:
                seen["entering" if is_entering else "in place"] += 1
            elif isinstance(event, Tally):
                seen.update(event.grades)
        if world.fighting:
            seen["above one" if world.chains[0].multiplier > 1 else "at one"] += 1
    return 26 if world.at_the_ending else world.wave_number, world.points, world.steps, seen


def share(seen, part, rest):
    return f"{seen[part] / (seen[part] + seen[rest]):.0%}" if seen[part] + seen[rest] else "-"


def report(row, runs, *, causes):
    waves, seen = [wave for wave, *_ in runs], sum((each for *_, each in runs), Counter())
    finished = [(points, steps) for wave, points, steps, _ in runs if wave == 26]
    reach = ", ".join(f"{mean(wave >= least for wave in waves):.0%}" for least in (5, 11, 26))
    print(f"{row}\n  median wave {median(waves):g}; first giant, sector 3, ending: {reach}")
    for place in ("waves", "giant"):
        lost = (seen["lost", place, n] / max(1, seen["met", place, n]) for n in SECTORS)
        print(f"  ships lost to each sector's {place}:", ", ".join(f"{n:.1f}" for n in lost))
    print("  grades:", ", ".join(f"{seen[grade]} {grade}" for grade in "SABC"))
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
        {
            wave.name
            for sector in SECTORS
            for wave in DESIGN.choose_sector_waves(5 * sector + 1, seed)[:4]
        }
        for seed in seeds
    ]
    return mean(len(a & b) / len(a) for a, b in combinations(drawn, 2))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--first-seed", type=int, default=5000)
    parser.add_argument("--last-wave", type=int, default=25)
    parser.add_argument("--rows", nargs="+", default=ROWS)
    parser.add_argument("--best", nargs=7, default=BEST_LINES, help="the lines, best first")
    parser.add_argument("--causes", action="store_true", help="what the ships were lost to")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    print(f"waves shared by two seeds: {waves_shared(seeds):.0%}")
    with ProcessPoolExecutor() as pool:
        for row in options.rows:
            play = partial(run, row, last_wave=options.last_wave, order=options.best)
            report(row, list(pool.map(play, seeds)), causes=options.causes)


if __name__ == "__main__":
    main()
