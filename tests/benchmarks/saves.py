"""The cost of opening a long history, and of saving a full shelf."""

import tempfile
from pathlib import Path
from random import Random

from game.engine.storage.store import Store
from game.knight.model.attempt import JUMP, KnightAttempt
from game.knight.saves import TOURS
from game.puzzle.shelf import Shelf
from game.rectangula.model.attempt import DRAW, RectangulaAttempt
from game.rectangula.saves import PUZZLES
from solvers.knight.rules import TourSpec
from solvers.knight.smart.search import run_smart_search
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade
from solvers.rectangula.solve import solveRectangula
from tests.benchmarks.tools import cpu_seconds, row


def long_tour(folder, jumps):
    store, attempt = Store(folder), KnightAttempt(TourSpec(100, 100), (0, 0))
    for square in run_smart_search(attempt.spec)[1 : jumps + 1]:
        attempt.play(JUMP, square)
    Shelf(store, TOURS).put(attempt)
    store.flush()
    return cpu_seconds(lambda: Shelf(Store(folder), TOURS).open_latest(None), repeats=3)


def full_shelf(folder, side):
    store, board = Store(folder), generate(side, side, Grade.EASY, Random(1))
    shelf = Shelf(store, PUZZLES)
    attempt = RectangulaAttempt(board)
    for rect in solveRectangula(board.to_grid())[1:]:
        attempt.play(DRAW, rect)
    for _ in range(2000):
        attempt.slot_id = ""
        shelf.put(attempt)
    store.flush()
    opening = cpu_seconds(lambda: Shelf(Store(folder), PUZZLES).open_latest(None), repeats=3)
    return opening, cpu_seconds(lambda: (shelf.put(attempt), store.flush()), repeats=5)


def run(_):
    with tempfile.TemporaryDirectory() as folder:
        for jumps in (1000, 9999):
            seconds = long_tour(Path(folder, str(jumps)), jumps)
            row(f"Opening a tour of {jumps:,} jumps", f"{seconds * 1000:.0f} ms")
        for side in (10, 30):
            opening, saving = full_shelf(Path(folder, f"shelf {side}"), side)
            times = f"opening {opening * 1000:.0f} ms, saving a move {saving * 1000:.0f} ms"
            row(f"A shelf of 2,000 boards of {side} x {side}", times)
