"""Printable worksheets: a PDF with several puzzles on each page, and optional answers."""

import io
import math
from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas as Pdf

from game.engine.model.words import join_words
from game.rectangula.if_quick import grade_if_quick
from solvers.pauses import allow_pause
from solvers.rectangula.board import Board, Rect, area_text
from solvers.rectangula.questions import find_solution

PAPERS = {"a4": A4, "letter": LETTER}
MAX_PER_PAGE = 12
MARGIN, HEADING_HEIGHT, LABEL_HEIGHT, GAP = 42, 52, 17, 24  # lengths in points (1/72 inch)
LARGEST_CELL, READABLE_CELL, READABLE_ANSWER = 38, 17, 11  # cell sizes, in points
RULES = "Cut the grid into rectangles. Each holds one number, and has that many cells."
PARTLY_COVERED = "cells may stay empty"


class PrintedPuzzle(NamedTuple):
    """One board to print, with its heading and, on an answer page, its rectangles."""

    label: str
    about: str  # the grey text after the label, such as the size and grade
    board: Board
    answer: Sequence[Rect] = ()


class PagePlace(NamedTuple):
    """The part of a page that one puzzle may use, in points."""

    left: float
    top: float  # measured up from the bottom of the page
    width: float
    height: float


class Worksheet(NamedTuple):
    """A finished PDF, with a warning about its puzzles."""

    pdf: bytes
    warning: str  # names the puzzles that have no solution; "" if they all have one


def make_worksheet(
    boards: Sequence[Board], *, answers: bool, per_page: int | None, paper: str
) -> Worksheet:
    """Return a PDF of the boards, with their solutions at the end if `answers` is true.

    If `per_page` is None, each page gets as many puzzles as fit with cells large enough to write
    in.
    """
    if per_page is not None and not 1 <= per_page <= MAX_PER_PAGE:
        raise ValueError(f"a page holds from 1 to {MAX_PER_PAGE} puzzles, not {per_page}")
    puzzles, answer_items, unsolvable = [], [], []
    for number, board in enumerate(boards, 1):
        allow_pause((number - 1) / len(boards))
        grade = grade_if_quick(board)
        facts = [f"{board.rows} × {board.cols}"]
        if grade:
            facts.append(grade)
        if board.clue_total < board.area and not board.unknowns:
            facts.append(PARTLY_COVERED)
        puzzles.append(PrintedPuzzle(f"Puzzle {number}", " · ".join(facts), board))
        rects = find_solution(board)
        if rects is None:
            unsolvable.append(str(number))
        if answers:
            about = "no solution" if rects is None else "" if grade else "one solution"
            answer_items.append(PrintedPuzzle(f"Answer {number}", about, board, rects or ()))
    output, size = io.BytesIO(), PAPERS[paper]
    pdf = _start_document(output, size)
    per_page = per_page or _choose_per_page(boards, size, (6, 4, 2), READABLE_CELL)
    _draw_pages(pdf, size, puzzles, per_page, "Rectangula", RULES)
    per_page = _choose_per_page(boards, size, (12, 6, 4, 2), READABLE_ANSWER)
    _draw_pages(pdf, size, answer_items, per_page, "Rectangula answers", "")
    pdf.save()
    return Worksheet(output.getvalue(), _make_warning(unsolvable))


def _make_warning(numbers: list[str]) -> str:
    """Return a warning that the puzzles with these numbers have no solution, or "" if none."""
    if len(numbers) > 1:
        return f"puzzles {join_words(numbers)} have no solution"
    return f"puzzle {numbers[0]} has no solution" if numbers else ""


def _start_document(output: io.BytesIO, size: tuple[float, float]) -> Pdf:
    for weight in ("Regular", "Semibold"):
        path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
        pdfmetrics.registerFont(TTFont(weight, str(path)))
    pdf = Pdf(output, size)
    pdf.setTitle("Rectangula")
    pdf.setCreator("Oopy Arcade")
    return pdf


