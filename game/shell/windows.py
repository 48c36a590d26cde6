"""The commands that open the window. Their input is checked before pygame is imported."""

from argparse import Namespace
from typing import Any

from game.api import OopyInvaders
from game.engine.model.attempt import Attempt
from solvers.search import Strategy


def run(options: Namespace) -> int:
    attempt = _attempt(options) if options.command not in (None, "invaders") else None
    from game.shell.ui import launch

    seed = getattr(options, "seed", None)
    cabinet = launch.Cabinet(seed, on_game=lambda: OopyInvaders(seed))
    if options.command is None:
        return launch.home(cabinet)
    if options.command == "invaders":
        return launch.invaders(cabinet, alone=False)
    strategy = Strategy(options.strategy) if options.strategy else None
    key_start = ""
    if options.command == "knight" and attempt and options.start is None:
        key_start = attempt.key.removesuffix("A1")
    return launch.puzzle(
        cabinet, options.command, attempt, strategy, key_start, solve=options.solve
    )


def _attempt(options: Namespace) -> Attempt[Any] | None:
    """The puzzle that the arguments ask for, or None to go on with the saved one."""
    from game.knight.model.game import FIRST_QUEST, KnightGame
    from game.nim.model.game import NimGame, Setup
    from game.rectangula.model.game import RectangulaGame
    from game.shell.inputs import board_from, quest_from, rules_from

    if options.command == "rectangula":
        return None if options.puzzle is None else RectangulaGame(board_from(options.puzzle))
    if options.command == "nim":
        if not options.piles and options.max_take is None and not options.misere:
            return None
        return NimGame(Setup(tuple(options.piles) or Setup().piles, rules_from(options)))
    if options.rows is None:
        if options.start is None and not options.closed:
            return None
        options.rows, options.cols = (
            (6, 6) if options.closed else FIRST_QUEST[:2]
        )  # 5 x 5 has no loop
    if options.cols is None:
        raise ValueError("give both ROWS and COLS, or neither")
    quest, start = quest_from(options)
    return KnightGame(quest, start or (0, 0))
