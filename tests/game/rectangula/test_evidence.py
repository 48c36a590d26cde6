"""The evidence of every hint of the 60 levels is true, is complete, and is in its picture."""

import re
from functools import cache
from itertools import product

import pytest

from game.engine.model.marks import HELPER, LOOK, SUPPOSED, TROUBLE, Kind, Mark, as_read, at_cell
from game.engine.ui.geometry import Box
from game.rectangula.content import load_levels
from game.rectangula.model.advice import advise
from game.rectangula.model.claims import Claim, paginate
from game.rectangula.ui.sides import draw_sides
from game.rectangula.ui.view import RectangulaView
from solvers import solveRectangula
from solvers.rectangula.board import Rect
from tests.checkers import cells

BOARD_BOXES = Box(24, 78, 860, 698), Box(24, 78, 646, 698)  # at 1280 x 800, and at 800 x 600
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


@cache
def hints_of(chapter):
    """Each hint that solves the chapter's levels, with its board and what was on that."""
    found = []
    for level in load_levels().chapters[chapter].levels[1:]:
        attempt = level.make()
        while not attempt.finished:
            hint = advise(attempt.board, attempt.position)
            found.append((attempt.board, attempt.position, hint))
            attempt.replay(hint.change)
    return found


def shapes_round(board, clue):
    return [
        (top, left, clue.area // height, height)
        for height in range(1, clue.area + 1)
        if clue.area % height == 0
        for top, left in product(range(board.rows), range(board.cols))
        if top <= clue.row < top + height <= board.rows
        and left <= clue.col < left + clue.area // height <= board.cols
    ]


def cells_owned(board, position):
    owned = {clue: {clue.cell} for clue in board.clues}
    for box, clue in product(map(cells, position.boxes), board.clues):
        if clue.cell in box:
            owned[clue] = box
    return owned


def check_deduction(board, position, hint):
    """A reader who knows only the numbers that the hint points at can rule out all else."""
    marks = [mark for page in hint.reasons for mark in page.marks]
    owned, taken = cells_owned(board, position), cells(hint.change.moves[0])
    badges = {mark.area[:2] for mark in marks if mark.kind is Kind.NUMBER}
    named = [clue for clue in board.clues if clue.cell in badges]
    (subject,) = (clue for clue in named if clue.cell in taken)
    reached = {mark.area[:2] for mark in marks if mark.kind is Kind.CELL}

    def fits(clue, known):
        return [
            shape
            for rect in shapes_round(board, clue)
            for shape in [cells(rect)]
            if shape >= owned[clue] | reached and rect not in position.ruled_out
            if not any(shape & owned[other] for other in known if other != clue)
        ]

    assert set.intersection(*fits(subject, named)) == taken
    assert any(cells(mark.area) == taken and mark.tone == LOOK for mark in hint.reasons[0].marks)
    # A note is easy to miss, so it is no excuse for leaving a rival out.
    plain = {clue: own if len(own) == clue.area else {clue.cell} for clue, own in owned.items()}
    for rival in (clue for clue in board.clues if reached and clue != subject):
        rows, cols = zip(rival.cell, *reached, strict=True)
        between = set(product(range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)))
        is_cut_off = any(between & plain[other] for other in plain if other != rival)
        has_its_box = len(owned[rival]) == rival.area
        is_shown = rival in named and not fits(rival, named)
        assert has_its_box or is_cut_off or len(between) > rival.area or is_shown


def check_page(board, position, page):
    """A shape has its number's size, and each cross is where it meets another number's cells."""
    owned = cells_owned(board, position)
    for mark in page.marks:
        if mark.tone == SUPPOSED and mark.kind is not Kind.NUMBER:
            (clue,) = board.list_clues(mark.area)
            owned[clue] = owned[clue] | cells(mark.area)
    for mark in (each for each in page.marks if each.kind is Kind.SHAPE):
        clues = [c for c in board.list_clues(mark.area) if c.area == len(cells(mark.area))]
        assert clues, "only whole shapes are drawn as rectangles"
        if mark.tone == TROUBLE and mark.area not in position.ruled_out:
            (crossed,) = cells(mark.other) & cells(mark.area)
            assert any(crossed in owned[o] for o in owned for clue in clues if o != clue)
    drawn = {m.area for m in page.marks if m.kind is Kind.SHAPE and m.tone in (TROUBLE, HELPER)}
    badges = {(m.words, m.tone, m.area) for m in page.marks if m.kind is Kind.NUMBER}
    assert len({words for words, _, _ in badges}) == len(badges), "each has one name and one tone"
    assert page.sides or len(drawn) <= 3
    assert len(" ".join(map(as_read, (page.title, *page.lines))).split()) <= 75


@pytest.mark.parametrize("chapter", [*range(5), pytest.param(5, marks=pytest.mark.slow)])
def test_the_evidence_is_true_and_leaves_nothing_out(chapter):
    for board, position, hint in hints_of(chapter):
        assert load_levels().find_lesson_on(hint.technique)[0].chapter == hint.technique
        if hint.technique != "What if":
            check_deduction(board, position, hint)
        for page in hint.reasons:
            check_page(board, position, page)


def test_the_nearest_rival_for_a_cell_is_shown_even_if_it_plainly_cannot_reach():
    checked = 0
    for board, position, hint in hints_of(2) + hints_of(3):
        if hint.technique == "Only reach":
            marks = [mark for page in hint.reasons for mark in page.marks]
            row, col = next(mark.area[:2] for mark in marks if mark.kind is Kind.CELL)
            badges = {mark.area[:2] for mark in marks if mark.kind is Kind.NUMBER}
            steps = {
                clue.cell: abs(clue.row - row) + abs(clue.col - col)
                for clue, owned in cells_owned(board, position).items()
                if len(owned) < clue.area and clue.cell not in cells(hint.change.moves[0])
            }
            if steps and (fewest := min(steps.values())) <= 5:
                assert any(steps[cell] == fewest for cell in badges & steps.keys())
                checked += 1
    assert checked > 10


