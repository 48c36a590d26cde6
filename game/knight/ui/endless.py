"""The "Endless tours" screen, which plays one tour after another with no input."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.knight.content import shapes
from game.knight.model.problem import KnightProblem
from game.knight.ui.programme import make_tour_subject
from game.playback.ui.full_window import FullWindow
from game.playback.ui.search_scene import SearchScene
from solvers.knight.rules import TourSpec
from solvers.search import Strategy

ENDLESS = Action("ENDLESS", "e")
REST_SECONDS = 7  # how long a finished tour stays on the screen
SIZES = ((8, 8), (12, 20), (6, 10), (20, 32), (10, 16), (30, 48), (15, 24), (60, 96))


def _generate_boards(rng: Random) -> Iterator[TourSpec]:
    """Yield boards without end. Rectangles alternate with shaped boards, such as the heart."""
    shaped = list(shapes().values())
    rng.shuffle(shaped)
    for (rows, cols), shape in zip(cycle(SIZES), cycle(shaped)):
        yield TourSpec(rows, cols, closed=rng.random() < 0.5)
        yield shape


class EndlessScene(SearchScene):
    """A screen that shows the Smart search on one board, waits, and then starts the next board."""

    def __init__(self, app: App) -> None:
        self._boards = _generate_boards(Random(app.seed))
        super().__init__(app, make_tour_subject(next(self._boards), None), Strategy.SMART)
        self.title = "Endless tours"
        self.full_window = FullWindow()
        self._rested = 0.0

    def commands(self) -> Commands:
        return {**super().commands(), actions.BACK: self.close}

    @property
    def moving(self) -> bool:
        return super().moving or self.playback.at_end

    def update(self, seconds: float) -> None:
        self.playback.stops = False
        super().update(seconds)
        self._rested = self._rested + seconds if self.playback.at_end else 0
        if self._rested > REST_SECONDS:
            spec = next(self._boards)
            self.open(KnightProblem(spec, None), Strategy.SMART)
