"""A hint as it is shown: first where to look, then the argument, link by link."""

from collections.abc import Iterator

from game.engine.model.words import Remark
from game.engine.ui.actions import Action
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import KEY, PADDING, SIDE_WIDTH, SMALL
from game.engine.ui.widgets.card import Card
from game.player.ui.puzzle import HINT
from game.rectangula.model.advice import Advice, Point
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import rect_name
from solvers.rectangula.reasoning import Rule

EARLIER = Action("EARLIER", ",")
LATER = Action("LATER", ".")

NUMBER_WIDTH, PAGER_HEIGHT, POINT_GAP = 28, 38, 7
TEXT_WIDTH = SIDE_WIDTH - 2 * PADDING - NUMBER_WIDTH


class Lesson:
    def __init__(self, scene: Scene, advice: Advice) -> None:
        self.scene, self.advice = scene, advice
        self.explained = False
        self.index = 0  # the link that is drawn on the board

    def turn(self, step: int) -> None:
        self.index += step

    def can_turn(self, step: int) -> bool:
        return self.explained and 0 <= self.index + step < len(self.advice.points)

    def card(self, canvas: Canvas) -> Card:
        advice, button = self.advice, self.scene.button
        kicker, tone = f"Hint · {advice.kind}", "undo" if advice.erase else "yellow"
        if not self.explained:
            label = "Reveal it" if advice.kind == Rule.REVEAL else "Show me why"
            return Card(kicker, tone, advice.where, (button(label, HINT, "yellow"),))
        action = button("Place it" if advice.draw else "Remove it", HINT, "yellow")
        title = (
            f"Draw {rect_name(advice.draw)}."
            if advice.draw
            else f"Remove {rect_name(advice.erase[0])}."
        )
        if len(advice.points) == 1:
            return Card(kicker, tone, Remark(title, advice.points[0].text), (action,))
        height = sum(self._heights(canvas)) + PAGER_HEIGHT + 4
        return Card(kicker, tone, Remark(title), (action,), height, self._draw_links)

    def _heights(self, canvas: Canvas) -> Iterator[float]:
        return (
            canvas.height_of(point.text, TEXT_WIDTH, SMALL) + POINT_GAP
            for point in self.advice.points
        )

    def _draw_links(self, canvas: Canvas, box: Box) -> None:
        """As many links as fit, the chosen one among them."""
        points, heights = self.advice.points, list(self._heights(canvas))
        pager, room = box.cut_bottom(PAGER_HEIGHT - 6, gap=4)
        room = room.cut_top(4, gap=0)[1]
        first = 0
        while first < self.index and sum(heights[first : self.index + 1]) > room.h + POINT_GAP:
            first += 1
        for index in range(first, len(points)):
            if heights[index] > room.h + POINT_GAP and index > self.index:
                break
            row, room = room.cut_top(heights[index], gap=0)
            chosen = index == self.index
            badge = row.x + 10, row.y + SMALL.line_height / 2
            canvas.disc(badge, 10, "yellow" if chosen else "button")
            canvas.text(str(index + 1), badge, KEY, "on_accent" if chosen else "ink", CENTRE)
            with canvas.clipped(box._replace(h=box.h - PAGER_HEIGHT + 6)):
                canvas.paragraph(
                    points[index].text,
                    row.cut_left(NUMBER_WIDTH, gap=0)[1],
                    SMALL,
                    "ink" if chosen else "dim",
                )
        buttons, words = pager.cut_right(190)
        canvas.text(
            f"Step {self.index + 1} of {len(points)}",
            words.mid_left,
            SMALL,
            "dim",
            fit=words.w,
        )
        scene = self.scene
        scene.form.show_row(
            canvas,
            buttons,
            scene.button("Back", EARLIER),
            scene.button("Next", LATER),
        )

    def draw_on_board(self, canvas: Canvas, view: RectangulaView) -> None:
        advice = self.advice
        if not self.explained:
            for spot in advice.look_at:
                view.mark_spot(canvas, spot, "yellow")
            for rect in advice.erase:
                view.mark(canvas, rect, "undo", dashed=True)
            return
        if advice.draw:
            view.mark(canvas, advice.draw, "yellow", dashed=True)
        self._draw_point(canvas, view, advice.points[self.index])

    def _draw_point(self, canvas: Canvas, view: RectangulaView, point: Point) -> None:
        concluding = point.rule in (Rule.ONE_FIT, Rule.REVEAL)
        if point.supposing:
            view.mark(canvas, point.supposing, "magenta")
        if point.cells and not concluding:
            view.mark(canvas, point.cells, "cyan")
        for nested, rect in enumerate(point.ruled_out[:5]):
            view.mark_ruled_out(canvas, rect, nested)
        if point.spot:
            view.mark_spot(canvas, point.spot, "yellow" if concluding else _tone(point))


def _tone(point: Point) -> str:
    if point.cells:
        return "cyan"
    return "magenta" if point.supposing else "undo"
