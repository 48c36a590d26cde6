"""A view that any puzzle on a grid can use to draw its board."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

from game.engine.model.entity import Look
from game.engine.model.piece import USUAL_SECONDS, Pieces
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.renderer import Painter, render
from game.engine.ui.theme import Style
from game.playback.model.search_playback import SearchPlayback
from game.playback.ui.grid import GridView
from game.puzzle.model.attempt import Attempt
from game.puzzle.model.token import Token
from solvers.cells import Cell

Values: TypeAlias = Mapping[Cell, str]


class TokenView(GridView):
    """A board with light and dark cells, which shows each value in a circle (a `Token`).

    A position is a sequence of moves, and `values_of(move)` returns the text for each cell that the
    move fills.
    """

    def __init__(
        self, rows: int, cols: int, values_of: Callable[[Any], Values], begun: Sequence[Any] = ()
    ) -> None:
        self.tokens: Pieces[tuple[Cell, str], Token] = Pieces()
        super().__init__(rows, cols, self.tokens)
        self._values_of = values_of
        self._begun = tuple(begun)  # the moves that were made before the search started
        self._arrange(begun, seconds=0)

    def show_attempt(self, attempt: Attempt[Sequence[Any]]) -> None:
        self._arrange(attempt.position, USUAL_SECONDS)

    def show_search(self, playback: SearchPlayback[Any], seconds: float) -> None:
        self._playback = playback
        self._arrange([*self._begun, *(step.move for step in playback.moment.standing)], seconds)

    def _arrange(self, moves: Iterable[Any], seconds: float) -> None:
        values = {cell: value for move in moves for cell, value in self._values_of(move).items()}
        self.tokens.arrange(values.items(), lambda key: Token(*key), seconds)

    def cells_of_spot(self, spot: Any) -> Iterable[Cell]:
        return self._values_of(spot)

    def draw_board(self, canvas: Canvas) -> None:
        for row, col in product(*self.visible()):
            canvas.fill(self.cell_box((row, col)), "cell" if (row + col) % 2 else "line")
        self.draw_heat(canvas)
        render(canvas, self.camera.view, PAINTERS, self.tokens)

    def draw_small(self, canvas: Canvas, box: Box, moves: Sequence[Any]) -> None:
        view = Viewport.fit_into(box, self.cols, self.rows)
        canvas.draw_rounded_box(view.box(0, 0, self.cols, self.rows), "panel", 4)
        for some, paint in (((*self._begun, *moves), "grid"), (moves[-1:], "yellow")):
            for row, col in (cell for move in some for cell in self._values_of(move)):
                canvas.draw_disc(view.point(col + 0.5, row + 0.5), view.unit * 0.42, paint)


def _paint_token(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    canvas.draw_disc(box.centre, box.w / 2, look.colour)
    canvas.draw_text(
        look.name, box.centre, Style(box.w * 0.55, "Bold"), "on_accent", CENTRE, box.w * 0.8
    )


PAINTERS: Mapping[str, Painter] = {"token": _paint_token}
