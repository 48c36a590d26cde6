"""A Nim position as a problem to search, with words for each step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from game.engine.model.marks import LOOK, TROUBLE, WIN, Kind, Mark, Page, Text, page, say
from game.engine.model.words import Remark, sentence
from game.nim.model.attempt import describe
from game.nim.model.pointing import move_name, taken
from game.playback.model.problem import Problem, Situation
from solvers.cells import column_name
from solvers.nim import solve
from solvers.nim.plain import Sticks, can_win
from solvers.nim.rules import Piles, Rules, Take, after
from solvers.nim.steps import Judged, KnownWin, LastStick, Remembered, Replies, Turn
from solvers.search import Listener, Reason, Step, Strategy


@dataclass(frozen=True)
class NimProblem(Problem[Take, Take]):
    piles: Piles
    rules: Rules
    players: tuple[str, str] = ("the first player", "the second player")  # the mover first

    dead_end = "ending"
    undoes_good_moves = True
    methods: ClassVar[Mapping[Strategy, str]] = {
        Strategy.PLAIN: "Plain plays each move out to the end, for both players. It only asks "
        "who wins, so it puts back even a winning move.",
        Strategy.SMART: "Smart tries short games first, and remembers who wins each position.",
    }

    def search(self, strategy: Strategy, listener: Listener) -> Take | None:
        return solve.search(self.piles, self.rules, strategy, listener)

    def code(self, strategy: Strategy) -> Sequence[Callable[..., object]]:
        return (can_win, Sticks.legal_moves) if strategy is Strategy.PLAIN else ()

    def summary(self) -> str:
        return describe(self.piles, self.rules)

    def point_at(self, move: Take, tone: str, words: str = "") -> Mark:
        return taken(self.piles, move, tone, words or move_name(self.piles, move))

    def because(self, reason: Reason) -> Text:
        assert isinstance(reason, Turn)
        return _because(reason)

    def worked(self, undo: Step[Take]) -> bool:
        return isinstance(undo.reason, Judged) and undo.reason.wins

    def row_name(self, depth: int) -> str:
        return _short(self.players[(depth - 1) % 2]) if depth else "start"

    def node_label(self, step: Step[Take]) -> str:
        pile = f" {column_name(step.move.pile)}" if len(self.piles) > 1 else ""
        return f"−{step.move.sticks}{pile}"

    def node_name(self, step: Step[Take], depth: int) -> str:
        return move_name(self.piles, step.move).replace("take", "Taking")

    def judgement(self, undo: Step[Take], depth: int, *, had_better: bool) -> str:
        outcome, who = "wins" if self.worked(undo) else "loses", self.players[turn_of(undo).player]
        return f"{self.node_name(undo, depth)} {outcome} for {who}."

    def log_line(self, step: Step[Take]) -> str:
        name, turn = move_name(self.piles, step.move), turn_of(step)
        if not isinstance(turn, Judged):
            return f"{_short(self.players[turn.player])}: {name}"
        winner = self.players[turn.player if turn.wins else 1 - turn.player]
        return f"undo {name}: {_short(winner)} {'win' if winner == 'you' else 'wins'}"

    def pages(self, now: Situation) -> list[Page]:
        """Every move is taken back, so the film says what each has been found to be worth."""
        last, coming = now.last, now.coming
        if last is None:
            return super().pages(now)
        piles = self.piles
        for move in now.moves[:-1]:
            piles = after(piles, move)
        if coming and not coming.placing:
            return [self._judged(piles, coming)]
        who = self.players[turn_of(last).player]
        if last.placing:
            this = taken(piles, last.move, LOOK, move_name(piles, last.move))
            return [page(say(f"For {who}, try: {{}}.", this), _because(turn_of(last)))]
        piles = after(piles, now.moves[-1]) if now.moves else piles
        if coming is None:
            return [page("Every move is back.")]
        other = taken(piles, coming.move, LOOK, move_name(piles, coming.move))._replace(
            kind=Kind.SHAPE
        )
        return [
            page(f"That move loses for {who}, so it is put back.", say("Next it tries: {}.", other))
        ]

    def _judged(self, piles: Piles, undo: Step[Take]) -> Page:
        turn, wins = turn_of(undo), self.worked(undo)
        this = taken(piles, undo.move, WIN if wins else TROUBLE, "This move")
        title = say(f"{{}} {'wins' if wins else 'loses'} for {self.players[turn.player]}.", this)
        because = _because(turn)
        if isinstance(turn, LastStick) and self.rules.misere:
            because = "It takes the last stick, which loses."
        ending = "So it is put back, and no other need be tried." if wins else "So it is put back."
        return page(title, because, ending)

    def verdict(self, answer: Take | None) -> Remark:
        mover, other = self.players
        if answer is None:
            return Remark(
                "Every move loses.", f"There is no solution for {mover} against perfect play."
            )
        return Remark(
            sentence(f"to win, {move_name(self.piles, answer)}"),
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
            return "Every reply to it loses." if wins else "There is a reply to it that wins."
    if turn.lost:
        return "The moves tried before it all lose."
    return "Try it, and see if any reply wins."


def _short(player: str) -> str:
    return player.removeprefix("the ")
