"""The view that draws a knight's tour: the board, the path, the knight and the glow effects."""

import math
from collections.abc import Container, Iterable, Sequence
from itertools import groupby
from typing import Any

import pygame

from game.engine.model.marks import SUPPOSED, TROUBLE, Kind
from game.engine.model.piece import Pieces
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point, Viewport
from game.engine.ui.renderer import render
from game.engine.ui.theme import Style
from game.knight.model.attempt import KnightAttempt
from game.knight.model.knight import Knight
from game.knight.ui import lights
from game.knight.ui.painters import PAINTERS
from game.knight.ui.tour_layer import FEW_SQUARES, TourLayer
from game.playback.model.search_playback import SearchPlayback
from game.playback.ui.grid import GridView
from solvers.cells import Cell
from solvers.knight.rules import Jump, TourSpec
from solvers.knight.steps import Cramped, WayHome
from solvers.search import Step

HOP_SECONDS, LANDING_SECONDS = 0.32, 0.3
HALO_BELOW_SIZE = 32  # on squares narrower than this, the knight glows so that it is easy to find
MIN_SECONDS_FOR_SOUND = 0.06  # a jump that is shown for less time than this makes no sound
NOTES = 15  # the number of jump sounds, which rise in pitch along the tour
# Zoom levels for a camera that follows the knight. For example, if each step lasts at least 0.12
# seconds, the camera zooms until a square is 48 wide.
CLOSE_UPS = ((0.12, 48), (0.03, 34), (0.016, 22))


