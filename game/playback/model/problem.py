"""The interface through which the Solve screen and `oopy solve` search any puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from game.engine.model.marks import LOOK, TROUBLE, Kind, Mark, Page, Text, page, say
from game.engine.model.words import Remark
from game.playback.model.recording import Recording
from solvers.search import AllTried, Listener, NextOption, NoOption, Reason, Step, Strategy

M = TypeVar("M", bound=tuple[int, ...])  # the puzzle's type of move
Answer = TypeVar("Answer")

MOST_LOOKED_OVER = 150  # a board with more cells is too slow to check for problems in each frame
REASON_TEXTS: Mapping[type[Reason], str] = {
    NextOption: "It is the next move that the rules allow.",
    NoOption: "No move is possible after it.",
    AllTried: "Every move after it has failed.",
}


def has_the_fewest(counts: Collection[int], what: str) -> str:
    """Return the end of a sentence: " has the fewest jumps: 2." or " ties for the fewest ..."."""
    fewest = min(counts)
    verb = "ties for" if list(counts).count(fewest) > 1 else "has"
    return f" {verb} the fewest {what}: {fewest}."


class Situation(NamedTuple):
    """The state of a search: the moves on the board, the last step, and the next two steps."""

    moves: Sequence[Any]  # the moves that are on the board, oldest first
    last: Step[Any] | None
    coming: Step[Any] | None
    after_that: Step[Any] | None
    strategy: Strategy


class Problem(ABC, Generic[M, Answer]):
    """A puzzle position to search from, and the text that explains each step of the search.

    Each puzzle has a subclass. A *dead end* is a move after which no other move is possible.
    """

    noun: ClassVar[str] = "move"  # this puzzle's word for a move
    dead_end: ClassVar[str] = "dead end"  # this puzzle's word for a dead end
    # True if winning moves are undone too, as in a two-player game.
    undoes_good_moves: ClassVar[bool] = False
    # The `Reason` classes which mean that the "Fewest first" search compared several options.
    choices: ClassVar[tuple[type[Reason], ...]] = ()
    # The puzzle's strategies, the simplest first, each with a one-sentence description.
    methods: ClassVar[Mapping[Strategy, str]] = {
        Strategy.PLAIN: "It tries a move and goes on, and takes it back at a dead end."
    }

    @abstractmethod
    def search(self, strategy: Strategy, listener: Listener) -> Answer | None:
        """Run the search, and pass each step to `listener`. Return the answer, or None."""

    @abstractmethod
    def summary(self) -> str:
        """Return a few words that describe the puzzle, for a title."""

    @abstractmethod
    def point_at(self, move: M, tone: str, words: str = "") -> Mark:
        """Return a drawing (`Mark`) that shows `move` on the board, in the colour `tone`.

        `words` is the phrase for the move in a sentence, such as "this one".
        """

    def format_title(self, strategy: Strategy) -> str:
        return f"{strategy.label} · {self.summary()}"

    def recording(self, strategy: Strategy) -> Recording[Answer | None]:
        return Recording(self.search, strategy, self.spot_of)

    def code(self, strategy: Strategy) -> Sequence[Callable[..., object]]:
        """Return the functions to show on screen: the search, then those that list its moves."""
        return ()

    def explain_reason(self, reason: Reason) -> Text:
        """Return a sentence that explains `reason`. Extend this if a puzzle adds reasons."""
        return REASON_TEXTS[type(reason)]

    def describe_result(self, answer: Answer | None) -> Remark:
        """Return the message to show when the search has finished."""
        if answer is None:
            return Remark("No solution.", "Every possible move has been tried.")
        return Remark("Solved.", "Every move follows the rules.")

    def explain_step(self, now: Situation) -> list[Page]:
        """Return the pages of text for the current step. A dead end has one page for each cause."""
        last, coming = now.last, now.coming
        choice = self.explain_choice(now) if self.is_choice(now) else None
        if last is None:
            opening = page("The search begins here.", self.methods[now.strategy])
            return [opening, choice] if choice else [opening]
        if choice:
            return [choice]
        if coming and not coming.placing:
            return self._explain_undo(now, last, coming)
        if last.placing:
            return [
                page(
                    say("Try {}.", self.point_at(last.move, LOOK)), self.explain_reason(last.reason)
                )
            ]
        failed = self.point_at(last.move, TROUBLE, f"That {self.noun}")
        if coming is None:
            return [page(say("{} is taken back.", failed))]
        other = self.point_at(coming.move, LOOK, "this one")._replace(kind=Kind.SHAPE)
        return [page(say("{} is taken back.", failed), say("Next it tries {}.", other))]

    def is_choice(self, now: Situation) -> bool:
        """Return whether the next step is a choice that the "Fewest first" search makes."""
        if now.strategy is not Strategy.FEWEST or (now.last and not now.last.placing):
            return False
        return now.coming is not None and isinstance(now.coming.reason, self.choices)

    def explain_choice(self, now: Situation) -> Page | None:
        """Return a text that shows how many options each candidate for the next move has."""
        return None

    def explain_ending(self, answer: Answer | None, now: Situation) -> Page:
        """Return the text to show after the last step of the search."""
        return page(*self.describe_result(answer))

    def explain_dead_end(self, now: Situation, undo: Step[M]) -> list[Page]:
        """Return pages of text that explain why no move is possible after the latest move."""
        return [page("It can go no further.", self.explain_reason(undo.reason))]

    def is_to_blame(self, now: Situation, undo: Step[M]) -> bool:
        """Return whether the latest move caused this dead end. An earlier move may be the cause."""
        return True

    def explain_unnoticed_trouble(self, now: Situation) -> Page | None:
        """Return a text that shows why the board already has no solution, or None."""
        return None

    def _explain_undo(self, now: Situation, last: Step[M], undo: Step[M]) -> list[Page]:
        """Return the pages of text that explain why the next step, `undo`, undoes a move."""
        then = ", and another is tried" if now.after_that and now.after_that.placing else ""
        if last.placing:
            pages = self.explain_dead_end(now, undo)
            mark = self.point_at(undo.move, LOOK, f"the latest {self.noun}")
            ending = f"So {{}} is taken back{then}."
            if not self.is_to_blame(now, undo):
                ending = "The cause is earlier, but {} is taken back first."
        else:
            failed = self.point_at(last.move, TROUBLE, f"That {self.noun}")
            pages = [page(say("{} is taken back.", failed), self.explain_reason(undo.reason))]
            mark = self.point_at(undo.move, LOOK, "the one before")
            ending = f"So {{}} is taken back too{then}."
        pages = [each._replace(unspoken=(mark, *each.unspoken)) for each in pages]
        return [*pages[:-1], pages[-1].and_then(say(ending, mark))]

    def row_name(self, depth: int) -> str:
        """Return the label of the tree's row at this depth."""
        return f"{depth:,}" if depth else "depth"

    def node_label(self, step: Step[M]) -> str:
        """Return the short label of a move's node in the tree."""
        return self.point_at(step.move, LOOK).name

    def node_name(self, step: Step[M], depth: int) -> str:
        """Return the name of a move's node for the start of a sentence, such as "Move 3"."""
        return f"{self.noun.title()} {self.row_name(depth)}"

    def describe_failure(self, undo: Step[M], depth: int, *, had_better: bool) -> str:
        """Return a sentence about a failed move.

        The move is called a mistake only if `had_better`: another move would have worked.
        """
        return f"{self.node_name(undo, depth)} {'was a mistake' if had_better else 'led nowhere'}."

    def worked(self, undo: Step[M]) -> bool:
        """Return whether the undone move wins for its player. Only a two-player game has these."""
        return False

    def move_as_json(self, move: M) -> tuple[int, ...]:
        return move

    def log_line(self, step: Step[M]) -> str:
        """Return the text that `--trace` prints for one step."""
        return f"{'place' if step.placing else 'undo'} {self.point_at(step.move, LOOK).name}"

    def from_the_start(self) -> Self | None:
        """Return the same puzzle without the player's moves, or None if there are no such moves."""
        return None

    def explain_if_hopeless(self) -> str | None:
        """Return why there is no solution, if that is known without a search. Else return None."""
        return None

    def spot_of(self, move: M) -> Hashable:
        """Return the place of this move on the board. The undos at each place are counted."""
        return move