def _divide_page(size: tuple[float, float], number: int, across: int) -> list[PagePlace]:
    """Divide a page of this size into `number` places, with `across` places in each row."""
    down = math.ceil(number / across)
    width = (size[0] - 2 * MARGIN + GAP) / across
    height = (size[1] - 2 * MARGIN - HEADING_HEIGHT + GAP) / down
    top = size[1] - MARGIN - HEADING_HEIGHT
    return [
        PagePlace(
            MARGIN + n % across * width, top - n // across * height, width - GAP, height - GAP
        )
        for n in range(number)
    ]


def _cell_size(place: PagePlace, board: Board) -> float:
    """Return the side of one cell, in points, when `board` is printed in `place`."""
    return min(place.width / board.cols, (place.height - LABEL_HEIGHT) / board.rows, LARGEST_CELL)


def _choose_layout(
    boards: Sequence[Board], size: tuple[float, float], number: int
) -> list[PagePlace]:
    """Divide a page into `number` places, in the layout that gives the boards the largest cells."""
    layouts = [_divide_page(size, number, across) for across in range(1, min(number, 4) + 1)]
    return max(layouts, key=lambda places: min(_cell_size(places[0], board) for board in boards))


def _choose_per_page(
    boards: Sequence[Board], size: tuple[float, float], choices: Sequence[int], min_cell: float
) -> int:
    """Return the first number of puzzles per page in `choices` that keeps cells large enough."""
    for choice in choices:
        number = min(choice, len(boards))
        place = _choose_layout(boards, size, number)[0]
        if all(_cell_size(place, board) >= min_cell for board in boards):
            return number
    return 1


def _draw_pages(
    pdf: Pdf,
    size: tuple[float, float],
    items: list[PrintedPuzzle],
    per_page: int,
    title: str,
    subtitle: str,
) -> None:
    for first in range(0, len(items), per_page):
        page = items[first : first + per_page]
        top = size[1] - MARGIN - 14
        _write(pdf, title, MARGIN, top, "Semibold", 20)
        _write(pdf, subtitle, MARGIN, top - 17, "Regular", 10.5, grey=0.3)
        pdf.setFont("Regular", 9)
        pdf.drawCentredString(size[0] / 2, MARGIN / 2, f"Oopy Arcade · {pdf.getPageNumber()}")
        places = _choose_layout([item.board for item in page], size, per_page)
        for item, place in zip(page, places, strict=False):
            _draw_item(pdf, item, place)
            allow_pause()
        pdf.showPage()


def _write(
    pdf: Pdf, text: str, x: float, y: float, font: str, size: float, grey: float = 0
) -> None:
    pdf.setFont(font, size)
    pdf.setFillGray(grey)
    pdf.drawString(x, y, text)


def _draw_item(pdf: Pdf, item: PrintedPuzzle, place: PagePlace) -> None:
    board, cell = item.board, _cell_size(place, item.board)
    width = board.cols * cell
    left, top = place.left + (place.width - width) / 2, place.top - LABEL_HEIGHT
    used = pdf.stringWidth(f"{item.label}  ", "Semibold", 11)
    about_size = min(
        10, 10 * (place.width - used) / pdf.stringWidth(f"{item.about} ", "Regular", 10)
    )
    start = min(
        left, place.left + place.width - used - pdf.stringWidth(item.about, "Regular", about_size)
    )
    _write(pdf, item.label, start, top + 6, "Semibold", 11)
    _write(pdf, item.about, start + used, top + 6, "Regular", about_size, grey=0.3)
    pdf.setStrokeGray(0.78 if item.answer else 0.6)
    pdf.setLineWidth(min(0.5, cell / 25))
    pdf.grid(
        [left + n * cell for n in range(board.cols + 1)],
        [top - n * cell for n in range(board.rows + 1)],
    )
    pdf.setStrokeGray(0)
    pdf.setLineWidth(min(2, cell / 8))
    for row, col, wide, high in (board.whole, *item.answer):
        pdf.rect(left + col * cell, top - (row + high) * cell, wide * cell, high * cell)
    pdf.setFillGray(0)
    for row, col, area in board.clues:
        text = area_text(area)
        size = cell * min(0.6, 1.6 / len(text))
        pdf.setFont("Semibold", size)
        pdf.drawCentredString(
            left + (col + 0.5) * cell, top - (row + 0.5) * cell - size * 0.33, text
        )
