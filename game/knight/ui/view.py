"""The picture of a knight's tour."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from game.engine.model.piece import Pieces
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Point
from game.engine.ui.renderer import render
from game.engine.ui.theme import Style
from game.knight.model.choices import choices_at
from game.knight.model.game import KnightGame
from game.knight.model.knight import Knight
from game.knight.ui import lights
from game.knight.ui.painters import PAINTERS
from game.knight.ui.tour_layer import TourLayer
from game.playback.model.playback import Playback
from game.playback.ui.grid import GridView
from solvers.cells import Cell
from solvers.knight.rules import Jump, TourSpec
from solvers.knight.steps import Cramped, WayHome
from solvers.search import Step

HOP_SECONDS, LANDING_SECONDS = 0.32, 0.3
MARKS_FROM = 16  # layout units for each square
LEGIBLE_SPEED = 15  # steps a second, up to which a choice is shown and a jump is heard
NOTES = 15
CLOSE_UPS = ((8, 48), (30, 34), (60, 22))  # up to a speed, the units for each square


class KnightView(GridView):
    def __init__(self, spec: TourSpec, begun: Sequence[Cell] = ()) -> None:
        self.knights: Pieces[int, Knight] = Pieces()
        super().__init__(spec.rows, spec.cols, self.knights)
        self.spec, self.path = spec, TourLayer(spec)
        self.can_follow = max(spec.rows, spec.cols) > 20
        self.following = max(spec.rows, spec.cols) > 40
        self._begun = _numbered(begun)  # what a search starts from
        self._head: Jump | None = None
        self._step: Step[Jump] | None = None  # of a search, the latest
        self._limit: frozenset[Cell] | None = None
        self._is_full = self._is_legible = self._gliding = False
        self._since_landing = self._since_full = math.inf
        self.show(begun, seconds=0)

    @property
    def moving(self) -> bool:
        lit = self._since_full < lights.run_seconds(self.spec.squares) + 1
        landing = self._since_landing < LANDING_SECONDS
        return super().moving or self.path.behind or lit or landing or self._gliding

    def show(self, path: Sequence[Cell], seconds: float = HOP_SECONDS) -> None:
        moves = _numbered(path)
        self.path.show(moves)
        self._arrange(moves[-1] if moves else None, seconds, is_full=self.spec.is_done(path))

    def show_attempt(self, attempt: KnightGame) -> None:
        self.show(attempt.path)
        self.reveal(attempt.position.square, margin=3)

    def show_search(self, playback: Playback[Any], seconds: float) -> None:
        self._playback, standing = playback, playback.moment.standing
        heads = (step.move for step in reversed(standing) if step.reason != WayHome())
        head = next(heads, self._begun[-1] if self._begun else None)
        self._step = playback.step_shown
        self._is_legible = not playback.playing or playback.pace.speed <= LEGIBLE_SPEED
        reason = self._step.reason if self._step else None
        self._limit = reason.limit if isinstance(reason, Cramped) else None
        moves = self._begun + [step.move for step in standing]
        # The line to the head is left to the glow, which draws it as far as the knight has come.
        in_the_air = self._step and moves and moves[-1] == head
        self.path.show(moves[:-1] if in_the_air else moves, settled=not playback.at_end)
        self._arrange(head, seconds, is_full=playback.at_end and len(moves) == self.spec.squares)
        if head and not self.fills_window:
            self.reveal(head.square, margin=3)

    def sound_of(self, step: Step[Any], speed: float) -> tuple[str, str] | None:
        if not step.placing:
            return super().sound_of(step, speed)
        note = min(NOTES - 1, NOTES * (step.move.number - 1) // self.spec.squares)
        return (f"jump_{note}", "knight") if speed <= LEGIBLE_SPEED else None

    def _arrange(self, head: Jump | None, seconds: float, *, is_full: bool) -> None:
        if is_full != self._is_full:
            self._is_full, self._since_full = is_full, 0 if is_full and self._head else math.inf
        if head != self._head and seconds > 0.1:
            self._since_landing = -0.6 * seconds
        self._head = head
        x, y = (head.col + 0.5, head.row + 0.5) if head else (0, 0)
        self.knights.arrange([0] if head else [], lambda _: Knight(x, y), 0)
        for knight in self.knights.standing.values():
            knight.move_to((x, y), seconds)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._since_landing += seconds
        self._since_full += seconds
        self._gliding = self.fills_window and self.can_follow and self._aim_camera(seconds)

    def _aim_camera(self, seconds: float) -> bool:
        """The faster the film, the wider the view. At the end it has the whole board."""
        playback, knight = self._playback, self.knights.standing.get(0)
        if not (self.following and playback and knight) or playback.at_end:
            return self.camera.glide(0, self.camera.centre, seconds)
        speed = playback.pace.speed if playback.playing else 0
        unit = next((unit for fastest, unit in CLOSE_UPS if speed <= fastest), 0)
        moved = self.camera.glide(unit, knight.ground, seconds)
        self.camera.reveal(knight.ground, margin=3)
        return moved

    def cells_of_spot(self, spot: Any) -> Iterable[Cell]:
        return [spot]

    def draw_board(self, canvas: Canvas) -> None:
        view, step = self.camera.view, self._step
        self.path.draw(canvas, view, *self.visible(), self.ground)
        self.draw_heat(canvas)
        self._draw_givens(canvas)
        if self._limit:
            self._shade_beyond(canvas, self._limit)
        if step:
            self._draw_newest(canvas, step)
        elif self._is_full:
            self._draw_finish(canvas)
        if step and not step.placing:
            if view.unit >= MARKS_FROM:
                self._draw_refused(canvas, step.move)
            self.mark(canvas, step.move.square, "undo", "cross")
        for knight in self.knights:
            ground = view.point(*knight.ground)
            if view.unit < 2 * MARKS_FROM and self.labelled:
                lights.draw_halo(canvas, ground, 30, "yellow")
            if 0 <= (landed := self._since_landing / LANDING_SECONDS) < 1:
                radius = round(view.unit * (0.3 + 0.3 * landed) / 2) * 2
                canvas.disc(ground, radius, "ink", border=2, opacity=0.6 * (1 - landed))
        render(canvas, view, PAINTERS, self.knights)
        if step and step.placing and isinstance(step.reason, Cramped) and self.labelled:
            self._draw_choices(canvas, step.move)

    def _centres(self, numbers: Iterable[int]) -> list[Point]:
        squares = self.path.square_of
        return [self.cell_box(squares[number]).centre for number in numbers if number in squares]

    def _draw_newest(self, canvas: Canvas, step: Step[Jump]) -> None:
        knight, head, unit = self.knights.standing.get(0), self._head, self.camera.unit
        if not (knight and head):
            return
        ground = self.camera.view.point(*knight.ground)
        colour = self.path.shade(canvas, head.number)
        tail = [self.path.before(head.number)]
        while tail[-1] and len(tail) < lights.TAIL:
            tail.append(self.path.before(tail[-1]))
        points = self._centres(reversed(tail))
        at_head = self.cell_box(head.square).centre
        clear = self.path.disc_radius(unit)
        lights.draw_glow(
            canvas, [*points, ground if step.placing else at_head], colour, unit, clear
        )
        if not step.placing:  # the knight reels the line in as it goes back
            canvas.dashed([self.cell_box(step.move.square).centre, at_head], "undo", 1.5, dash=5)
            canvas.line(at_head, ground, "undo", min(5, max(2, unit / 9)))

    def _draw_finish(self, canvas: Canvas) -> None:
        total, unit = self.spec.squares, self.camera.unit
        share = self._since_full / lights.run_seconds(total)
        if share < 1:
            front = round(share * total) + 1
            points = self._centres(range(front - max(5, min(250, total // 12)), front + 1))
            lights.draw_glow(
                canvas, points, canvas.colour("yellow"), unit, self.path.disc_radius(unit)
            )
            lights.draw_halo(canvas, points[-1], max(22, unit * 0.6), "yellow")
        elif self.spec.closed:
            last, first = self._centres((total, 1))
            lights.draw_glow(
                canvas, [last, first], canvas.colour("yellow"), unit, self.path.disc_radius(unit)
            )
            if (burst := self._since_full - lights.run_seconds(total)) < 1:
                canvas.disc(
                    first, round(10 + 20 * burst) * 3, "yellow", border=3, opacity=1 - burst
                )

    def _shade_beyond(self, canvas: Canvas, limit: frozenset[Cell]) -> None:
        """The squares to which the search does not look just now, in runs along each row."""
        rows, cols = self.visible()
        for row in rows:
            for is_lit, run in groupby(cols, key=lambda col: (row, col) in limit):
                if not is_lit:
                    squares = list(run)
                    box = self.cell_box((row, squares[0]), len(squares))
                    canvas.rounded(box, self.ground, 0, opacity=0.6)

    def _draw_choices(self, canvas: Canvas, taken: Jump) -> None:
        before, unit = self.path.square_of.get(taken.number - 1), self.camera.unit
        if not (before and self._is_legible and unit >= MARKS_FROM):
            return
        counts = choices_at(self.spec, before, taken.square, self.path.number_at, self._limit)
        for square, exits in counts.items():
            if square != taken.square:
                self.mark_jump(canvas, square, str(exits), "dim")
        box, radius = self.cell_box(taken.square), max(8, unit * 0.19)
        corner = box.right - unit * 0.14, box.y + unit * 0.16
        canvas.disc(corner, radius, "place")
        canvas.text(
            str(counts[taken.square]), corner, Style(radius * 1.4, "Bold"), "on_accent", CENTRE
        )

    def _draw_givens(self, canvas: Canvas) -> None:
        for given in self.spec.givens:
            box = self.cell_box(given.square)
            canvas.rounded(box.inset(box.w * 0.06), "gold", box.w * 0.1, border=2)
            if given.square not in self.path.number_at:
                canvas.text(
                    str(given.number), box.centre, Style(box.w * 0.36, "Bold"), "yellow", CENTRE
                )

    def _draw_refused(self, canvas: Canvas, undone: Jump) -> None:
        """The jumps onward that land on a visited square."""
        unit, start = self.camera.unit, self.cell_box(undone.square).centre
        for square in self.spec.jumps(undone.square):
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

    def mark_jump(self, canvas: Canvas, square: Cell, label: str, paint: str = "place") -> None:
        box = self.cell_box(square)
        radius = max(8 if label else 4, box.w * 0.24)
        canvas.disc(box.centre, radius, "ground")
        canvas.disc(box.centre, radius, paint, border=max(1.5, box.w * 0.03))
        canvas.text(label, box.centre, Style(radius * 1.3, "Semibold"), paint, CENTRE)


def _numbered(path: Sequence[Cell]) -> list[Jump]:
    return [Jump(row, col, number) for number, (row, col) in enumerate(path, 1)]
