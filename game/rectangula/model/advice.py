"""Hints and checks, put into words and into marks for the board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.engine.model.words import Remark, count, listing, sentence
from game.rectangula.model.problem import no_room
from solvers.rectangula.board import UNKNOWN, Board, Rect, Spot, rect_name, spot_name
from solvers.rectangula.chains import Link
from solvers.rectangula.hints import Hint, Hinter, dead_end_after
from solvers.rectangula.reasoning import Rule
from solvers.rectangula.rules import broken_rules
from solvers.rectangula.solve import in_the_way
from solvers.rectangula.table import FitTable
from solvers.search import Task


class Point(NamedTuple):
    """One sentence of an argument, and what to draw while it is read."""

    rule: Rule
    text: str
    spot: Spot | None  # the clue or the cell that it is about
    cells: Rect | None = None
    ruled_out: tuple[Rect, ...] = ()
    supposing: Rect | None = None


class Advice(NamedTuple):
    kind: str  # a rule's name, or "mistake"
    where: Remark  # the first press: where to look
    look_at: tuple[Spot, ...]
    points: tuple[Point, ...]  # the second press: why
    draw: Rect | None = None  # the third press
    erase: tuple[Rect, ...] = ()


NO_SOLUTION = Remark("This puzzle has no solution.", "No way of drawing fits every number.")

NUDGES = {
    Rule.ONE_FIT: "How many rectangles of that area still fit round it?",
    Rule.SHARED_CELLS: "Some cells are sure to belong to a number nearby. What does that leave?",
    Rule.ONLY_REACH: "Every cell needs a rectangle. Is there one that only one number can reach?",
    Rule.WHAT_IF: "Suppose a rectangle near here, and follow what it forces.",
    Rule.REVEAL: "Reasoning settles nothing more here, so this hint can only reveal a rectangle.",
}


def advise(board: Board, drawn: Sequence[Rect]) -> Task[Advice | None]:
    """Advice on an unfinished position: a mistake if there is one. None: there is no solution."""
    wrong = yield from mistakes(board, drawn)
    if wrong is None:
        return None
    table = yield from FitTable.build(board, drawn)
    if wrong:
        return (yield from _mistake(table, drawn, wrong))
    hint = yield from Hinter(table, drawn).next_hint()
    clue = hint.links[-1].clue
    where = Remark(f"Look at {spot_name(clue)}.", NUDGES[hint.rule])
    return Advice(hint.rule, where, (clue,), tuple(points_of(hint)), draw=hint.rect)


def mistakes(board: Board, drawn: Sequence[Rect]) -> Task[list[Rect] | None]:
    """The rectangles that break a rule or lead nowhere. None: the board has no solution."""
    broken = broken_rules(board, drawn)
    wrong = yield from in_the_way(board, [rect for rect in drawn if rect not in broken])
    return None if wrong is None else [*broken, *wrong]


def check_remark(wrong: list[Rect] | None) -> Remark:
    if wrong is None:
        return NO_SOLUTION
    if not wrong:
        return Remark("So far, so good.", "This position can still be finished.")
    title = f"{count(len(wrong), 'rectangle')} {'is' if len(wrong) == 1 else 'are'} in the way."
    return Remark(
        title, f"The puzzle cannot be finished with {_some(list(map(rect_name, wrong)), 'or')}."
    )


def _mistake(table: FitTable, drawn: Sequence[Rect], wrong: list[Rect]) -> Task[Advice]:
    rect = wrong[0]
    name = rect_name(rect)
    spot: Spot | None = None
    if rule := broken_rules(table.board, drawn).get(rect):
        text = f"{name} {rule}."
    else:
        spot = yield from dead_end_after(table, [r for r in drawn if r == rect or r not in wrong])
        outcome = f"once the moves that it forces are made, {no_room(spot)}"
        text = (
            f"{name} breaks no rule, but {outcome if spot else 'every way to go on from it fails'}."
        )
    where = Remark(f"Look again at {name}.", "It has to go before the puzzle can be finished.")
    point = Point(Rule.WHAT_IF, text, spot, ruled_out=(rect,))
    return Advice("mistake", where, (), (point,), erase=(rect,))


def points_of(hint: Hint) -> Iterator[Point]:
    for link in hint.links[:-1]:
        yield from _deduction(link)
    last = hint.links[-1]
    clue, name = spot_name(last.clue), rect_name(last.cells)
    if last.rule is Rule.REVEAL:
        text = f"This is revealed, not reasoned: in one solution, {clue} takes {name}."
    elif len(hint.links) > 1:
        text = f"That leaves {clue} one rectangle: {name}."
    else:
        text = sentence(
            f"{clue} must take {name}. Any other rectangle for it would leave the board, "
            "or run into a number or a drawn rectangle"
            + (", or not fill what the other clues leave" if last.clue.area == UNKNOWN else "")
        )
    yield Point(last.rule, text, last.clue, last.cells)


def _deduction(link: Link, supposing: Rect | None = None) -> Iterator[Point]:
    clue, cells = spot_name(link.clue), rect_name(link.cells)
    ruled_out = tuple(rect for _, rect in link.rules_out)
    if link.rule is Rule.WHAT_IF:
        yield Point(
            link.rule, f"Suppose that {clue} took {cells}.", link.clue, supposing=link.cells
        )
        for inner in link.then:
            yield from _deduction(inner, link.cells)
        text = f"Then {no_room(link.dead_end)}. So {clue} cannot take {cells}."
        yield Point(link.rule, text, link.dead_end, ruled_out=ruled_out)
        return
    if link.rule is Rule.ONLY_REACH:
        lost = _some(list(map(rect_name, ruled_out)), "or")
        text = f"only {clue} can reach {cells}, so it must cover that cell, and cannot take {lost}"
    else:
        text = f"every rectangle left for {clue} covers {cells}, so {_losers(link)}"
    text = sentence(f"then {text}" if supposing else text)
    yield Point(link.rule, text, link.clue, link.cells, ruled_out, supposing)


def _losers(link: Link) -> str:
    lost: dict[str, list[str]] = {}
    for clue, rect in reversed(link.rules_out):
        lost.setdefault(spot_name(clue), []).append(rect_name(rect))
    return ", and ".join(f"{clue} cannot take {_some(rects, 'or')}" for clue, rects in lost.items())


def _some(names: list[str], last: str) -> str:
    return listing([*names[:2], count(len(names) - 2, "other")] if len(names) > 3 else names, last)
