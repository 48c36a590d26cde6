"""The picture of a game of Nim: the sticks, and the game tree below or beside them."""

from typing import Any

from game.engine.ui.actions import Event
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.nim.model.game import Line, NimGame, Setup
from game.nim.model.marks import Marks
from game.nim.saves import TreePlace
from game.nim.ui.table import LOW, NARROW, RULE_HEIGHT, WHOLE, WIDE, NimTable
from game.nim.ui.tree import NimTree
from game.nim.ui.tree_drawing import draw_tree
from game.playback.model.playback import Playback
from game.playback.ui.view import View
from solvers.nim.rules import Take

TABLES = {None: LOW, TreePlace.BELOW: WIDE, TreePlace.BESIDE: NARROW, TreePlace.HIDDEN: WHOLE}
FLIGHT_SECONDS = 0.45
STEPS_MARKED, STEPS_MARKED_IN_WHOLE_TREE = 40, 400


class NimView(View):
    has_heat = False  # the marks on the tree say more
    share_beside_code = 0.6

    def __init__(self, setup: Setup, begun: Line, place: TreePlace | None = None) -> None:
        """With no `place` it shows a search, and the tree has most of the room."""
        self.place, self.table = place, NimTable(setup, TABLES[place])
        self.tree = NimTree(setup, fitted=place is not None, narrow=place is TreePlace.BESIDE)
        super().__init__(self.tree.camera, self.table.sticks)
        self._begun = begun  # what a search starts from
        self.show(begun, seconds=0)

    def show(self, line: Line, lifted: Take | None = None, seconds: float = FLIGHT_SECONDS) -> None:
        self.table.show(line, seconds, lifted)
        self.tree.show(line, lifted)

    def show_attempt(self, attempt: NimGame) -> None:
        self.show(attempt.position)

    def show_search(self, playback: Playback[Any], seconds: float) -> None:
        recent = playback.recent(STEPS_MARKED_IN_WHOLE_TREE if self.tree.whole else STEPS_MARKED)
        marks = Marks(self._begun, playback.moment.standing, recent)
        answer = playback.recording.answer if playback.at_end else None
        self.table.show(marks.line, seconds, answer)
        step = playback.step_shown
        undone = (*marks.line, step.move) if step and not step.placing else None
        self.tree.show(marks.line, answer, marks, undone)

    def handle(self, event: Event) -> bool:
        is_shown = self.place is not TreePlace.HIDDEN
        return is_shown and (super().handle(event) or self.tree.handle(event))

    def zoom_corner(self) -> Box | None:
        box = self.camera.box
        return (
            None
            if self.place is TreePlace.HIDDEN
            else Box(box.right + 6, box.bottom - 114, 34, 114)
        )

    def draw(self, canvas: Canvas, box: Box) -> None:
        if self.place is TreePlace.HIDDEN:
            self.table.draw(canvas, box)
            return
        if self.place is TreePlace.BESIDE:
            table, tree = box.cut_left(box.w * 0.56, gap=14)
        else:
            height = self.table.height * min(1, box.w / self.table.width) + RULE_HEIGHT + 20
            table, tree = box.cut_top(min(height, box.h * 0.56), gap=14)
        self.table.draw(canvas, table)
        draw_tree(canvas, self.tree, tree)
