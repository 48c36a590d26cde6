"""What Nim's screen says between moves."""

from game.engine.model.words import Remark
from game.nim.model.attempt import NimAttempt
from game.nim.model.pointing import move_name


def last_move(attempt: NimAttempt) -> str:
    if not attempt.position:
        return ""
    taken = move_name(attempt.setup.piles, attempt.position[-1]).removeprefix("take ")
    return f"{attempt.setup.names[1 - attempt.mover]} took {taken}. "


def whose_turn(attempt: NimAttempt) -> str:
    name = attempt.setup.names[attempt.mover]
    return "Your turn" if name == "You" else f"{name}’s turn"


def game_over(attempt: NimAttempt) -> Remark:
    name = attempt.setup.names[attempt.winner]
    rule = f"The last stick {'loses' if attempt.setup.rules.misere else 'wins'}."
    return Remark("You win!" if name == "You" else f"{name} wins.", last_move(attempt) + rule)
