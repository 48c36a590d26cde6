"""A Nim position as a problem for the Solve screen, with words that explain each step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from game.engine.model.marks import LOOK, TROUBLE, WIN, Kind, Mark, Page, Text, page, say
from game.engine.model.words import Remark, make_sentence
from game.nim.model.attempt import describe
from game.nim.model.pointing import describe_move, mark_taken
from game.playback.model.problem import Problem, Situation
from solvers.cells import column_name
from solvers.nim import solve
from solvers.nim.plain import Sticks, can_win
from solvers.nim.rules import Piles, Rules, Take, apply_move
from solvers.nim.steps import Judged, KnownWin, LastStick, Remembered, Replies, Turn
from solvers.search import Listener, Reason, Step, Strategy


@dataclass(frozen=True)
class NimProblem(Problem[Take, Take]):
    """The search for a winning move in one position, and the words that explain each step."""

    piles: Piles
    rules: Rules
    # The names of the players, beginning with the player whose turn it is.
    players: tuple[str, str] = ("the first player", "the second player")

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
        return mark_taken(self.piles, move, tone, words or None)

    def explain_reason(self, reason: Reason) -> Text:
        assert isinstance(reason, Turn)
        return _explain_turn(reason)

    def worked(self, undo: Step[Take]) -> bool:
        """Return whether the move that is being undone wins for the player who made it."""
        return isinstance(undo.reason, Judged) and undo.reason.wins

    def row_name(self, depth: int) -> str:
        return _shorten(self.players[(depth - 1) % 2]) if depth else "start"

    def node_label(self, step: Step[Take]) -> str:
        pile = f" {column_name(step.move.pile)}" if len(self.piles) > 1 else ""
        return f"−{step.move.sticks}{pile}"

    def node_name(self, step: Step[Take], depth: int) -> str:
        return describe_move(self.piles, step.move).replace("take", "Taking")

    def describe_failure(self, undo: Step[Take], depth: int, *, had_better: bool) -> str:
        outcome, who = "wins" if self.worked(undo) else "loses", self.players[_turn_of(undo).player]
        return f"{self.node_name(undo, depth)} {outcome} for {who}."

    def log_line(self, step: Step[Take]) -> str:
        name, turn = describe_move(self.piles, step.move), _turn_of(step)
        if not isinstance(turn, Judged):
            return f"{_shorten(self.players[turn.player])}: {name}"
        winner = self.players[turn.player if turn.wins else 1 - turn.player]
        return f"undo {name}: {_shorten(winner)} {'win' if winner == 'you' else 'wins'}"

    def explain_step(self, now: Situation) -> list[Page]:
        """Return the pages of text that explain the current step of the search.

        The search undoes every move, so the text for an undo says whether the move wins or loses.
        """
        last, coming = now.last, now.coming
        if last is None:
            return super().explain_step(now)
        piles = self.piles
        for move in now.moves[:-1]:
            piles = apply_move(piles, move)
        if coming and not coming.placing:
            return [self._explain_result(piles, coming)]
        who = self.players[_turn_of(last).player]
        if last.placing:
            this = mark_taken(piles, last.move, LOOK)
            return [page(say(f"For {who}, try: {{}}.", this), _explain_turn(_turn_of(last)))]
        piles = apply_move(piles, now.moves[-1]) if now.moves else piles
        if coming is None:
            return [page("Every move is back.")]
        other = mark_taken(piles, coming.move, LOOK)._replace(kind=Kind.SHAPE)
        return [
            page(f"That move loses for {who}, so it is put back.", say("Next it tries: {}.", other))
        ]

    def _explain_result(self, piles: Piles, undo: Step[Take]) -> Page:
        """Return text that says whether the move that is about to be undone wins, and why."""
        turn, wins = _turn_of(undo), self.worked(undo)
        this = mark_taken(piles, undo.move, WIN if wins else TROUBLE, "This move")
        title = say(f"{{}} {'wins' if wins else 'loses'} for {self.players[turn.player]}.", this)
        because = _explain_turn(turn)
        if isinstance(turn, LastStick) and self.rules.misere:
            because = "It takes the last stick, which loses."
        ending = "So it is put back, and no other move is tried." if wins else "So it is put back."
        return page(title, because, ending)

    def describe_result(self, answer: Take | None) -> Remark:
        mover, other = self.players
        if answer is None:
            return Remark(
                "Every move loses.", f"There is no solution for {mover} against perfect play."
            )
        return Remark(
            make_sentence(f"to win, {describe_move(self.piles, answer)}"),
            f"After that move by {mover}, every reply by {other} loses.",
        )


def _turn_of(step: Step[Take]) -> Turn:
    """Return the reason for a step. In Nim the reason is always a `Turn`."""
    assert isinstance(step.reason, Turn)
    return step.reason


def _explain_turn(turn: Turn) -> str:
    """Return a sentence that says why the search tries a move, or why the move wins or loses."""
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


def _shorten(player: str) -> str:
    """Return a player's name without "the", for a label."""
    return player.removeprefix("the ")