def edges(rect):
    top, left, width, height = rect
    return {"up": -top, "left": -left, "down": top + height, "right": left + width}


def test_the_words_for_a_direction_are_true():
    seen = set()
    for _, _, hint in (each for chapter in (2, 3) for each in hints_of(chapter)):
        marks = [mark for page in hint.reasons for mark in page.marks]
        subject = next(m.area for m in marks if m.kind is Kind.NUMBER and m.tone == LOOK)
        answer, origin = edges(hint.change.moves[0]), edges(subject)
        for way in (mark.words for mark in marks if mark.words in answer):
            assert [side for side in answer if answer[side] > origin[side]].count(way) == 1
            assert answer[OPPOSITE[way]] == origin[OPPOSITE[way]]
            seen.add(way)
        for side in (side for page in hint.reasons for side in page.sides):
            if found := re.match(r"Further (\w+)", as_read(side.caption)):
                assert edges(side.marks[-3].area)[found[1]] > answer[found[1]]
                seen.add(found[0])
    assert len(seen) == 8


def test_a_number_that_a_link_stops_could_reach_the_cell_before_and_cannot_after():
    checked = 0
    for board, position, hint in hints_of(4) + hints_of(5):
        owned = cells_owned(board, position)
        for line in (hint.reasons[0].title, *hint.reasons[0].lines):
            marks = [part for part in line if isinstance(part, Mark)]
            before = dict(owned)
            for mark in (each for each in marks if each.tone == SUPPOSED):
                (clue,) = board.list_clues(mark.area)
                owned[clue] = owned[clue] | cells(mark.area)
            if "cannot reach here" in as_read(line):
                (clue,) = board.list_clues([m for m in marks if m.kind is Kind.NUMBER][-1].area)
                reaches = [
                    any(
                        shape >= known[clue] | cells(marks[-1].area)
                        and not any(shape & known[other] for other in known if other != clue)
                        for shape in map(cells, shapes_round(board, clue))
                    )
                    for known in (before, owned)
                ]
                assert reaches == [True, False]
                checked += 1
    assert checked > 10


def test_a_step_that_does_not_follow_from_a_wrong_box_is_not_blamed_on_it():
    openings = set()
    for board, position, _ in hints_of(2)[::12]:
        answer = solveRectangula(board.to_grid())
        taken = set().union(*map(cells, position.boxes))
        for rect in {r for clue in board.clues for r in shapes_round(board, clue)} - set(answer):
            if len(board.list_clues(Rect(*rect))) > 1 or cells(rect) & taken:
                continue
            wrong = position._replace(boxes=(*position.boxes, Rect(*rect)))
            for line in advise(board, wrong).reasons[0].lines:
                openings.add(as_read(line)[:8])
                if as_read(line).startswith("In any case"):
                    needs = next(m for m in line if isinstance(m, Mark) and m.tone == SUPPOSED)
                    assert any(cells(needs.area) <= cells(box) for box in answer)
    assert openings >= {"In any c", "Then the"}


def assert_in_the_picture(view, marks):
    room = view.camera.box.inset(-0.01)
    for row, col, width, height in (area for mark in marks for area in mark.areas):
        box = view.cell_box((row, col), width, height)
        assert room.contains((box.x, box.y))
        assert room.contains((box.right, box.bottom))


@pytest.mark.parametrize("chapter", range(6))
def test_every_mark_is_inside_its_picture(chapter, user, monkeypatch):
    canvas, units = user.app.canvas(), []

    def check_in_place_of_drawing(view, _):
        assert_in_the_picture(view, [*view.marks, *relied_on])
        assert box.contains(view.camera.box[:2])
        assert box.contains((view.camera.box.right, view.camera.box.bottom))
        units.append(view.camera.unit)

    monkeypatch.setattr(RectangulaView, "draw_marked_board", check_in_place_of_drawing)
    monkeypatch.setattr(RectangulaView, "_draw_labels", lambda *_: None)
    monkeypatch.setattr(type(canvas), "draw_panel", lambda *_: None)
    for (board, _, hint), box in product(hints_of(chapter), BOARD_BOXES):
        view = RectangulaView(board)
        view.camera.frame(box.inset(22), board.cols, board.rows)
        view.camera.zoom(10)  # the player has zoomed in on the middle
        for page in (hint.nudge, *hint.reasons):
            view.bring_into_sight(page.marks)
            assert_in_the_picture(view, page.marks)
            if page.sides:
                pictured = {mark.area for side in page.sides for mark in side.marks}
                assert pictured >= {mark.area for mark in page.marks if mark.areas}
                is_what_if = "What if" in as_read(page.title)
                later = [each for each in hint.reasons if "third fit" not in as_read(each.title)]
                relied_on = [mark for each in later for mark in each.marks] if is_what_if else []
                draw_sides(canvas, box, view, page.sides)
    assert min(units, default=99) >= 13, "a number can still be read"


@pytest.mark.parametrize(("sentences", "pages"), [(4, 1), (5, 2)])
def test_a_page_holds_four_sentences(sentences, pages):
    claim = Claim(("It is blocked.",), arrows=(at_cell(Kind.CELL, (0, 0), TROUBLE),))
    assert len(paginate("Why?", [claim] * sentences, "")) == pages
