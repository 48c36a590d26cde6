"""The CPU time of a frame at 1280 x 800, on SDL's dummy driver."""

import gc
import math
import tempfile
import time
from pathlib import Path
from random import Random

import pygame

from game.knight.content import shapes
from game.knight.model.attempt import KnightAttempt
from game.nim.model.attempt import NimAttempt, Setup
from game.rectangula.model.attempt import RectangulaAttempt
from solvers.knight.rules import TourSpec
from solvers.nim.rules import Rules
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade
from solvers.search import Strategy
from tests.benchmarks.tools import row
from tests.user import User, bot_plays, post, tap


def searching(key, attempt, strategy, *, top_speed=True, heat=False):
    def begin(user):
        user.press(key)
        user.scene.begin(attempt)
        user.scene.strategy = strategy
        for key_name in ("s", *"+" * 12 * top_speed, *"h" * heat):
            tap(key_name)  # not waited for, so that the film's first frames are timed too
        user.frames(2)
        return lambda: user.scene.playback.at_end and not user.scene.stage.moving

    return begin


def a_million_steps(attempt, *, explores=False):
    def begin(user):
        searching("tour", attempt, Strategy.PLAIN)(user)
        rng = Random(1)

        def is_done():
            if explores and rng.random() < 0.2:
                x, y, w, h = user.scene.stage.tree.box
                post(pygame.MOUSEMOTION, pos=(x + w * rng.random(), y + h * rng.random()))
                post(pygame.MOUSEWHEEL, y=rng.choice((-1, 0, 1)))
            return user.scene.playback.index > 1_000_000

        return is_done

    return begin


def the_programme(user):
    user.frames(6)
    user.press("k")

    def is_done():
        if user.where == "HomeScene":
            return True
        if user.scene.stage.playback.at_end and not user.scene.stage.moving:
            tap("return")
        return False

    return is_done


def in_the_whole_window(spec):
    def begin(user):
        user.resize(1920, 1080)
        user.press("tour")
        user.scene.begin(KnightAttempt(spec))
        user.scene.strategy = Strategy.SMART
        user.press("s", "v")
        return lambda: user.scene.playback.at_end and not user.scene.stage.moving

    return begin


def tours():
    boards = {f"{side} x {side}": TourSpec(side, side) for side in (8, 30, 100)}
    for name, spec in (boards | {"the heart": shapes()["Heart"]}).items():
        measure(f"Knight, {name}, whole window at 1080", in_the_whole_window(spec), 1200)


def fighting(first, last, difficulty, players=1, size=(1280, 800)):
    def begin(user):
        user.resize(*size)
        world = bot_plays(user, first, difficulty, players=players)
        return lambda: world.wave_number > last or world.over

    return begin


def measure(name, begin, most):
    gc.collect()  # what the last app left behind is not this one's cost
    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder))
        done, times = begin(user), []
        while len(times) < most and not done():
            began = time.thread_time()
            user.frames()
            times.append((time.thread_time() - began) * 1000)
        user.app.close()
    times.sort()
    middle, high = times[len(times) // 2], times[math.ceil(len(times) * 0.99) - 1]
    row(
        name,
        f"median {middle:.1f} ms, 99% {high:.1f} ms, worst {times[-1]:.0f} ms ({len(times)} "
        "frames)",
    )


def opening(spec):
    def begin(user):
        user.press("tour")
        user.scene.begin(KnightAttempt(spec, (50, 50)))
        return lambda: False

    return begin


def the_classes(user):
    user.press("i")
    return lambda: False


def run(_):
    measure("Opening a knight's board of 100 x 100", opening(TourSpec(100, 100)), 60)
    measure("Invaders, wave 1", fighting(1, 1, "normal"), 9000)
    measure("Invaders, wave 24, two ships, Hard", fighting(24, 24, "hard", 2), 9000)
    measure("The same at 1920 x 1080", fighting(24, 24, "hard", 2, (1920, 1080)), 9000)
    measure("The Classes screen, playing", the_classes, 900)
    tours()
    films()


def films():
    board = generate(30, 30, Grade.HARD, Random(1))
    plain, fewest, smart = Strategy
    chessboard, large = KnightAttempt(TourSpec(8, 8), (0, 0)), TourSpec(100, 100, True)
    for name, begin in {
        "Rectangula 30 x 30, plain, top speed": searching("board", RectangulaAttempt(board), plain),
        "The same, with heat": searching("board", RectangulaAttempt(board), plain, heat=True),
        "Rectangula 30 x 30, fewest first": searching(
            "board", RectangulaAttempt(board), fewest, top_speed=False
        ),
        "Knight 100 x 100, plain, top speed": searching(
            "tour", KnightAttempt(large, (0, 0)), plain
        ),
        "Knight 100 x 100, smart, top speed": searching(
            "tour", KnightAttempt(large, (50, 50)), smart
        ),
        "Knight 100 x 100, smart, every step": searching(
            "tour", KnightAttempt(large, (50, 50)), smart, top_speed=False
        ),
        "Nim 50 sticks, plain, top speed": searching("sticks", NimAttempt(Setup((50,))), plain),
        "Nim 6 piles, plain, top speed": searching(
            "sticks", NimAttempt(Setup((18, 12, 8, 6, 4, 2), Rules(None))), plain
        ),
    }.items():
        measure(name, begin, 900)
    measure("Knight 8 x 8, plain, a million steps", a_million_steps(chessboard), 20_000)
    measure("The same, zooming and pointing", a_million_steps(chessboard, explores=True), 20_000)
    measure("The programme that K plays", the_programme, 20_000)
