"""The sentences that Nim's screen shows between moves."""

from game.engine.model.words import Remark
from game.nim.model.attempt import NimAttempt
from game.nim.model.pointing import describe_move


def describe_last_move(attempt: NimAttempt) -> str:
    """Return a sentence such as "Computer took 2. ", or "" before the first move."""
    if not attempt.position:
        return ""
    taken = describe_move(attempt.setup.piles, attempt.position[-1]).removeprefix("take ")
    return f"{attempt.setup.names[1 - attempt.mover]} took {taken}. "


def describe_turn(attempt: NimAttempt) -> str:
    name = attempt.setup.names[attempt.mover]
    return "Your turn" if name == "You" else f"{name}’s turn"


def describe_result(attempt: NimAttempt) -> Remark:
    """Return a remark that says who has won, and why."""
    name = attempt.setup.names[attempt.winner]
    rule = f"The last stick {'loses' if attempt.setup.rules.misere else 'wins'}."
    return Remark(
        "You win!" if name == "You" else f"{name} wins.", describe_last_move(attempt) + rule
    )
