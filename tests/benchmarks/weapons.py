"""The weapon lines in single fights: python -m tests.benchmarks.weapons [--help]"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from statistics import mean

from game.invaders.model.chain import ChainScore
from game.invaders.model.ships import SHIPS
from game.invaders.model.upgrades import TOP_LEVEL, UPGRADES
from tests.game.invaders.bots import DESIGN, clear_with, health_left_by_a_still_ship

WAVES = {"wave 12": 12, "the Foundry": 15}


def compare_lines(pool, seeds):
    for place, wave in WAVES.items():
        print(f"{place}: seconds and ships lost, with one line at level {TOP_LEVEL}")
        times = {}
        for name in (*UPGRADES, "none"):
            upgrades = (name,) * TOP_LEVEL if name in UPGRADES else ()
            fights = pool.map(partial(clear_with, upgrades, wave), seeds)
            times[name], lost = map(mean, zip(*fights, strict=True))
            print(f"  {name:<9}{times[name]:4.0f}{lost:6.1f}")
        del times["none"]
        print(f"  best over worst: {min(times.values()) / max(times.values()):.2f}")


def stand_still(pool, seeds):
    lives = ChainScore.MOST_LIVES
    print(f"a ship that never moves, with {lives} lives: wins, and the least health left")
    for difficulty, ship in product(DESIGN.difficulties, SHIPS):
        print(f"  {difficulty:<7}{ship:<6}", end="")
        for number, sector in enumerate(DESIGN.sectors, 1):
            fight = partial(health_left_by_a_still_ship, 5 * number, ship, lives, difficulty)
            left = list(pool.map(fight, seeds))
            print(f"  {sector.giant.boss} {left.count(0)}, {min(left):.0%}", end="")
        print()


def main():
    parts = {"lines": compare_lines, "still": stand_still}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=5000)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for part in options.parts:
            parts[part](pool, range(options.first_seed, options.first_seed + options.seeds))


if __name__ == "__main__":
    main()
