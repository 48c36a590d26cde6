"""What the film and the terminal need to know about a puzzle, and nothing more."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from game.engine.model.marks import LOOK, TROUBLE, Kind, Mark, Page, Text, page, say
from game.engine.model.words import Remark
from game.playback.model.recording import Recording
from solvers.search import AllTried, Listener, NextOption, NoOption, Reason, Step, Strategy

M = TypeVar("M", bound=tuple[int, ...])  # the puzzle's type of move
Answer = TypeVar("Answer")

BECAUSE: Mapping[type[Reason], str] = {
    NextOption: "It is the next move that the rules allow.",
    NoOption: "No move is possible after it.",
    AllTried: "Every move after it has failed.",
}


class Situation(NamedTuple):
    """A moment of a search, with the steps round it."""

    moves: Sequence[Any]  # that stand
    last: Step[Any] | None
    coming: Step[Any] | None
    after_that: Step[Any] | None


class Problem(ABC, Generic[M, Answer]):
    """A position to search from, and the words for what the search does there."""

    noun: ClassVar[str] = "move"
    dead_end: ClassVar[str] = "dead end"  # its name for a move after which there is no other
    goal: ClassVar[str] = "It tries a move and goes on, and takes it back at a dead end."

    @abstractmethod
    def search(self, strategy: Strategy, listener: Listener) -> Answer | None: ...

    @abstractmethod
    def summary(self) -> str: ...

    @abstractmethod
    def point_at(self, move: M, tone: str, words: str = "") -> Mark: ...

    def film_title(self, strategy: Strategy) -> str:
        return f"{strategy.title()} search · {self.summary()}"

    def recording(self, strategy: Strategy) -> Recording[Answer | None]:
        return Recording(partial(self.search, strategy), self.spot_of)

    def because(self, reason: Reason) -> Text:
        """A puzzle with reasons of its own extends this."""
        return BECAUSE[type(reason)]

    def verdict(self, answer: Answer | None) -> Remark:
        """What to say when the search has run to its end."""
        if answer is None:
            return Remark("No solution.", "Every way to go on has been tried.")
        return Remark("Solved.", "Every move keeps the rules.")

    def pages(self, now: Situation) -> list[Page]:
        """What the film says. Only a dead end has several pages: one for each cause."""
        last, coming = now.last, now.coming
        if last is None:
            return [page("The search begins here.", self.goal)]
        if coming and not coming.placing:
            pages = self.causes(now, coming) if last.placing else [self._given_up(last, coming)]
            which = f"the latest {self.noun}" if last.placing else "the one before"
            this = self.point_at(coming.move, LOOK, which)
            has_next = now.after_that and now.after_that.placing
            too, then = "" if last.placing else " too", ", and another is tried"
            ending = say(f"So {{}} is taken back{too}{then if has_next else ''}.", this)
            pages = [each._replace(unspoken=(this, *each.unspoken)) for each in pages]
            return [*pages[:-1], pages[-1].and_then(ending)]
        if last.placing:
            return [page(say("Try {}.", self.point_at(last.move, LOOK)), self.because(last.reason))]
        failed = self.point_at(last.move, TROUBLE, f"That {self.noun}")
        if coming is None:
            return [page(say("{} is taken back.", failed))]
        other = self.point_at(coming.move, LOOK, "this one")._replace(kind=Kind.SHAPE)
        return [page(say("{} is taken back.", failed), say("Next it tries {}.", other))]

    def causes(self, now: Situation, undo: Step[M]) -> list[Page]:
        """Why the latest move is a dead end."""
        return [page("It can go no further.", self.because(undo.reason))]

    def _given_up(self, last: Step[M], undo: Step[M]) -> Page:
        failed = self.point_at(last.move, TROUBLE, f"That {self.noun}")
        return page(say("{} is taken back.", failed), self.because(undo.reason))

    def row_name(self, placement: Step[M], depth: int) -> str:
        """For its row of the tree."""
        return f"move {depth:,}"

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
