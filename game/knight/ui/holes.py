"""Painting holes in a board. The search says at once whether a tour is left."""

from collections.abc import Callable
from functools import partial

from game.engine.model.words import Remark, count
from game.engine.ui import actions
from game.engine.ui.actions import ARROWS, PRIMARY, Action, Away, Commands, Event, Phase, Pointer
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.layout import places_in
from game.engine.ui.theme import BUTTON_HEIGHT
from game.engine.ui.widgets.card import Card
from game.knight.model.game import describe
from game.knight.ui.marks import mark_proof
from game.knight.ui.view import KnightView
from game.playback.ui.view_scene import ViewScene
from game.puzzle.ui.attempt_scene import UNDO
from solvers.cells import Cell
from solvers.knight.existence import why_no_tour
from solvers.knight.rules import TourSpec
from solvers.knight.smart.search import smart_search

FILL_IN = Action("FILL_IN", "n")
STOP = Action("STOP", "x")


class HolesScene(ViewScene[KnightView]):
    help = "knight/holes"

    def __init__(
        self, app: App, spec: TourSpec, begin: Callable[[TourSpec, Cell | None], object]
    ) -> None:
        super().__init__(app, KnightView(spec))
        self._begin, self._history = begin, [spec]
        self.cursor: Cell | None = None
        self._digging: bool | None = None  # during a drag: whether it makes holes or fills them
        self._show()

    @property
    def spec(self) -> TourSpec:
        return self._history[-1]

    def _show(self) -> None:
        camera, self.view = self.view.camera, KnightView(self.spec)
        self.view.camera = camera
        self.tour: list[Cell] | None = None
        self._decided = False
        self.jobs.start("search", partial(smart_search, self.spec), self._found)

    def _found(self, tour: list[Cell] | None) -> None:
        self.tour, self._decided = tour, True
        self.view.path.numbered = False
        self.view.show(tour or (), seconds=0)

    def _set(self, holes: frozenset[Cell], *, new_stroke: bool = True) -> None:
        if holes != self.spec.holes:
            spec = self.spec._replace(holes=holes)
            if new_stroke:
                self._history.append(spec)
            else:
                self._history[-1] = spec
            self.app.audio.play("click")
            self._show()

    def _undo(self) -> None:
        self._history.pop()
        self._show()

    def _step(self, dx: int, dy: int) -> None:
        self.cursor = self.view.moved(self.cursor, dx, dy) if self.cursor else (0, 0)

    def _use(self) -> None:
        self.close()
        self._begin(self.spec, self.tour[0] if self.tour else None)

    def commands(self) -> Commands:
        holes = self.spec.holes
        return {
            **super().commands(),
            **{action: partial(self._step, *way) for action, way in ARROWS.items()},
            actions.SELECT: partial(self._set, holes ^ {self.cursor}) if self.cursor else None,
            actions.CONFIRM: self._use if self.spec.squares else None,
            UNDO: self._undo if len(self._history) > 1 else None,
            FILL_IN: partial(self._set, frozenset()) if holes else None,
            STOP: partial(self.jobs.cancel, "search") if self.jobs else None,
        }

    def handle(self, event: Event) -> bool:
        if isinstance(event, Away) or (isinstance(event, Pointer) and event.phase is Phase.UP):
            self._digging = None
        if super().handle(event):
            return True
        if isinstance(event, Pointer) and (cell := self.view.cell_at(event.at)):
            holes, begins = self.spec.holes, event.phase is Phase.DOWN and event.button == PRIMARY
            if begins:
                self._digging, self.cursor = cell not in holes, None
            if self._digging is not None:
                self._set(holes | {cell} if self._digging else holes - {cell}, new_stroke=begins)
        return False

    def _card(self) -> Card:
        kicker = count(self.spec.squares, "square")
        if self.jobs:
            return Card(kicker, "dim", Remark("Still searching…"), (self.button("Stop", STOP),))
        if not self._decided:
            return Card(
                kicker, "yellow", Remark("Stopped.", "It is not known whether there is a tour.")
            )
        if self.tour:
            return Card(
                kicker,
                "place",
                Remark("It has a tour.", "Click or drag to make holes, and to fill them."),
            )
        why = why_no_tour(self.spec) or "The search has tried or ruled out every way."
        return Card(
            kicker, "undo", Remark("It has no tour.", f"{why} Click to make or fill a hole.")
        )

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_header(canvas, "Paint holes", describe(self.spec, None))
        board, words, controls = places_in(room, 240)
        self.view.draw(canvas, board)
        with canvas.clipped(self.view.camera.box):
            canvas.rounded(
                self.view.cell_box((0, 0), self.spec.cols, self.spec.rows), "grid", 0, border=1
            )
            mark_proof(canvas, self.view, None, "cross")
        if cell := self.cursor or self.view.cell_at(canvas.pointer):
            self.view.draw_cursor(canvas, cell)
        self.draw_camera_buttons(canvas)
        main, side = (controls._replace(h=106) if controls else words).cut_bottom(52)
        row, side = side.cut_bottom(BUTTON_HEIGHT)
        self._card().draw(canvas, self.form, words)
        self.form.show_row(canvas, row, self.button("Undo", UNDO), self.button("No holes", FILL_IN))
        has_no_tour = self._decided and not self.tour
        label, tone = ("Use it anyway", "") if has_no_tour else ("Use this board", "cyan")
        self.form.show(canvas, self.button(label, actions.CONFIRM, tone), main)
