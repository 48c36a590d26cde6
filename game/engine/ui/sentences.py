"""Drawing sentences in which some words refer to a drawing on the board (a `Mark`).

Those words get the same colour and symbol as the drawing.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.engine.model.marks import HELPER, Kind, Mark, Text, split_parts
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import Style

SIGNS = {  # the icon before the words that refer to each kind of drawing on the board
    Kind.CELL: "diamond",
    Kind.CROSS: "cross",
    Kind.JUMP: "arrow",
    Kind.BEND: "arrow",
    Kind.NEEDED: "dot",
}


class Span(NamedTuple):
    """A piece of one line of a sentence: either plain text, or the words of one `Mark`."""

    text: str
    mark: Mark | None
    x: float
    line: int


def draw_badge(canvas: Canvas, mark: Mark, centre: Point, size: float, style: Style) -> None:
    """Draw the number `mark.words` on a circle. If its colour is HELPER, use a square."""
    extra = _letter_width(mark, style)
    if mark.tone == HELPER:
        canvas.draw_rounded_box(
            Box.around(centre, size * 0.94 + extra, size * 0.94), mark.tone, size * 0.18
        )
    else:
        canvas.draw_rounded_box(
            Box.around(centre, size * 1.06 + extra, size * 1.06), mark.tone, size
        )
    canvas.draw_text(mark.words, centre, style, "on_accent", CENTRE, fit=size * 0.88 + extra)


def _letter_width(mark: Mark, style: Style) -> float:
    """Return the extra width that a number needs if it ends in a letter, as in "6a"."""
    return style.size * 0.5 if mark.words[-1:].isalpha() else 0


def _split_words(text: Text) -> Iterator[tuple[str, Mark | None]]:
    """Yield (word, None) for each plain word, and (words, mark) for each `Mark`.

    A word includes the space after it. The words of a `Mark` stay together, on one line.
    """
    for part in split_parts(text):
        if isinstance(part, Mark):
            yield part.words, part
        else:
            yield from ((word, None) for word in re.findall(r"\S+ *| +", part))


def _measure(canvas: Canvas, text: str, mark: Mark | None, style: Style) -> float:
    if mark is None:
        return canvas.measure(text, style)
    if mark.kind is Kind.NUMBER:
        return style.size * 1.4 + _letter_width(mark, style)
    return canvas.measure(text, Style(style.size, "Semibold")) + _sign_width(mark, style)


def _sign_width(mark: Mark, style: Style) -> float:
    return 0 if mark.kind in (Kind.WORD, Kind.PIPS) else style.size * 0.92


def lay_out(canvas: Canvas, text: Text, width: float, style: Style) -> list[Span]:
    """Split the text into pieces (`Span`), and position them on lines that fit in `width`."""
    spans: list[Span] = []
    x, line, may_break = 0.0, 0, False
    for word, mark in _split_words(text):
        # Leave room for a full stop after the words of a `Mark`.
        needed = _measure(canvas, word.rstrip(), mark, style) + (6 if mark else 0)
        if may_break and word.strip() and x + needed > width:
            x, line = 0, line + 1
        if spans and not mark and not spans[-1].mark and spans[-1].line == line:
            spans[-1] = spans[-1]._replace(text=spans[-1].text + word)
        else:
            spans.append(Span(word, mark, x, line))
        x = spans[-1].x + _measure(canvas, spans[-1].text, mark, style)
        may_break = word.endswith(" ")
    return spans


def measure_height(spans: list[Span], style: Style) -> float:
    return (spans[-1].line + 1) * style.line_height if spans else 0


def draw(canvas: Canvas, spans: list[Span], box: Box, style: Style) -> None:
    """Draw the pieces of a sentence that `lay_out` returned, from the top left of `box`."""
    for text, mark, x, line in spans:
        x, y = box.x + x, box.y + (line + 0.5) * style.line_height
        if mark is None:
            indent = canvas.measure(" ", style) if text.startswith(" ") else 0
            canvas.draw_text(text.strip(), (x + indent, y), style, fit=box.right - x + 8)
        elif mark.kind is Kind.NUMBER:
            size = style.size * 1.22
            centre = x + _measure(canvas, text, mark, style) / 2, y
            draw_badge(canvas, mark, centre, size, Style(size * 0.7, "Semibold"))
        else:
            _draw_sign(canvas, mark, Box(x, y - style.size * 0.3, *[style.size * 0.68] * 2))
            at = x + _sign_width(mark, style), y
            canvas.draw_text(text, at, Style(style.size, "Semibold"), mark.tone)


def _draw_sign(canvas: Canvas, mark: Mark, box: Box) -> None:
    if mark.kind in SIGNS:
        canvas.draw_icon(SIGNS[mark.kind], box.centre, box.w, mark.tone)
    elif mark.kind is Kind.CELLS:
        canvas.draw_rounded_box(box, mark.tone, 3, border=2)
    elif mark.kind is Kind.SHAPE:
        canvas.draw_dashed_box(box.inset(1), mark.tone, 2, dash=4)
