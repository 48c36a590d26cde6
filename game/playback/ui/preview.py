"""The animated picture that the home screen shows for a puzzle."""

from typing import Any

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.jobs import start_budget
from game.engine.ui.screens import Preview
from game.playback.model.playback import Pace
from game.playback.model.problem import Problem
from game.playback.model.search_playback import SearchPlayback
from game.playback.ui.grid import GridView
from solvers.search import Strategy

REST_SECONDS = 2.5  # the wait at the end, before the search plays again


class SearchPreview(Preview):
    """A preview that plays a real search in a loop. The first time, it starts at step `opening`."""

    def __init__(
        self, view: GridView, problem: Problem[Any, Any], strategy: Strategy, opening: int
    ) -> None:
        self.view = view
        view.labelled, view.ground = False, "ground"
        self.playback = SearchPlayback(problem, problem.recording(strategy), Pace())
        self.playback.stops = False
        self.playback.recording.record(opening, lambda: True)
        self.playback.seek(opening)
        self.playback.toggle()
        view.show_search(self.playback, 0)
        self._rested = 0.0

    def update(self, seconds: float) -> None:
        before = self.playback.moment.index
        self._rested = self._rested + seconds if self.playback.at_end else 0
        if self._rested > REST_SECONDS:
            self.playback.toggle()
        self.playback.update(seconds, start_budget(0.001))
        if self.playback.moment.index != before:
            self.view.show_search(self.playback, 0.2)
        self.view.update(seconds)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.view.draw(canvas, box.inset(12))
