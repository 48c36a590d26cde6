"""The sticks that both searches move about. It keeps what their reasons need."""

from collections.abc import Iterator

from solvers.nim.rules import Piles, Rules, Take, after
from solvers.nim.steps import LastStick, Replies, Try, Turn, Verdict
from solvers.search import Place, Undo


class Table:
    def __init__(self, piles: Piles, rules: Rules) -> None:
        self.piles, self.rules = piles, rules
        self.last_judged: Take | None = None
        self._lost: list[tuple[Take, ...]] = [()]  # for each turn, the moves that have lost

    def is_empty(self) -> bool:
        return not any(self.piles)

    def options(self) -> Iterator[Take]:
        return self.rules.moves(self.piles)

    def place(self, take: Take, why: type[Turn] = Try) -> Place[Take]:
        step = Place(take, why(self._mover, self._lost[-1]))
        self.piles = after(self.piles, take)
        self._lost.append(())
        return step

    def remove(self, take: Take, wins: bool, why: type[Verdict] = Replies) -> Undo[Take]:
        if self.is_empty():
            why = LastStick
        self._lost.pop()
        step = Undo(take, why(self._mover, self._lost[-1], wins))
        self.piles = after(self.piles, Take(take.pile, -take.sticks))
        self._lost[-1] += (take,)  # had it won, no other move would follow it
        self.last_judged = take
        return step

    @property
    def _mover(self) -> int:
        return (len(self._lost) - 1) % 2
