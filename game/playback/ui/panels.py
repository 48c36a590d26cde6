"""The film screen's log, and its comparison of the strategies."""

from collections.abc import Callable, Mapping
from typing import Any

from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, KICKER, LABEL, PADDING, SMALL
from game.playback.model.playback import Playback
from solvers.search import Step, Strategy

LINE_HEIGHT, INDENT, DEEPEST_INDENT = 27, 13, 9
COMPARISON_HEIGHT = 142


def draw_log(
    canvas: Canvas, box: Box, playback: Playback[Any], words: Callable[[Step[Any]], str]
) -> None:
    if box.h < LINE_HEIGHT + 24:
        return
    canvas.panel(box)
    room = box.inset(PADDING, 12)
    steps = playback.recent(int(room.h // LINE_HEIGHT))
    first = playback.moment.index - len(steps)
    # An undo stands at the depth of the placement that it takes back.
    depths = [playback.recording.depth_at(first + n + step.placing) for n, step in enumerate(steps)]
    shallowest = min(depths, default=0)
    margin = canvas.measure(str(max(depths, default=0)), SMALL)
    for number, (step, depth) in enumerate(zip(steps, depths, strict=True), 1):
        row, room = room.cut_top(LINE_HEIGHT, gap=0)
        canvas.text(str(depth), (row.x + margin, row.centre[1]), SMALL, "dim", RIGHT)
        _, row = row.cut_left(margin + INDENT * min(depth - shallowest, DEEPEST_INDENT), gap=14)
        text = f"{'+' if step.placing else '−'} {words(step)}"
        style = LABEL if number == len(steps) else BODY
        canvas.text(text, row.mid_left, style, "place" if step.placing else "undo", fit=row.w)


def draw_comparison(canvas: Canvas, box: Box, totals: Mapping[Strategy, tuple[int, str]]) -> None:
    """`totals` has each strategy's steps, and a word on them if it has not finished."""
    canvas.panel(box)
    heading, room = box.inset(PADDING, 16).cut_top(20, gap=4)
    canvas.text("STEPS ON THIS POSITION", heading.mid_left, KICKER, "dim")
    most = max(1, *(steps for steps, _ in totals.values()))
    for (strategy, (steps, aside)), row in zip(totals.items(), room.rows(2, gap=8), strict=True):
        words, bar = row.cut_top(24, gap=3)
        canvas.text(strategy.title(), words.mid_left, LABEL)
        canvas.text(f"{steps:,}{aside}", words.mid_right, BODY, "ink", RIGHT, fit=words.w - 60)
        canvas.meter(
            bar._replace(h=8), steps / most, "magenta" if strategy is Strategy.PLAIN else "cyan"
        )
