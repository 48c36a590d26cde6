"""The table of binary digits in a hint for several piles."""

from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import KEY, SMALL
from solvers.cells import column_name
from solvers.nim.rules import Piles

ROW_HEIGHT = 19


def table_height(worths: Piles) -> float:
    return ROW_HEIGHT * (len(worths) + 2) + 8


def draw_table(canvas: Canvas, box: Box, piles: Piles, worths: Piles, left: Piles) -> None:
    """The piles now, and beside them as the hinted move leaves them."""
    places = max(2, max(worths).bit_length())
    labels, rest = box.cut_top(8, gap=0)[1].cut_left(74, gap=10)
    rows = labels.rows(len(worths) + 2, gap=0)
    for index, (pile, worth) in enumerate(zip(piles, worths, strict=True)):
        text = f"{column_name(index)}: {pile}" + (f" → {worth}" if worth != pile else "")
        canvas.text(text, rows[index + 1].mid_left, SMALL, "dim", fit=labels.w)
    canvas.text("1s", rows[-1].mid_right, SMALL, "dim", RIGHT)
    for title, numbers, half in zip(
        ("now", "after"), (worths, left), rest.columns(2, gap=18), strict=True
    ):
        heading, *lines, foot = half.rows(len(worths) + 2, gap=0)
        canvas.text(title, heading.centre, SMALL, "dim", CENTRE)
        canvas.fill(foot._replace(h=1), "dim")
        for place in range(places):
            digits = [number >> (places - 1 - place) & 1 for number in numbers]
            x = half.centre[0] + (place - (places - 1) / 2) * min(20, half.w / places)
            for index, (digit, line) in enumerate(zip(digits, lines, strict=True)):
                paint = "yellow" if numbers[index] != worths[index] else "ink" if digit else "dim"
                canvas.text(str(digit), (x, line.centre[1]), KEY, paint, CENTRE)
            canvas.text(
                str(sum(digits)),
                (x, foot.centre[1] + 1),
                KEY,
                "undo" if sum(digits) % 2 else "place",
                CENTRE,
            )
