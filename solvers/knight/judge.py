"""Checks the tour that a student's solver returned. Squares are named (row, col), from 0."""

from itertools import pairwise
from typing import Any

from solvers.knight.existence import explain_no_tour
from solvers.knight.rules import TourSpec, is_jump
from solvers.trials import format_value


def find_fault(spec: TourSpec, answer: Any) -> str | None:
    """Return what is wrong with a solver's answer, or None if the answer is right."""
    why_not = explain_no_tour(spec)
    if answer is None:
        return None if why_not else "the answer is None, but the board has a tour"
    if why_not:
        return "the board has no tour, so the answer must be None"
    form = f"{_write_count(spec.rows, 'list')} of {_write_count(spec.cols, 'move number')}"
    lists = (list, tuple)
    if not isinstance(answer, lists) or not all(isinstance(line, lists) for line in answer):
        return f"the answer must be {form}, not {format_value(answer, 60)}"
    if len(answer) != spec.rows or any(len(line) != spec.cols for line in answer):
        found = f"{_write_count(len(answer), 'list')} of {len(answer[0]) if answer else 0}"
        return f"the answer must be {form}, but it is {found}"
    square_of = {
        number: (row, col)
        for row, line in enumerate(answer)
        for col, number in enumerate(line)
        if isinstance(number, int)
    }
    numbers = range(1, spec.squares + 1)
    if sorted(square_of) == list(range(spec.squares)):
        return "the moves are numbered from 0, but the first must be 1"
    if missing := [number for number in numbers if number not in square_of]:
        return f"the answer lacks move {missing[0]}, but the moves run from 1 to {spec.squares}"
    for number, following in pairwise(numbers):
        start, end = square_of[number], square_of[following]
        if not is_jump(start, end):
            return f"move {following}, from {start} to {end}, is no knight's jump"
    return None


def _write_count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