class KnightView(GridView):
    """The picture of a board with a knight and its path, for an attempt or for a search."""

    def __init__(self, spec: TourSpec, begun: Sequence[Cell] = ()) -> None:
        self.knights: Pieces[int, Knight] = Pieces()
        super().__init__(spec.rows, spec.cols, self.knights)
        self.spec, self.path = spec, TourLayer(spec)
        self.can_follow = max(spec.rows, spec.cols) > 20
        self.following = max(spec.rows, spec.cols) > 40
        self._begun = _number_moves(begun)  # the moves that were made before the search began
        self._head: Jump | None = None  # the knight's current square and move number
        self._step: Step[Jump] | None = None  # the latest step, if a search is being shown
        self._limit: frozenset[Cell] | None = None  # the only squares that the search now considers
        self._is_full = self._gliding = False
        self._since_landing = self._since_full = math.inf
        self._last_picture: pygame.Surface | None = None
        self.show(begun, seconds=0)

    @property
    def moving(self) -> bool:
        lit = self._since_full < lights.run_seconds(self.spec.squares) + 1
        landing = self._since_landing < LANDING_SECONDS
        is_painting = self.behind or self.path.is_stretched
        return super().moving or is_painting or lit or landing or self._gliding

    @property
    def behind(self) -> bool:
        return self.path.behind

    def show(self, path: Sequence[Cell], seconds: float = HOP_SECONDS) -> None:
        """Show `path`, and move the knight to the end of the path in `seconds`."""
        moves = _number_moves(path)
        self.path.show(moves)
        self._move_knight(moves[-1] if moves else None, seconds, is_full=self.spec.is_done(path))

    def show_attempt(self, attempt: KnightAttempt) -> None:
        self.show(attempt.path)
        self.reveal(attempt.position.square, margin=3)

    def show_search(self, playback: SearchPlayback[Any], seconds: float) -> None:
        self._playback, standing = playback, playback.moment.standing
        heads = (step.move for step in reversed(standing) if step.reason != WayHome())
        head = next(heads, self._begun[-1] if self._begun else None)
        self._step = playback.step_shown
        reason = self._step.reason if self._step else None
        self._limit = reason.limit if isinstance(reason, Cramped) else None
        moves = self._begun + [step.move for step in standing]
        # Omit the last jump. `_draw_newest` draws its line, only as far as the moving knight.
        is_jumping = self._step and moves and moves[-1] == head
        self.path.show(moves[:-1] if is_jumping else moves, dimmed=not playback.at_end)
        self._move_knight(
            head, seconds, is_full=playback.at_end and len(moves) == self.spec.squares
        )
        if head and not self.fills_window:
            self.reveal(head.square, margin=3)

    def sound_of(self, step: Step[Any], seconds: float) -> tuple[str, str] | None:
        if not step.placing:
            return super().sound_of(step, seconds)
        note = min(NOTES - 1, NOTES * (step.move.number - 1) // self.spec.squares)
        return (f"jump_{note}", "knight") if seconds > MIN_SECONDS_FOR_SOUND else None

    def _move_knight(self, head: Jump | None, seconds: float, *, is_full: bool) -> None:
        """Move the knight to `head`, and start the effects for a landing or for a finished tour."""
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
        """Move the camera to follow the knight, and return whether the camera is still moving.

        The faster the search plays, the more the camera zooms out. At the end it shows the whole
        board.
        """
        playback, knight = self._playback, self.knights.standing.get(0)
        if not (self.following and playback and knight) or playback.at_end:
            return self.camera.glide(0, self.camera.centre, seconds)
        shown = playback.step_seconds() / playback.pace.speed if playback.playing else math.inf
        unit = next((unit for least, unit in CLOSE_UPS if shown >= least), 0)
        moved = self.camera.glide(unit, knight.ground, seconds)
        self.camera.reveal(knight.ground, margin=3)
        return moved

    def cells_of_spot(self, spot: Any) -> Iterable[Cell]:
        return [spot]

    def draw_marked_board(self, canvas: Canvas) -> None:
        """Draw the board with its arrows and crosses. If it is not ready, show the old picture."""
        self.path.paint(canvas, self.camera.view, *self.visible(), self.ground)
        place, last = canvas.surface.get_clip(), self._last_picture
        if not self.behind:
            super().draw_marked_board(canvas)
            if self.spec.squares > FEW_SQUARES:
                self._last_picture = canvas.surface.subsurface(place).copy()
        elif last and last.get_size() == place.size:
            canvas.surface.blit(last, place)

    def draw_board(self, canvas: Canvas) -> None:
        view, step = self.camera.view, self._step
        self.path.draw(canvas, view, *self.visible())
        self.draw_heat(canvas)
        self._draw_givens(canvas)
        if any(mark.kind is Kind.JUMP and mark.tone in (TROUBLE, SUPPOSED) for mark in self.marks):
            canvas.draw_rounded_box(
                view.box(0, 0, self.cols, self.rows), self.ground, 0, opacity=0.45
            )
        if self._limit:
            self._darken_outside(canvas, self._limit)
        if step:
            self._draw_newest(canvas, step)
        elif self._is_full:
            self._draw_finish(canvas)
        for knight in self.knights:
            ground = view.point(*knight.ground)
            if view.unit < HALO_BELOW_SIZE and self.labelled:
                lights.draw_halo(canvas, ground, 30, "yellow")
            if 0 <= (landed := self._since_landing / LANDING_SECONDS) < 1:
                radius = round(view.unit * (0.3 + 0.3 * landed) / 2) * 2
                canvas.draw_disc(ground, radius, "ink", border=2, opacity=0.6 * (1 - landed))
        render(canvas, view, PAINTERS, self.knights)

    def _list_centres(self, numbers: Iterable[int]) -> list[Point]:
        """Return the screen position of each of these moves that is on the path."""
        squares = self.path.square_of
        return [self.cell_box(squares[number]).centre for number in numbers if number in squares]

    def _draw_newest(self, canvas: Canvas, step: Step[Jump]) -> None:
        """Draw a glow along the newest jumps of a search."""
        knight, head, unit = self.knights.standing.get(0), self._head, self.camera.unit
        if not (knight and head):
            return
        ground = self.camera.view.point(*knight.ground)
        colour = self.path.colour_of(canvas, head.number)
        points = self._list_centres(range(head.number - lights.TAIL, head.number))
        at_head = self.cell_box(head.square).centre
        gap = self.path.disc_radius(unit)
        lights.draw_glow(canvas, [*points, ground if step.placing else at_head], colour, unit, gap)
        if not step.placing and knight.progress < 1:  # A red line shrinks as the knight goes back.
            canvas.draw_line(at_head, ground, "red", min(5, max(2, unit / 9)))

    def _draw_finish(self, canvas: Canvas) -> None:
        """Draw a light that runs along a finished tour, and then the last jump of a closed tour."""
        total, unit = self.spec.squares, self.camera.unit
        share = self._since_full / lights.run_seconds(total)
        green, gap = canvas.colour("green"), self.path.disc_radius(unit)
        if share < 1:
            front = round(share * total) + 1
            points = self._list_centres(range(front - max(5, min(250, total // 12)), front + 1))
            lights.draw_glow(canvas, points, green, unit, gap)
            lights.draw_halo(canvas, points[-1], max(22, unit * 0.6), "green")
        elif self.spec.closed:
            last, first = self._list_centres((total, 1))
            lights.draw_glow(canvas, [last, first], green, unit, gap)
            if (burst := self._since_full - lights.run_seconds(total)) < 1:
                canvas.draw_disc(
                    first, round(10 + 20 * burst) * 3, "green", border=3, opacity=1 - burst
                )

    def _darken_outside(self, canvas: Canvas, limit: frozenset[Cell]) -> None:
        """Darken the squares outside `limit`, which the search is ignoring for now."""
        rows, cols = self.visible()
        for row in rows:
            for is_lit, run in groupby(cols, key=lambda col: (row, col) in limit):
                if not is_lit:
                    squares = list(run)
                    box = self.cell_box((row, squares[0]), len(squares))
                    canvas.draw_rounded_box(box, self.ground, 0, opacity=0.6)

    def _draw_givens(self, canvas: Canvas) -> None:
        for given in self.spec.givens:
            box = self.cell_box(given.square)
            canvas.draw_rounded_box(box.inset(box.w * 0.06), "dim", box.w * 0.1, border=2)
            if given.square not in self.path.number_at:
                canvas.draw_text(
                    str(given.number), box.centre, Style(box.w * 0.36, "Bold"), "ink", CENTRE
                )

    def written_cells(self) -> Container[Cell]:
        return {*self.path.number_at, *(given.square for given in self.spec.givens)}

    def draw_small(self, canvas: Canvas, box: Box, moves: Sequence[Jump]) -> None:
        view = Viewport.fit_into(box, self.cols, self.rows)
        canvas.fill(view.box(0, 0, self.cols, self.rows), "panel")
        for row, col in self.spec.holes:
            canvas.fill(view.box(col, row, 1, 1), "cell")
        points = {n: view.point(col + 0.5, row + 0.5) for row, col, n in (*self._begun, *moves)}
        if self.spec.squares > FEW_SQUARES:  # Lines would be too dense to see, so fill the squares.
            for x, y in points.values():
                canvas.fill(Box.around((x, y), view.unit, view.unit), "cyan")
        else:
            for row, col in self.spec.all_squares():
                if (row + col) % 2 == 0:
                    canvas.fill(view.box(col, row, 1, 1), "line")
            for number, point in points.items():
                canvas.draw_line(points.get(number - 1, point), point, "cyan")
                canvas.draw_disc(point, view.unit * 0.17, "cyan")
        if moves:
            canvas.draw_disc(points[moves[-1].number], max(3, view.unit * 0.3), "yellow")


def _number_moves(path: Sequence[Cell]) -> list[Jump]:
    """Return the path as a list of moves, numbered from 1."""
    return [Jump(row, col, number) for number, (row, col) in enumerate(path, 1)]
