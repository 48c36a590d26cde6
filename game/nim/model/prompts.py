"""What Nim's screen says between moves."""

from game.engine.model.words import Remark, sentence
from game.nim.model.game import NimGame
from game.nim.model.problem import move_name
from solvers.nim.rules import Take

HOW = "Click a stick near the right end, to take it and those after it."


def _last_move(game: NimGame) -> str:
    if not game.position:
        return ""
    taken = move_name(game.setup.piles, game.position[-1]).removeprefix("take ")
    return f"{game.setup.names[1 - game.mover]} took {taken}. "


def whose_turn(game: NimGame) -> str:
    name = game.setup.names[game.mover]
    return "Your turn" if name == "You" else f"{name}’s turn"


def for_a_person(game: NimGame, lifted: Take | None, tip: str) -> Remark:
    title = sentence(f"{move_name(game.setup.piles, lifted)}?") if lifted else "Take some sticks."
    return Remark(title, _last_move(game) + tip)


def for_the_computer(game: NimGame, lifted: Take | None) -> Remark:
    plan = f"It will {move_name(game.setup.piles, lifted)}." if lifted else "It is thinking…"
    return Remark(plan, _last_move(game))


def game_over(game: NimGame) -> Remark:
    name = game.setup.names[game.winner]
    rule = f"The last stick {'loses' if game.setup.rules.misere else 'wins'}."
    return Remark("You win!" if name == "You" else f"{name} wins.", _last_move(game) + rule)
