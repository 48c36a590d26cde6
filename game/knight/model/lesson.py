"""What the knight's lesson says to a wrong jump."""

from game.knight.model.attempt import JUMP, KnightAttempt
from game.knight.model.dead_ends import carry_on
from game.puzzle.model.attempt import Change

STEPS = 10_000  # far more than a lesson's board needs


def objection(attempt: KnightAttempt, change: Change, answers: tuple[Change, ...]) -> str:
    if change.verb != JUMP:
        return "Those moves were right, so they stay."
    if answers:
        return "That is a jump, but not the one that the marks point to."
    row, col = change.moves[0]
    if not carry_on(attempt.spec, (*attempt.path, (row, col)), STEPS):
        return "After that jump, some square could never be reached. Try the other."
    return ""
