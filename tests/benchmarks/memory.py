"""Peak memory, each in a process of its own. This part needs Linux."""

import re
import tempfile
from pathlib import Path

from tests.benchmarks.tools import in_new_process, row


def megabytes(kind="VmHWM"):
    return int(re.search(rf"{kind}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) // 1024


def large_tour(rows, cols):
    from solvers.knight.solve import knightsTour

    knightsTour(rows, cols)
    print(f"peak {megabytes()} MB")


def film_of(steps, side):
    from game.knight.model.attempt import KnightAttempt
    from solvers.knight.rules import TourSpec
    from solvers.search import Strategy
    from tests.benchmarks.frames import searching
    from tests.user import User

    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder))
        searching("tour", KnightAttempt(TourSpec(side, side, True), (0, 0)), Strategy.PLAIN)(user)
        playback = user.scene.playback
        while playback.moment.index < steps:
            playback.step(100_000)
            playback.update(0, lambda: True)
            user.frames()
        user.until(lambda: not user.scene.moving)
        print(
            f"peak {megabytes()} MB, with the last "
            f"{playback.recording.length - playback.recording.first:,} kept"
        )


def an_hour_of_invaders():
    from tests.user import User, bot_plays

    with tempfile.TemporaryDirectory() as folder:
        user, readings = User(Path(folder)), []
        world = bot_plays(user, 1)
        for frame in range(1, 3600 * 12 + 1):
            user.frames(1, 1 / 12)
            if world.over or world.wave_number > 12:
                user.app.scenes.close_all()
                user.open_home()
                world = bot_plays(user, 1, seed=frame)
            if frame % (600 * 12) == 0:
                readings.append(megabytes("VmRSS"))
        print(f"MB after each ten minutes: {readings}")


def run(_):
    for name, call in {
        "Tour 1000 x 1000": "large_tour(1000, 1000)",
        "Tour 5 x 200000": "large_tour(5, 200_000)",
        "A million steps on 8 x 8": "film_of(10**6, 8)",
        "A million steps on 100 x 100": "film_of(10**6, 100)",
        "Ten million steps on 8 x 8": "film_of(10**7, 8)",
        "Ten million steps on 100 x 100": "film_of(10**7, 100)",
        "An hour of Invaders": "an_hour_of_invaders()",
    }.items():
        row(name, in_new_process(f"from tests.benchmarks.memory import *; {call}").splitlines()[-1])
