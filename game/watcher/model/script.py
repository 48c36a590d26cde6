"""A film, made ready for the film screen: moves that a board can show, and words for them."""

from typing import Any

from game.engine.model.marks import Kind, Mark
from game.engine.model.words import Remark
from game.playback.model.problem import Problem
from game.watcher.model.film import Film
from solvers.search import AllTried, Listener, NextOption, Strategy


class Script(Problem[Any, bool]):
    def __init__(self, film: Film) -> None:
        self.film = film

    def search(self, strategy: Strategy, listener: Listener) -> bool | None:
        for step, _, _ in self.film.entries:
            listener(type(step)(step.move, NextOption() if step.placing else AllTried()))
        return self.film.is_right is not False or None

    def summary(self) -> str:
        return self.film.title

    def point_at(self, move: Any, tone: str, words: str = "") -> Mark:
        return Mark(Kind.CELLS, move.bounds, tone, words or "this move", str(move))

    def verdict(self, answer: bool | None) -> Remark:
        return self.film.findings[0].remark if self.film.findings else self.film.verdict
