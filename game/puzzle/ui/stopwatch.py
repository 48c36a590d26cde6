"""The clock that counts how long a player works on an attempt."""

from typing import Any

from game.engine.ui.app import App
from game.puzzle.model.attempt import Attempt
from game.puzzle.shelf import Shelf

AWAY_SECONDS = 120  # the clock stops after this long without any input
SAVE_SECONDS = 5


class Stopwatch:
    """Runs an attempt's clock and saves it regularly. The clock stops while the player is away."""

    def __init__(self, app: App, shelf: Shelf[Any]) -> None:
        self._app, self._shelf = app, shelf
        self._idle = 0.0

    def wake(self) -> None:
        self._idle = 0

    def run(self, attempt: Attempt[Any], seconds: float) -> None:
        if not self._app.input.focused or self._idle >= AWAY_SECONDS or attempt.finished:
            return
        before = int(attempt.seconds)
        attempt.seconds += seconds
        self._idle += seconds
        if int(attempt.seconds) != before:
            self._app.redraw()
            if before % SAVE_SECONDS == 0:
                self._shelf.touch(attempt)
