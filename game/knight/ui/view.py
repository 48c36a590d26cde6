"""The picture of a knight's tour."""

from collections.abc import Iterable, Sequence
from typing import Any

from game.engine.model.piece import Pieces
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.renderer import render
from game.engine.ui.theme import Style
from game.knight.model.game import KnightGame
from game.knight.model.knight import Knight
from game.knight.ui.painters import PAINTERS
from game.knight.ui.path_layer import PathLayer
from game.player.model.playback import Playback
from game.player.ui.grid import GridView
from solvers.cells import Cell
from solvers.knight.reasons import WayHome
from solvers.knight.tours import Jump, Quest

HOP_SECONDS = 0.32
REFUSALS_FROM = 20  # layout units for each square


class KnightView(GridView):
    def __init__(self, quest: Quest, begun: Sequence[Cell] = ()) -> None:
        self.knights: Pieces[int, Knight] = Pieces()
        super().__init__(quest.rows, quest.cols, self.knights)
        self.path = PathLayer(quest)
        self._begun = _numbered(begun)  # what a search starts from
        self._head: Jump | None = None
        self._undone: Jump | None = None
        self.show(begun, seconds=0)

    @property
    def moving(self) -> bool:
        return super().moving or bool(self.path.stale)

    def show(self, path: Sequence[Cell], seconds: float = HOP_SECONDS) -> None:
        moves = _numbered(path)
        self._arrange(moves, moves[-1] if moves else None, seconds)

    def show_attempt(self, attempt: KnightGame) -> None:
        self.show(attempt.path)
        self.reveal(attempt.position.square, margin=3)

    def show_search(self, playback: Playback[Any], seconds: float) -> None:
        self._playback = playback
        standing = playback.moment.standing
        heads = (step.move for step in reversed(standing) if step.reason != WayHome())
        head = next(heads, self._begun[-1] if self._begun else None)
        self._arrange(self._begun + [step.move for step in standing], head, seconds)
        undone = [step.move for step in playback.recent(1) if not step.placing]
        self._undone = undone[0] if undone and not playback.at_end else None
        if head:
            self.reveal(head.square, margin=3)

    def _arrange(self, moves: list[Jump], head: Jump | None, seconds: float) -> None:
        self.path.show(moves)
        self._head = head
        x, y = (head.col + 0.5, head.row + 0.5) if head else (0, 0)
        self.knights.arrange([0] if head else [], lambda _: Knight(x, y), 0)
        for knight in self.knights.standing.values():
            knight.move_to((x, y), seconds)

    def cells_of_spot(self, spot: Any) -> Iterable[Cell]:
        return [spot]

    def draw_board(self, canvas: Canvas) -> None:
        self.path.draw(canvas, self.camera.box, self.camera.view, self.ground)
        self.draw_heat(canvas)
        if self._undone:
            self._draw_refused(canvas, self._undone)
            self.mark(canvas, self._undone.square, "undo", "cross")
            if self._head and self._head.number + 1 == self._undone.number:
                ends = [self.cell_box(jump.square).centre for jump in (self._undone, self._head)]
                canvas.dashed(ends, "undo", min(3, self.camera.unit / 12), dash=5)
        render(canvas, self.camera.view, PAINTERS, self.knights)

    def _draw_refused(self, canvas: Canvas, undone: Jump) -> None:
        """The jumps onward that land on a visited square."""
        unit, start = self.camera.unit, self.cell_box(undone.square).centre
        for square in self.path.quest.jumps(undone.square) if unit >= REFUSALS_FROM else ():
            if square in self.path.number_at:
                end = self.cell_box(square).centre
                canvas.dashed([start, end], canvas.mix("cell", "undo", 0.6), 1.5, dash=3)
                canvas.disc(end, unit * 0.42, "undo", border=2)

    def mark(self, canvas: Canvas, square: Sequence[int], paint: str, icon: str = "") -> None:
        box = self.cell_box(square)
        box = box.inset(box.w * 0.04)
        canvas.rounded(box, paint, box.w * 0.09, opacity=0.16)
        canvas.rounded(box, paint, box.w * 0.09, border=min(2.5, box.w / 10))
        if icon:
            canvas.icon(icon, box.centre, box.w * 0.4, paint)

    def mark_jump(self, canvas: Canvas, square: Cell, label: str) -> None:
        box = self.cell_box(square)
        radius = max(4, box.w * 0.24)
        canvas.disc(box.centre, radius, "ground")
        canvas.disc(box.centre, radius, "place", border=max(1.5, box.w * 0.03))
        canvas.text(label, box.centre, Style(radius * 1.2, "Semibold"), "place", CENTRE)


def _numbered(path: Sequence[Cell]) -> list[Jump]:
    return [Jump(row, col, number) for number, (row, col) in enumerate(path, 1)]
