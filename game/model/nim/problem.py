"""A Nim position as a problem to search, with words for each step."""

from dataclasses import dataclass

from game.model.nim.game import describe
from game.model.problem import Problem
from game.model.words import Remark, sentence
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

    def search(self, strategy: Strategy) -> Search[Move | None]:
        return nim.search(self.piles, self.rules, strategy)

    def summary(self) -> str:
        return describe(self.piles, self.rules)

    def move_name(self, move: Move) -> str:
        return move_name(self.piles, move)

    def log_line(self, step: Step) -> str:
        name = self.move_name(step.move)
        return (
            name if step.placing else f"undo {name}, which {'wins' if step.reason[1] else 'loses'}"
        )

    def explain(self, step: Step) -> Remark:
        name = self.move_name(step.move)
        why, detail = step.reason
        if why is Why.KNOWN_WIN:
            return Remark(sentence(name), "It leads to a position that is remembered as a win.")
        if why is Why.TRY:
            return Remark(
                sentence(name),
                "The moves tried before it all lose."
                if detail
                else "Try it, and see if any reply wins.",
            )
        because = {
            Why.LAST_STICK: "It takes the last stick.",
            Why.REMEMBERED: "The search remembers the position that it leaves.",
            Why.REPLIES: "Every reply loses." if detail else "It has a winning reply.",
        }[why]
        skipped = " No other move need be tried." if detail else ""
        return Remark(sentence(f"{name} {'wins' if detail else 'loses'}"), because + skipped)

    def verdict(self, answer: Move | None) -> Remark:
        if answer is None:
            return Remark("Every move loses.", "There is no solution against perfect play.")
        return Remark(
            sentence(f"to win, {self.move_name(answer)}"), "After that, every reply loses."
        )
