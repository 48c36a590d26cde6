import inspect

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.cells import cell_name, parse_cell
from solvers.knight.plain import extend
from solvers.nim.plain import can_win
from solvers.rectangula.plain import fill
from solvers.search import NextOption, Place, drive, finish, luby
from tests.checkers import replay


def test_the_driver_recurses_far_past_pythons_limit():
    def depth(levels):
        yield Place(levels, NextOption())
        return 1 + (yield depth(levels - 1)) if levels else 0

    assert finish(drive(depth(50_000))) == 50_000


def test_an_exception_reaches_the_calling_search_through_every_finally():
    unwound = []

    def fail(levels):
        try:
            return (yield fail(levels - 1)) if levels else 1 / 0
        finally:
            unwound.append(levels)

    def catch():
        try:
            yield fail(3)
        except ZeroDivisionError:
            yield Place("caught", NextOption())
        return "went on"

    answer, standing, _ = replay(catch())
    assert (answer, standing, unwound) == ("went on", ["caught"], [0, 1, 2, 3])
    with pytest.raises(ZeroDivisionError):
        finish(drive(fail(5000)))


@pytest.mark.parametrize("search", [fill, extend, can_win])
def test_a_plain_search_fits_on_a_slide(search):
    assert len(inspect.getsourcelines(search)[0]) <= 15


def test_restart_budgets():
    assert [luby(n) for n in range(1, 16)] == [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]


@given(st.tuples(st.integers(0, 9999), st.integers(0, 99_999)))
def test_cell_names_come_back(cell):
    assert parse_cell(cell_name(cell)) == parse_cell("{},{}".format(*cell)) == cell


def test_cells_are_named_as_in_a_spreadsheet():
    assert [cell_name((3, col)) for col in (0, 25, 26, 702)] == ["A4", "Z4", "AA4", "AAA4"]
