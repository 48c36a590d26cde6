"""What Nim's lesson says to a wrong move."""

from game.nim.model.attempt import NimAttempt
from game.puzzle.model.attempt import Change
from solvers.nim.rules import Take


def objection(attempt: NimAttempt, change: Change, answers: tuple[Change, ...]) -> str:
    if attempt.computer_to_move or Take(*change.moves[0]) in attempt.setup.rules.winning_moves(
        attempt.piles
    ):
        return ""
    return "After that move, your opponent could force a win."
