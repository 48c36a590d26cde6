"""The widget for the tree of a search. The tree may grow while the search is played."""

from collections.abc import Callable
from typing import Any

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.form import Form
from game.playback.model.search_playback import SearchPlayback
from game.playback.model.search_tree import SearchDiagram
from game.playback.ui.tree import TreeWidget
from game.playback.ui.view import View
from solvers.search import Step

# The tree is painted again when the recording has 1.25 times as many steps as the painted tree. It
# is also painted again when the playback has shown 1.015 times as many.
RECORDING_AHEAD, FILM_AHEAD = 1.25, 1.015
MOVES_LEGEND = (
    ("red", "taken back"),
    ("cyan", "on the board"),
    ("green", "answer"),
    ("line", "to come"),
)
GAME_LEGEND = ("green", "wins for its player"), ("red", "loses"), ("line", "to come")


class SearchTreeWidget(TreeWidget[Step[Any] | None]):
    """Shows the tree of a search. A click on a node calls `seek` with that move's step number."""

    diagram: SearchDiagram | None

    def __init__(
        self,
        playback: SearchPlayback[Any],
        view: View,
        seek: Callable[[int], object],
        name: str = "tree",
    ) -> None:
        super().__init__(
            lambda node: seek(node.began),
            lambda canvas, box, path: view.draw_small(
                canvas, box, [node.value.move for node in path if node.value]
            ),
            name,
        )
        self._playback = playback

    @property
    def moving(self) -> bool:
        return super().moving or self._is_outdated

    @property
    def _is_outdated(self) -> bool:
        playback, recording, diagram = self._playback, self._playback.recording, self.diagram
        if diagram is None or recording.finished:
            return not (diagram and diagram.finished)
        is_passed = playback.index > diagram.length * (FILM_AHEAD if playback.running else 1)
        return is_passed or recording.length > RECORDING_AHEAD * diagram.length

    def show_search(self, canvas: Canvas, form: Form, room: Box) -> None:
        playback = self._playback
        if self._is_outdated and not self.is_painting:
            self.diagram = SearchDiagram(playback.problem, playback.recording)
        self.moment = playback.index
        legend = GAME_LEGEND if playback.problem.undoes_good_moves else MOVES_LEGEND
        self.show_in(canvas, form, room, legend)
