"""What the film screen and the terminal need to know about a puzzle, and nothing more."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any, Generic, Self, TypeVar

from game.engine.model.words import Remark
from game.playback.model.calls import CallLog
from game.playback.model.playback import Playback
from game.playback.model.recording import Recording
from solvers.search import AllTried, Listener, NextOption, NoOption, Reason, Step, Strategy

M = TypeVar("M", bound=tuple[int, ...])  # the puzzle's type of move
Answer = TypeVar("Answer")


BECAUSE: Mapping[type[Reason], str] = {
    NextOption: "It is the next move that the rules allow.",
    NoOption: "No move was possible after it.",
    AllTried: "Every move after it has failed.",
}


class Problem(ABC, Generic[M, Answer]):
    """A position to search from, and the words for what the search does there."""

    @abstractmethod
    def search(self, strategy: Strategy, listener: Listener) -> Answer | None: ...

    @abstractmethod
    def summary(self) -> str: ...

    @abstractmethod
    def move_name(self, move: M) -> str: ...

    def recording(self, strategy: Strategy) -> Recording[Answer | None]:
        search = partial(self.search, strategy)
        return Recording(lambda keep: CallLog(keep).run(search), self.spot_of)

    def explain(self, step: Step[M]) -> Remark:
        title = f"{'Try' if step.placing else 'Take back'} {self.move_name(step.move)}."
        return Remark(title, self.because(step.reason))

    def caption(self, playback: Playback[Any]) -> Remark:
        """What has just happened, at that playback's moment."""
        if playback.at_end:
            return self.verdict(playback.recording.answer)
        if step := playback.step_shown:
            return self.explain(step)
        if playback.moment.index:
            return Remark("The oldest step kept.", "Earlier ones were let go.")
        return Remark("Nothing is placed yet.", "The search begins here.")

    def because(self, reason: Reason) -> str:
        """A reason in words. A puzzle with reasons of its own extends this."""
        return BECAUSE[type(reason)]

    def verdict(self, answer: Answer | None) -> Remark:
        """What to say when the search has run to its end."""
        if answer is None:
            return Remark("No solution.", "Every way to go on has been tried.")
        return Remark("Solved.", "Every move keeps the rules.")

    def move_as_json(self, move: M) -> tuple[int, ...]:
        return move

    def log_line(self, step: Step[M]) -> str:
        return f"{'place' if step.placing else 'undo'} {self.move_name(step.move)}"

    def from_the_start(self) -> Self | None:
        """The same puzzle without the player's moves, if there are any."""
        return None

    def known_hopeless(self) -> str | None:
        """Why there is no answer, if that is known without a search."""
        return None

    def spot_of(self, move: M) -> Hashable:
        """What the heat overlay counts this move's undos under."""
        return move
