"""What Nim's lesson says to a wrong move."""

from game.nim.model.attempt import NimGame
from game.puzzle.model.attempt import Change
from solvers.nim.rules import Take


def objection(game: NimGame, change: Change, answers: tuple[Change, ...]) -> str:
    if game.computer_to_move or Take(*change.moves[0]) in game.setup.rules.winning_moves(
        game.piles
    ):
        return ""
    return "After that move, your opponent could force a win."
