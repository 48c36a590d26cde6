"""What Nim's screen says between moves."""

from game.engine.model.words import Remark
from game.nim.model.attempt import NimGame
from game.nim.model.pointing import move_name


def last_move(game: NimGame) -> str:
    if not game.position:
        return ""
    taken = move_name(game.setup.piles, game.position[-1]).removeprefix("take ")
    return f"{game.setup.names[1 - game.mover]} took {taken}. "


def whose_turn(game: NimGame) -> str:
    name = game.setup.names[game.mover]
    return "Your turn" if name == "You" else f"{name}’s turn"


def game_over(game: NimGame) -> Remark:
    name = game.setup.names[game.winner]
    rule = f"The last stick {'loses' if game.setup.rules.misere else 'wins'}."
    return Remark("You win!" if name == "You" else f"{name} wins.", last_move(game) + rule)
