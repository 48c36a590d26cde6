"""Draws sentences that point at the board, and the marks that they point with.

Each kind of mark has a form as well as a colour, and the sentence repeats both.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from game.engine.model.words import Remark
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import LABEL, PADDING, SIDE_WIDTH, Style
from game.engine.ui.widgets.card import Card
from game.engine.ui.widgets.widget import Widget
from game.rectangula.model.marks import HELPER, TROUBLE, Kind, Mark, Sentence
from game.rectangula.ui.view import RectangulaView
from solvers.rectangula.board import Rect, holds

WORDS = Style(20, "Semibold")
LINE_HEIGHT, SENTENCE_GAP = 30, 9
BADGE, SIGN = 26, 15  # the sizes of marks within a line
SQUARE_TONES = (HELPER, TROUBLE)


def draw_marks(canvas: Canvas, view: RectangulaView, marks: Sequence[Mark]) -> None:
    """What lies below the numbers."""
    unit = view.camera.unit
    for mark in marks:
        box = view.rect_box(mark.rect)
        if mark.kind is Kind.CELLS:
            view.mark(canvas, mark.rect, mark.tone)
        elif mark.kind is Kind.SHAPE:
            canvas.rounded(box, mark.tone, 2, opacity=0.1)
            canvas.dashed_box(box.inset(unit * 0.05), mark.tone, min(3, max(1.5, unit / 16)))
    for mark in marks:
        if mark.clash:
            _hatch(canvas, view, mark.clash)
        if mark.kind is Kind.CELL:
            canvas.icon("diamond", view.rect_box(mark.rect).centre, unit * 0.56, mark.tone)


def draw_badges(canvas: Canvas, view: RectangulaView, marks: Sequence[Mark]) -> None:
    """What takes the place of a number."""
    with canvas.clipped(view.camera.box):
        for mark in marks:
            if mark.kind is Kind.NUMBER:
                centre, size = view.rect_box(mark.rect).centre, view.camera.unit * 0.64
                _badge(canvas, mark, centre, max(size, view.clue_style.size * 1.3), view.clue_style)


def _badge(canvas: Canvas, mark: Mark, centre: Point, size: float, style: Style) -> None:
    if mark.tone in SQUARE_TONES:
        canvas.rounded(Box.around(centre, size * 0.94, size * 0.94), mark.tone, size * 0.18)
    else:
        canvas.disc(centre, size * 0.53, mark.tone)
    canvas.text(mark.words, centre, style, "on_accent", CENTRE, fit=size * 0.88)


def _hatch(canvas: Canvas, view: RectangulaView, clash: Rect) -> None:
    unit = view.camera.unit
    box, spacing = view.rect_box(clash).inset(unit * 0.1), max(6.0, unit / 5.5)
    with canvas.clipped(box):
        for stripe in range(math.ceil((box.w + box.h) / spacing) + 1):
            x = box.x + stripe * spacing
            canvas.line((x, box.y), (x - box.h, box.bottom), "undo", spacing / 3.5)
    for clue in view.board.clues:
        if holds(clash, clue.cell):
            canvas.disc(view.cell_box(clue.cell).centre, unit * 0.34, "panel")


class Word(NamedTuple):
    text: str
    mark: Mark | None
    joined: bool  # to the word before, with no space


def _words(said: Sentence) -> Iterator[Word]:
    """All the words of a mark count as one, so that a line never breaks among them."""
    for part in said:
        if isinstance(part, Mark):
            yield Word(part.words, part, joined=False)
        else:
            yield from (Word(word, None, joined=word[0] in ".,?:;!") for word in part.split())


def _width(canvas: Canvas, word: Word) -> float:
    if word.mark and word.mark.kind is Kind.NUMBER:
        return BADGE + 2
    return canvas.measure(word.text, WORDS) + (SIGN + 5 if word.mark else 0)


def _laid_out(canvas: Canvas, said: Sentence, width: float) -> list[tuple[Word, float, int]]:
    """Each word with its place in its line, and the number of that line."""
    words, space = list(_words(said)), canvas.measure(" ", WORDS) + 1
    placed, x, line = [], -space, 0
    for index, word in enumerate(words):
        stops = takewhile(lambda other: other.joined, words[index + 1 :])
        needed = sum(_width(canvas, each) for each in (word, *stops))
        if not word.joined:
            x += space
            if x > 0 and x + needed > width:
                x, line = 0, line + 1
        placed.append((word, x, line))
        x += _width(canvas, word)
    return placed


def height_of(canvas: Canvas, sentences: Iterable[Sentence], width: float) -> float:
    lines = [1 + _laid_out(canvas, said, width)[-1][2] for said in sentences]
    return sum(lines) * LINE_HEIGHT + len(lines) * SENTENCE_GAP


def write(canvas: Canvas, sentences: Iterable[Sentence], box: Box) -> None:
    for said in sentences:
        for word, x, line in _laid_out(canvas, said, box.w):
            _write_word(canvas, word, box.x + x, box.y + (line + 0.5) * LINE_HEIGHT)
        box = box.cut_top(height_of(canvas, [said], box.w), gap=0)[1]


def _write_word(canvas: Canvas, word: Word, x: float, y: float) -> None:
    mark = word.mark
    if mark and mark.kind is Kind.NUMBER:
        _badge(canvas, mark, (x + BADGE / 2 + 1, y), BADGE, LABEL)
        return
    if mark:
        sign = Box(x, y - SIGN / 2 + 1, SIGN, SIGN)
        if mark.kind is Kind.CELL:
            canvas.icon("diamond", sign.centre, SIGN, mark.tone)
        elif mark.kind is Kind.CELLS:
            canvas.rounded(sign, mark.tone, 3, border=2)
        else:
            canvas.dashed_box(sign.inset(1), mark.tone, 2, dash=4)
        x += SIGN + 5
    canvas.text(word.text, (x, y), WORDS, mark.tone if mark else "ink")


def speaking_card(
    canvas: Canvas, kicker: str, tone: str, sentences: Sequence[Sentence], buttons: Sequence[Widget]
) -> Card:
    height = height_of(canvas, sentences, SIDE_WIDTH - 2 * PADDING)
    return Card(
        kicker, tone, Remark(""), tuple(buttons), height, lambda on, box: write(on, sentences, box)
    )
