"""A Nim position as a problem to search, with words for each step."""

from dataclasses import dataclass

from game.engine.model.words import Remark, sentence
from game.nim.model.game import describe
from game.player.model.problem import Problem
from solvers import nim
from solvers.cells import column_name
from solvers.nim import Piles, Rules, Why
from solvers.search import Move, Search, Step, Strategy


def move_name(piles: Piles, move: Move) -> str:
    return f"take {move[1]}" + (f" from {column_name(move[0])}" if len(piles) > 1 else "")


@dataclass(frozen=True)
class NimProblem(Problem[Move]):
    piles: Piles
    rules: Rules
    players: tuple[str, str] = ("the first player", "the second player")  # the mover first

    def search(self, strategy: Strategy) -> Search[Move | None]:
        return nim.search(self.piles, self.rules, strategy)

    def summary(self) -> str:
        return describe(self.piles, self.rules)

    def move_name(self, move: Move) -> str:
        return move_name(self.piles, move)

    def log_line(self, step: Step) -> str:
        name, (_, player, _, *wins) = self.move_name(step.move), step.reason
        if step.placing:
            return f"{_short(self.players[player])}: {name}"
        winner = self.players[player if wins[0] else 1 - player]
        return f"undo {name}: {_short(winner)} {'win' if winner == 'you' else 'wins'}"

    def explain(self, step: Step) -> Remark:
        why, player, lost, *verdict = step.reason
        name, who = self.move_name(step.move), self.players[player]
        if why is Why.KNOWN_WIN:
            return Remark(
                sentence(f"for {who}, {name}"),
                "It leads to a position that is remembered as a win.",
            )
        if why is Why.TRY:
            because = (
                "The moves tried before it all lose."
                if lost
                else "Try it, and see if any reply wins."
            )
            return Remark(sentence(f"for {who}, {name}"), because)
        (wins,) = verdict
        because = {
            Why.LAST_STICK: "It takes the last stick.",
            Why.REMEMBERED: "The search remembers the position that it leaves.",
            Why.REPLIES: "Every reply loses." if wins else "There is a winning reply.",
        }[why]
        skipped = " No other move need be tried." if wins else ""
        return Remark(
            sentence(f"{name} {'wins' if wins else 'loses'} for {who}"), because + skipped
        )

    def verdict(self, answer: Move | None) -> Remark:
        mover, other = self.players
        if answer is None:
            return Remark(
                "Every move loses.", f"There is no solution for {mover} against perfect play."
            )
        return Remark(
            sentence(f"to win, {self.move_name(answer)}"),
            f"After that move by {mover}, every reply by {other} loses.",
        )


def _short(player: str) -> str:
    return player.removeprefix("the ")
