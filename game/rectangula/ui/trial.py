"""A student's own solver on trial: it is run, and its answer is drawn and judged."""

from game.engine.model.words import Remark, printable, sentence
from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.theme import SIDE_WIDTH
from game.engine.ui.widgets.card import Card
from game.player.ui.view_scene import ViewScene
from game.rectangula.student import Solver, SolverRun
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Board, Rect
from solvers.rectangula.rules import OFF_BOARD, as_rects, broken_rules, fault_in
from solvers.rectangula.solve import solution

PATIENCE_SECONDS = 10
MOST_DRAWN = 2500


class TrialScene(ViewScene[RectangulaView]):
    def __init__(self, app: App, board: Board, solver: Solver) -> None:
        super().__init__(app, RectangulaView(board))
        self.board = board
        self.name = str(getattr(solver, "__name__", "your solver"))[:40]

        self.run = SolverRun(solver, board)
        self.seconds = 0.0
        self.verdict: Card | None = None
        self._running = True

    @property
    def moving(self) -> bool:
        return self.verdict is None or self.view.moving

    def update(self, seconds: float) -> None:
        super().update(seconds)

        if not self._running:
            return
        self.seconds += seconds
        done = self.run.done
        if not done and self.seconds < PATIENCE_SECONDS:
            return
        self._running = False
        self.run.stop()
        if not done:
            because = (
                f"It was stopped after {PATIENCE_SECONDS} seconds. It may just be slow: look "
                "for a loop that never ends, or try a smaller board."
            )
            self.verdict = Card("No answer", "undo", Remark("It did not return.", because))
        elif self.run.error:
            self.verdict = Card(
                "Error", "undo", Remark("It raised an error.", printable(self.run.error))
            )
        else:
            self.jobs.start("judge", solution(self.board), self._judge)

    def _judge(self, ours: list[Rect] | None) -> None:
        answer = self.run.answer
        try:
            rects = as_rects(answer)[:MOST_DRAWN]
        except TypeError:
            rects = []
        broken = broken_rules(self.board, rects)
        self.view.show(
            [rect for rect in dict.fromkeys(rects) if broken.get(rect) != OFF_BOARD],
            broken,
        )
        if fault := fault_in(self.board, answer, solvable=ours is not None):
            self.verdict = Card(
                "Wrong", "undo", Remark("That answer is wrong.", printable(sentence(fault)))
            )
        else:
            because = (
                "There is no solution, and it returned None."
                if ours is None
                else "It keeps all four rules."
            )
            self.verdict = Card("Right", "place", Remark("That answer is right.", because))

    def on_close(self) -> None:
        self.run.stop()

    def draw(self, canvas: Canvas) -> None:
        side, board = self.draw_header(canvas, "Your solver", printable(self.name)).cut_right(
            SIDE_WIDTH, gap=16
        )
        self.view.draw(canvas, board)
        self.draw_camera_buttons(canvas)
        card = self.verdict or Card(
            "Running", "cyan", Remark("Waiting for an answer.", f"{self.seconds:.0f} s so far")
        )
        back = self.button(
            "Back to the editor" if self.verdict else "Stop it", actions.BACK, "cyan"
        )
        card._replace(buttons=(back,)).draw(canvas, self.form, side)
