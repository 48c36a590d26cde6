"""The live pictures on the home screen's cards, and the player's progress in each game."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any

from game.engine.model.piece import Pieces
from game.engine.model.words import count
from game.engine.storage.shelf import Shelf
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.jobs import budget
from game.engine.ui.renderer import render
from game.invaders.saves import SCORES
from game.invaders.ui.demo import Demo
from game.knight import saves as knight_saves
from game.knight.model.problem import KnightProblem
from game.knight.saves import TOURS
from game.knight.ui.view import KnightView
from game.nim import saves as nim_saves
from game.nim.model.game import Opponent, computer_move
from game.nim.model.stick import Stick
from game.nim.ui.painters import PAINTERS
from game.player.model.playback import Pace, Playback
from game.player.model.problem import Problem
from game.player.model.recording import Recording
from game.player.ui.grid import GridView
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.saves import PUZZLES
from game.rectangula.ui.view import RectangulaView
from solvers.knight.tours import Quest
from solvers.nim.rules import Rules, after
from solvers.rectangula.generator import generate
from solvers.rectangula.reasoning import Grade
from solvers.search import Strategy, finish

REST_SECONDS = 2.5


class Preview(ABC):
    def __init__(self, app: App) -> None:
        self.app = app

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    @abstractmethod
    def progress(self) -> str: ...


class InvadersPreview(Preview):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.demo = Demo()

    def update(self, seconds: float) -> None:
        self.demo.update(seconds)

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.rounded(box, "space", 12)
        self.demo.field.draw(canvas, box)

    def progress(self) -> str:
        scores = self.app.store.load(SCORES)
        best = max(map(scores.best, scores.tables), default=0)
        return f"Best {best:,}" if best else "Set a first score"


class SearchPreview(Preview):
    """A real search, played over and over."""

    def __init__(
        self,
        app: App,
        view: GridView,
        problem: Problem[Any, Any],
        strategy: Strategy,
        opening: int,
    ) -> None:
        super().__init__(app)
        self.view = view
        view.labelled = False
        pace = Pace()
        pace.choose(2)
        self.playback = Playback(Recording(problem.search(strategy), problem.spot_of), pace)
        self.playback.advance(opening, lambda: True)
        view.show_search(self.playback, 0)
        self._rested = 0.0

    def update(self, seconds: float) -> None:
        before = self.playback.moment.index
        self._rested = self._rested + seconds if self.playback.at_end else 0
        if self._rested > REST_SECONDS:
            self.playback.toggle()
        self.playback.update(seconds, budget(0.001))
        if self.playback.moment.index != before:
            self.view.show_search(self.playback, 0.2)
        self.view.update(seconds)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.view.draw(canvas, box.inset(12))


class RectangulaPreview(SearchPreview):
    def __init__(self, app: App) -> None:
        board = finish(generate(7, 7, Grade.EASY, Random(102)))  # a starter board would be spoiled
        super().__init__(app, RectangulaView(board), RectangulaProblem(board), Strategy.PLAIN, 24)

    def progress(self) -> str:
        slot = Shelf(self.app.store, PUZZLES).latest_slot()
        if slot is None:
            return "Start with 7 × 7"
        size = slot.key.split()[0].replace("x", " × ")
        return f"{'Solved' if slot.finished else 'Continue'} {size}"


class KnightPreview(SearchPreview):
    def __init__(self, app: App) -> None:
        quest = Quest(8, 8)
        view = KnightView(quest)
        view.path.numbered = False
        super().__init__(app, view, KnightProblem(quest, (0, 0)), Strategy.SMART, 36)

    def progress(self) -> str:
        if tours := self.app.store.load(knight_saves.RECORDS).tours:
            return f"{count(len(tours), 'board')} toured"
        slot = Shelf(self.app.store, TOURS).latest_slot()
        return f"Continue {slot.title.partition(' · ')[0]}" if slot else "Watch a tour"


class NimPreview(Preview):
    PILES = (1, 3, 5)
    MOVE_SECONDS = 1.2

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.sticks: Pieces[tuple[int, int], Stick] = Pieces()
        self.sticks.arrange(
            [(pile, n) for pile, size in enumerate(self.PILES) for n in range(size)],
            lambda key: Stick(*self._home(*key), 26),
            0,
        )
        self.piles: tuple[int, ...] = self.PILES
        self._rng = Random(1)
        self._waited = 0.0
        self._side = 1

    def _home(self, pile: int, index: int) -> tuple[float, float]:
        return 50 + 15 * (index - (self.PILES[pile] - 1) / 2), 20 + 30 * pile

    def update(self, seconds: float) -> None:
        self.sticks.update(seconds)
        self._waited += seconds
        if self._waited < self.MOVE_SECONDS:
            return
        before, self._waited, self._side = self.piles, 0, -self._side
        self.piles = (
            after(before, computer_move(before, Rules(), Opponent.FAIR, self._rng))
            if any(before)
            else self.PILES
        )
        for (pile, index), stick in self.sticks.standing.items():
            x, y = self._home(pile, index)
            if index < max(before[pile], self.piles[pile]):
                stick.move_to((x if index < self.piles[pile] else x + 100 * self._side, y), 0.8)

    def draw(self, canvas: Canvas, box: Box) -> None:
        with canvas.clipped(box):
            render(canvas, Viewport.fitting(box, 100, 100), PAINTERS, self.sticks)

    def progress(self) -> str:
        tallies = [
            tally
            for opponent, tally in self.app.store.load(nim_saves.RECORDS).games.items()
            if opponent != Opponent.PERSON
        ]
        played = sum(map(sum, tallies))
        return (
            f"Won {sum(won for won, _ in tallies)} of {played}" if played else "Beat the computer"
        )


PREVIEWS: dict[str, Callable[[App], Preview]] = {
    "invaders": InvadersPreview,
    "rectangula": RectangulaPreview,
    "knight": KnightPreview,
    "nim": NimPreview,
}
