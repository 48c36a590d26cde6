"""What the film and the terminal need to know about a puzzle, and nothing more."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from game.engine.model.marks import LOOK, TROUBLE, Kind, Mark, Page, Text, page, say
from game.engine.model.words import Remark
from game.playback.model.recording import Recording
from solvers.search import AllTried, Listener, NextOption, NoOption, Reason, Step, Strategy

M = TypeVar("M", bound=tuple[int, ...])  # the puzzle's type of move
Answer = TypeVar("Answer")

MOST_LOOKED_OVER = 150  # cells of a board that is checked for unnoticed trouble in each frame
BECAUSE: Mapping[type[Reason], str] = {
    NextOption: "It is the next move that the rules allow.",
    NoOption: "No move is possible after it.",
    AllTried: "Every move after it has failed.",
}


def has_the_fewest(counts: Collection[int], what: str) -> str:
    """The end of a sentence about the candidate with the least count. A tie is called a tie."""
    fewest = min(counts)
    verb = "ties for" if list(counts).count(fewest) > 1 else "has"
    return f" {verb} the fewest {what}: {fewest}."


class Situation(NamedTuple):
    """A moment of a search, with the steps round it."""

    moves: Sequence[Any]  # that stand
    last: Step[Any] | None
    coming: Step[Any] | None
    after_that: Step[Any] | None
    strategy: Strategy


class Problem(ABC, Generic[M, Answer]):
    """A position to search from, and the words for what the search does there."""

    noun: ClassVar[str] = "move"
    dead_end: ClassVar[str] = "dead end"  # its name for a move after which there is no other
    undoes_good_moves: ClassVar[bool] = False  # because its answer is a verdict, not the moves
    choices: ClassVar[tuple[type[Reason], ...]] = ()  # the reasons that `choice` can explain
    # Its strategies, the simplest first, and what each does.
    methods: ClassVar[Mapping[Strategy, str]] = {
        Strategy.PLAIN: "It tries a move and goes on, and takes it back at a dead end."
    }

    @abstractmethod
    def search(self, strategy: Strategy, listener: Listener) -> Answer | None: ...

    @abstractmethod
    def summary(self) -> str: ...

    @abstractmethod
    def point_at(self, move: M, tone: str, words: str = "") -> Mark: ...

    def film_title(self, strategy: Strategy) -> str:
        return f"{strategy.label} · {self.summary()}"

    def recording(self, strategy: Strategy) -> Recording[Answer | None]:
        return Recording(self.search, strategy, self.spot_of)

    def code(self, strategy: Strategy) -> Sequence[Callable[..., object]]:
        """The functions that Code shows: the search, and then any that list its moves."""
        return ()

    def because(self, reason: Reason) -> Text:
        """A puzzle with reasons of its own extends this."""
        return BECAUSE[type(reason)]

    def verdict(self, answer: Answer | None) -> Remark:
        """What to say when the search has run to its end."""
        if answer is None:
            return Remark("No solution.", "Every way to go on has been tried.")
        return Remark("Solved.", "Every move keeps the rules.")

    def pages(self, now: Situation) -> list[Page]:
        """What the film says. A dead end has a page for each cause."""
        last, coming = now.last, now.coming
        choice = self.choice(now) if self.is_choice(now) else None
        if last is None:
            opening = page("The search begins here.", self.methods[now.strategy])
            return [opening, choice] if choice else [opening]
        if choice:
            return [choice]
        if coming and not coming.placing:
            pages = self.causes(now, coming) if last.placing else [self._given_up(last, coming)]
            which = f"the latest {self.noun}" if last.placing else "the one before"
            this = self.point_at(coming.move, LOOK, which)
            has_next = now.after_that and now.after_that.placing
            too, then = "" if last.placing else " too", ", and another is tried"
            ending = say(f"So {{}} is taken back{too}{then if has_next else ''}.", this)
            if last.placing and not self.is_to_blame(now, coming):
                ending = say("The cause is earlier, but the way back begins with {}.", this)
            pages = [each._replace(unspoken=(this, *each.unspoken)) for each in pages]
            return [*pages[:-1], pages[-1].and_then(ending)]
        if last.placing:
            return [page(say("Try {}.", self.point_at(last.move, LOOK)), self.because(last.reason))]
        failed = self.point_at(last.move, TROUBLE, f"That {self.noun}")
        if coming is None:
            return [page(say("{} is taken back.", failed))]
        other = self.point_at(coming.move, LOOK, "this one")._replace(kind=Kind.SHAPE)
        return [page(say("{} is taken back.", failed), say("Next it tries {}.", other))]

    def is_choice(self, now: Situation) -> bool:
        """Whether Fewest first has just counted its candidates, and is about to take the best."""
        if now.strategy is not Strategy.FEWEST or (now.last and not now.last.placing):
            return False
        return now.coming is not None and isinstance(now.coming.reason, self.choices)

    def choice(self, now: Situation) -> Page | None:
        """The count on each candidate for the coming move."""
        return None

    def closing(self, answer: Answer | None, now: Situation) -> Page:
        """What the film says at its end."""
        return page(*self.verdict(answer))

    def causes(self, now: Situation, undo: Step[M]) -> list[Page]:
        """Why the latest move is a dead end."""
        return [page("It can go no further.", self.because(undo.reason))]

    def is_to_blame(self, now: Situation, undo: Step[M]) -> bool:
        """Whether the latest move made this dead end, and did not merely come just before it."""
        return True

    def unnoticed_trouble(self, now: Situation) -> Page | None:
        """Marks on whatever already rules an answer out, with a line that says what they mean."""
        return None

    def _given_up(self, last: Step[M], undo: Step[M]) -> Page:
        failed = self.point_at(last.move, TROUBLE, f"That {self.noun}")
        return page(say("{} is taken back.", failed), self.because(undo.reason))

    def row_name(self, depth: int) -> str:
        """For a row of the tree."""
        return f"{depth:,}" if depth else "depth"

    def node_label(self, step: Step[M]) -> str:
        """A few characters for the move's node of the tree."""
        return self.point_at(step.move, LOOK).name

    def node_name(self, step: Step[M], depth: int) -> str:
        """What a sentence about the move's node begins with."""
        return f"{self.noun.title()} {self.row_name(depth)}"

    def judgement(self, undo: Step[M], depth: int, *, had_better: bool) -> str:
        """A move that fails is a mistake only if another in its place would have worked."""
        return f"{self.node_name(undo, depth)} {'was a mistake' if had_better else 'led nowhere'}."

    def worked(self, undo: Step[M]) -> bool:
        """Whether a move that is taken back was a good one all the same."""
        return False

    def move_as_json(self, move: M) -> tuple[int, ...]:
        return move

    def log_line(self, step: Step[M]) -> str:
        return f"{'place' if step.placing else 'undo'} {self.point_at(step.move, LOOK).name}"

    def from_the_start(self) -> Self | None:
        """The same puzzle without the player's moves, if there are any."""
        return None

    def known_hopeless(self) -> str | None:
        """Why there is no answer, if that is known without a search."""
        return None

    def spot_of(self, move: M) -> Hashable:
        """What the heat overlay counts this move's undos under."""
        return move
