"""How far bots get in the campaign: python -m tests.benchmarks.campaign [--seeds N]"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from random import Random
from statistics import mean, median

from game.invaders.content import invaders_design
from game.invaders.model.bot import EXPERT, FAIR, NOVICE, Bot
from game.invaders.model.campaign import Campaign
from game.invaders.model.checkpoint import Checkpoint

SKILLS = {"novice": NOVICE, "fair": FAIR, "expert": EXPERT}
ROWS = ("normal novice", "normal fair", "normal expert", "hard expert")
MOST_CREDITS = 30
DESIGN = invaders_design()


def play(world, bots, choose, until=lambda: False):
    """One credit. Return the longest wave, in steps."""
    wave, began, longest = None, 0, 0
    while not (world.over or world.at_the_ending or until()):
        if world.offer:
            world.choose(choose(world.offer[1]))
        world.step(*(bot.controls(world) for bot in bots))
        if (world.wave_number, world.in_bonus_stage) != wave:
            wave, began = (world.wave_number, world.in_bonus_stage), world.steps
        longest = max(longest, world.steps - began)
    return longest


def run(row, players, seed):
    """The wave reached on one credit (26 is the ending), credits, minutes, and the longest wave."""
    name, skill = row.split()
    difficulty = DESIGN.difficulties[name]
    start = Checkpoint.first(difficulty, seed, players)
    bots = [Bot(SKILLS[skill], seed + 99 * index, index) for index in range(players)]
    reached, steps, longest = [], 0, 0
    while len(reached) < (MOST_CREDITS if skill == "fair" else 1) and 26 not in reached:
        world = Campaign(DESIGN, start)
        longest = max(longest, play(world, bots, Random(seed).choice))
        reached.append(26 if world.at_the_ending else world.wave_number)
        steps, start = steps + world.steps, world.checkpoint.continued(difficulty)
    return reached[0], len(reached) if 26 in reached else 0, steps / 3600, longest / 60


def runs_table(pool, seeds, rows, ships):
    print(
        "| Bot | Ships | Median wave | Meets the first giant | Reaches sector 3 | Ends it "
        f"| By continuing: share, median credits | Minutes | Longest wave |\n{'|---' * 9}|"
    )
    for row, players in product(rows, ships):
        runs = list(pool.map(partial(run, row, players), range(seeds)))
        waves, credits_used, _, longest = zip(*runs, strict=True)
        shares = [f"{mean(wave >= least for wave in waves):.0%}" for least in (5, 11, 26)]
        used = [each for each in credits_used if each]
        continued = f"{len(used) / seeds:.0%}, {median(used):g}" if used and "fair" in row else ""
        minutes = f"{median(time for _, done, time, _ in runs if done):.0f}" if used else ""
        cells = row, players, f"{min(25, median(waves)):g}", *shares, continued, minutes
        print(f"| {' | '.join(map(str, cells))} | {max(longest):.0f} s |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--rows", nargs="+", default=ROWS)
    parser.add_argument("--ships", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.workers) as pool:
        runs_table(pool, options.seeds, options.rows, options.ships)


if __name__ == "__main__":
    main()
