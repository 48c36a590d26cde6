"""The "Paint holes" screen. After each change, a search checks whether the board has a tour."""

from collections.abc import Callable
from functools import partial

from game.engine.model.marks import Page, page
from game.engine.model.words import count
from game.engine.ui import actions
from game.engine.ui.actions import PRIMARY, Action, Away, Commands, Event, Phase, Pointer
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.knight.model.attempt import describe
from game.knight.model.pointing import mark_cross
from game.knight.ui.view import KnightView
from game.puzzle.model.attempt import Attempt, Change
from game.puzzle.ui.attempt_scene import UNDO
from game.puzzle.ui.board_scene import BoardScene, Status
from game.puzzle.ui.controls import CellControls, Host
from solvers.cells import Cell
from solvers.knight.existence import explain_no_tour, find_quick_proof
from solvers.knight.rules import TourSpec
from solvers.knight.smart.search import run_smart_search

FILL_IN = Action("FILL_IN", "n")
STOP = Action("STOP", "x")
HOW = "Click or drag to make holes, and to fill them."
DIG, FILL = "dig", "fill"


class Painting(Attempt[TourSpec]):
    """A board on which the player adds and removes holes. It inherits undo from `Attempt`."""

    def after(self, position: TourSpec, change: Change) -> TourSpec:
        cells = {(row, col) for row, col in change.moves}
        return position._replace(
            holes=position.holes | cells if change.verb == DIG else position.holes - cells
        )

    @property
    def finished(self) -> bool:
        return False

    @property
    def title(self) -> str:
        return describe(self.position, None)


class Brush(CellControls[Painting, KnightView]):
    """The controls that make and fill holes. A whole drag is one change, so one undo removes it."""

    _stroke: Change | None = None

    def show_position(self) -> None:
        camera, self.view = self.view.camera, KnightView(self.attempt.position)
        self.view.camera, self.view.path.numbered = camera, False

    def choose(self, cell: Cell) -> None:
        self.play(FILL if cell in self.attempt.position.holes else DIG, cell)

    @property
    def is_dragging(self) -> bool:
        return self._stroke is not None

    def handle(self, event: Event) -> bool:
        if isinstance(event, Away) or (isinstance(event, Pointer) and event.phase is Phase.UP):
            self._stroke = None
        elif isinstance(event, Pointer) and (cell := self.view.cell_at(event.at)):
            if event.phase is Phase.DOWN and event.button == PRIMARY:
                super().handle(event)
                self._stroke = self.attempt.changes[self.attempt.cursor - 1]
            elif self._stroke and cell not in self._stroke.moves and self.attempt.can_undo:
                self._stroke = self._stroke._replace(moves=(*self._stroke.moves, cell))
                self.attempt.undo()
                self.host.play(self._stroke)
        return False

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        super().draw_board(canvas, box)
        with canvas.clip_to(self.view.camera.box):
            canvas.draw_rounded_box(
                self.view.cell_box((0, 0), self.view.cols, self.view.rows), "grid", 0, border=1
            )


class HolesScene(BoardScene[Painting]):
    """A screen where the player paints holes in a board, and sees whether a tour still exists."""

    help = "knight/holes"
    controls: Brush

    def __init__(
        self, app: App, spec: TourSpec, begin: Callable[[TourSpec, Cell | None], object]
    ) -> None:
        super().__init__(app)
        self._begin = begin
        self.controls = Brush(Host(self, Painting(spec), self._play), KnightView(spec))
        self._show_and_search()

    @property
    def spec(self) -> TourSpec:
        return self.attempt.position

    def _show_and_search(self) -> None:
        """Show the current board, and start a search for a tour in the background."""
        self.controls.show_position()
        self.tour: list[Cell] | None = None
        self._decided = False
        self.jobs.start("search", partial(run_smart_search, self.spec), self._show_result)

    def _show_result(self, tour: list[Cell] | None) -> None:
        self.tour, self._decided = tour, True
        self.controls.view.show(tour or (), seconds=0)

    def _play(self, change: Change) -> None:
        self.attempt.play(change.verb, *change.moves)
        self.app.audio.play("click")
        self._show_and_search()

    def _undo(self) -> None:
        self.attempt.undo()
        self._show_and_search()

    def _use_board(self) -> None:
        self.close()
        self._begin(self.spec, self.tour[0] if self.tour else None)

    def commands(self) -> Commands:
        holes = self.spec.holes
        return {
            **super().commands(),
            actions.CONFIRM: self._use_board if self.spec.squares else None,
            UNDO: self._undo if self.attempt.can_undo else None,
            FILL_IN: partial(self.controls.play, FILL, *holes) if holes else None,
            STOP: partial(self.jobs.cancel, "search") if self.jobs else None,
        }

    def heading(self) -> tuple[str, str]:
        return "Paint holes", self.attempt.title

    def status(self) -> Status:
        return Status(
            "Your board", count(self.spec.squares, "square"), count(len(self.spec.holes), "hole")
        )

    def card(self) -> Card:
        use = self.button("Use this board", actions.CONFIRM, "cyan")
        if self.jobs:
            return Card("This board", "dim", page("Still searching…"), (self.button("Stop", STOP),))
        if not self._decided:
            return Card(
                "This board", "dim", page("Stopped.", "It may or may not have a tour."), (use,)
            )
        if self.tour:
            return Card("This board", "green", page("It has a tour.", HOW), (use,))
        why = explain_no_tour(self.spec) or "The search has tried or ruled out every path."
        proof = find_quick_proof(self.spec, None) if self.spec.holes else None
        crosses = tuple(map(mark_cross, proof.squares if proof else ()))
        said = Page("It has no tour.", (why, HOW), crosses)
        return Card("This board", "red", said, (self.button("Use it anyway", actions.CONFIRM),))

    def button_rows(self) -> list[list[Widget]]:
        return [[self.button("Undo", UNDO), self.button("No holes", FILL_IN)]]
