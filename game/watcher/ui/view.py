"""The picture of any search on a grid, with the values in its cells."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from game.engine.model.piece import Pieces
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import Style
from game.knight.ui.view import KnightView
from game.playback.model.playback import Playback
from game.playback.ui.grid import GridView
from game.rectangula.ui.view import RectangulaView
from game.watcher.model.film import Written
from game.watcher.model.script import Script, Stage, Wrote
from solvers.cells import Cell
from solvers.knight.rules import TourSpec
from solvers.rectangula.board import Board, area_text
from solvers.search import Step

COLOURS = 8
TEXT_FROM = 14  # layout units for each cell


class ValuesView(GridView):
    def __init__(self, rows: int, cols: int, givens: Mapping[Cell, str]) -> None:
        super().__init__(max(1, rows), max(1, cols), Pieces())
        self.givens, self.is_empty = givens, rows * cols == 0
        self._marks: list[Written] = []
        self._step: Step[Written] | None = None

    def show_attempt(self, attempt: Iterable[Written]) -> None:
        self._marks = list(attempt)

    def show_search(self, playback: Playback[Any], seconds: float) -> None:
        self._playback = playback
        self._step = playback.step_shown
        self.show_attempt(step.move for step in playback.moment.standing)

    def cells_of_spot(self, spot: Any) -> Iterable[Cell]:
        mark: Written = spot
        return mark.cells

    def draw(self, canvas: Canvas, box: Box) -> None:
        if not self.is_empty:
            super().draw(canvas, box)

    def draw_board(self, canvas: Canvas) -> None:
        unit, fills, words = self.camera.unit, {}, dict(self.givens)
        for depth, mark in enumerate(self._marks):
            shade = canvas.mix("region0", "region1", min(1, depth / max(8, self.rows * 2)))
            for cell in mark.cells:
                fills[cell] = f"region{depth % COLOURS}" if len(mark.cells) > 1 else shade
                words[cell] = words.get(cell) or mark.label or str(depth + 1)
        for cell in product(*self.visible()):
            box = self.cell_box(cell).inset(unit * 0.03)
            paint = fills.get(cell, "line" if cell in self.givens else "cell")
            if unit < TEXT_FROM:
                canvas.fill(box, paint)
                continue
            canvas.rounded(box, paint, unit * 0.1)
            style = Style(unit * 0.44, "Semibold")
            ink = "ink" if cell in fills else "dim"
            canvas.text(words.get(cell, ""), box.centre, style, ink, CENTRE, box.w * 0.9)
        if self._step:
            self._draw_step(canvas, self._step)

    def _draw_step(self, canvas: Canvas, step: Step[Written]) -> None:
        unit = self.camera.unit
        for cell in step.move.cells:
            box = self.cell_box(cell).inset(unit * 0.03)
            canvas.rounded(box, "place" if step.placing else "undo", unit * 0.1, border=2.5)
            if not step.placing:
                canvas.icon("cross", box.centre, unit * 0.4, "undo")


class TheirKnightView(KnightView):
    """Its numbers are those on the student's board, which a forgotten undo puts out of order."""

    def show_search(self, playback: Playback[Any], seconds: float) -> None:
        written = {
            step.move.number: int(step.reason.label)
            for step in playback.moment.standing
            if isinstance(step.reason, Wrote) and step.reason.label.isdecimal()
        }
        is_a_flag = len(written) > 1 and len(set(written.values())) == 1  # such as 1 for visited
        in_order = all(number == value for number, value in written.items())
        self.path.renumber({} if is_a_flag or in_order else written)
        super().show_search(playback, seconds)


def view_of(script: Script) -> GridView:
    film, puzzle = script.film, script.film.puzzle
    view: GridView
    if script.stage is Stage.RECTANGLES and isinstance(puzzle, Board):
        view = RectangulaView(puzzle, [] if film.entries else [mark.bounds for mark in film.answer])
    elif script.stage is Stage.TOUR and isinstance(puzzle, TourSpec):
        answer = [] if film.entries else [mark.cells[0] for mark in film.answer]
        view = TheirKnightView(puzzle, answer)
    elif isinstance(puzzle, Board):
        view = ValuesView(*film.size, {clue.cell: area_text(clue.area) for clue in puzzle.clues})
    else:
        view = ValuesView(*film.size, film.givens)
    view.from_zero = True
    return view
