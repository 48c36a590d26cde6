"""Writes sentences whose words point at a board. Such a word has its mark's colour and form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.engine.model.marks import HELPER, Kind, Mark, Text, parts_of
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import Style

SIGNS = {
    Kind.CELL: "diamond",
    Kind.CROSS: "cross",
    Kind.JUMP: "arrow",
    Kind.BEND: "arrow",
    Kind.NEEDED: "dot",
}


class Span(NamedTuple):
    """Plain words, or the words of one mark, within one line."""

    text: str
    mark: Mark | None
    x: float
    line: int


def draw_badge(canvas: Canvas, mark: Mark, centre: Point, size: float, style: Style) -> None:
    """The number in question is round, and any other is square."""
    extra = _letter_width(mark, style)
    if mark.tone == HELPER:
        canvas.rounded(Box.around(centre, size * 0.94 + extra, size * 0.94), mark.tone, size * 0.18)
    else:
        canvas.rounded(Box.around(centre, size * 1.06 + extra, size * 1.06), mark.tone, size)
    canvas.text(mark.words, centre, style, "on_accent", CENTRE, fit=size * 0.88 + extra)


def _letter_width(mark: Mark, style: Style) -> float:
    """The room for the letter that tells two equal numbers apart, as in 6a."""
    return style.size * 0.5 if mark.words[-1:].isalpha() else 0


def _words(text: Text) -> Iterator[tuple[str, Mark | None]]:
    """Each with the space after it. A line never breaks within a mark's words."""
    for part in parts_of(text):
        if isinstance(part, Mark):
            yield part.words, part
        else:
            yield from ((word, None) for word in re.findall(r"\S+ *| +", part))


def _width(canvas: Canvas, text: str, mark: Mark | None, style: Style) -> float:
    if mark is None:
        return canvas.measure(text, style)
    if mark.kind is Kind.NUMBER:
        return style.size * 1.4 + _letter_width(mark, style)
    return canvas.measure(text, Style(style.size, "Semibold")) + _sign_width(mark, style)


def _sign_width(mark: Mark, style: Style) -> float:
    return 0 if mark.kind in (Kind.WORD, Kind.PIPS) else style.size * 0.92


def spans_of(canvas: Canvas, text: Text, width: float, style: Style) -> list[Span]:
    spans: list[Span] = []
    x, line, may_break = 0.0, 0, False
    for word, mark in _words(text):
        needed = _width(canvas, word.rstrip(), mark, style) + (6 if mark else 0)  # for a full stop
        if may_break and word.strip() and x + needed > width:
            x, line = 0, line + 1
        if spans and not mark and not spans[-1].mark and spans[-1].line == line:
            spans[-1] = spans[-1]._replace(text=spans[-1].text + word)
        else:
            spans.append(Span(word, mark, x, line))
        x = spans[-1].x + _width(canvas, spans[-1].text, mark, style)
        may_break = word.endswith(" ")
    return spans


def height_of(spans: list[Span], style: Style) -> float:
    return (spans[-1].line + 1) * style.line_height if spans else 0


def write(canvas: Canvas, spans: list[Span], box: Box, style: Style) -> None:
    for text, mark, x, line in spans:
        x, y = box.x + x, box.y + (line + 0.5) * style.line_height
        if mark is None:
            indent = canvas.measure(" ", style) if text.startswith(" ") else 0
            canvas.text(text.strip(), (x + indent, y), style, fit=box.right - x + 8)
        elif mark.kind is Kind.NUMBER:
            size = style.size * 1.22
            draw_badge(
                canvas,
                mark,
                (x + _width(canvas, text, mark, style) / 2, y),
                size,
                Style(size * 0.7, "Semibold"),
            )
        else:
            _draw_sign(canvas, mark, Box(x, y - style.size * 0.3, *[style.size * 0.68] * 2))
            at = x + _sign_width(mark, style), y
            canvas.text(text, at, Style(style.size, "Semibold"), mark.tone)


def _draw_sign(canvas: Canvas, mark: Mark, box: Box) -> None:
    if mark.kind in SIGNS:
        canvas.icon(SIGNS[mark.kind], box.centre, box.w, mark.tone)
    elif mark.kind is Kind.CELLS:
        canvas.rounded(box, mark.tone, 3, border=2)
    elif mark.kind is Kind.SHAPE:
        canvas.dashed_box(box.inset(1), mark.tone, 2, dash=4)
