"""How far bots get in OopyInvaders: python -m tests.benchmarks.balance [--seeds N]"""

import argparse
import statistics
from concurrent.futures import ProcessPoolExecutor

from game.engine.model.entity import STEPS_PER_SECOND
from game.invaders.content import load_design
from game.invaders.model.bot import EXPERT, FAIR, NOVICE, Bot
from game.invaders.model.classic import Classic
from game.invaders.model.data import Controls

PLAYERS = {"stand and fire": None, "novice": NOVICE, "fair": FAIR, "expert": EXPERT}


def play(player, difficulty, seed):
    design = load_design()
    world = Classic(design, design.difficulties[difficulty], seed)
    bot = PLAYERS[player] and Bot(PLAYERS[player], seed)
    wave, began, longest = 1, 0, 0
    while not world.over:
        world.step(bot.controls(world) if bot else Controls(0, True))
        if world.wave_number != wave:
            wave, began = world.wave_number, world.steps
        longest = max(longest, world.steps - began)
    return (
        wave,
        world.players[0].score.points,
        world.players[0].score.accuracy,
        longest / STEPS_PER_SECOND,
        world.landed,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--difficulty", nargs="+", default=["easy", "normal", "hard"])
    options = parser.parse_args()
    print(
        "| Difficulty | Player | Wave: median | middle half | range | Score | Accuracy | Lost "
        "by landing | Longest wave |"
    )
    print("|---" * 9 + "|")
    with ProcessPoolExecutor() as pool:
        for difficulty in options.difficulty:
            for player in PLAYERS:
                count = options.seeds
                runs = pool.map(play, [player] * count, [difficulty] * count, range(count))
                waves, scores, accuracies, lengths, landings = zip(*runs, strict=True)
                low, middle, high = statistics.quantiles(waves, method="inclusive")
                print(
                    f"| {difficulty} | {player} | {middle:g} | {low:.0f} to {high:.0f} "
                    f"| {min(waves)} to {max(waves)} | {statistics.median(scores):,.0f} "
                    f"| {statistics.mean(accuracies):.0%} | {statistics.mean(landings):.0%} "
                    f"| {max(lengths):.0f} s |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
