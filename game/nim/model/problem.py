"""A Nim position as a problem to search, with words for each step."""

from dataclasses import dataclass

from game.engine.model.words import Remark, sentence
from game.nim.model.game import describe
from game.playback.model.problem import Problem
from solvers.cells import column_name
from solvers.nim import solve
from solvers.nim.rules import Piles, Rules, Take
from solvers.nim.steps import Judged, KnownWin, LastStick, Remembered, Replies, Turn
from solvers.search import Listener, Step, Strategy


def move_name(piles: Piles, move: Take) -> str:
    if len(piles) == 1:
        return f"take {move.sticks}"
    return f"take {move.sticks} from {column_name(move.pile)}"


@dataclass(frozen=True)
class NimProblem(Problem[Take, Take]):
    piles: Piles
    rules: Rules
    players: tuple[str, str] = ("the first player", "the second player")  # the mover first

    def search(self, strategy: Strategy, listener: Listener) -> Take | None:
        return solve.search(self.piles, self.rules, strategy, listener)

    def summary(self) -> str:
        return describe(self.piles, self.rules)

    def move_name(self, move: Take) -> str:
        return move_name(self.piles, move)

    def log_line(self, step: Step[Take]) -> str:
        name, turn = self.move_name(step.move), turn_of(step)
        if not isinstance(turn, Judged):
            return f"{_short(self.players[turn.player])}: {name}"
        winner = self.players[turn.player if turn.wins else 1 - turn.player]
        return f"undo {name}: {_short(winner)} {'win' if winner == 'you' else 'wins'}"

    def explain(self, step: Step[Take]) -> Remark:
        name, turn = self.move_name(step.move), turn_of(step)
        who = self.players[turn.player]
        if not isinstance(turn, Judged):
            return Remark(sentence(f"for {who}, {name}"), _because(turn))
        if turn.wins:
            because = f"{_because(turn)} No other move need be tried."
            return Remark(sentence(f"{name} wins for {who}"), because)
        return Remark(sentence(f"{name} loses for {who}"), _because(turn))

    def verdict(self, answer: Take | None) -> Remark:
        mover, other = self.players
        if answer is None:
            return Remark(
                "Every move loses.", f"There is no solution for {mover} against perfect play."
            )
        return Remark(
            sentence(f"to win, {self.move_name(answer)}"),
            f"After that move by {mover}, every reply by {other} loses.",
        )


def turn_of(step: Step[Take]) -> Turn:
    assert isinstance(step.reason, Turn)
    return step.reason


def _because(turn: Turn) -> str:
    match turn:
        case KnownWin():
            return "It leads to a position that is remembered as a win."
        case LastStick():
            return "It takes the last stick."
        case Remembered():
            return "The search remembers the position that it leaves."
        case Replies(wins=wins):
            return "Every reply loses." if wins else "There is a winning reply."
    if turn.lost:
        return "The moves tried before it all lose."
    return "Try it, and see if any reply wins."


def _short(player: str) -> str:
    return player.removeprefix("the ")
