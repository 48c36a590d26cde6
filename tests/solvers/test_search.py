import gc
import inspect
import shutil
import subprocess
import sys
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.model.job import Job
from solvers.cells import cell_name, parse_cell
from solvers.knight.plain import extend
from solvers.nim.plain import can_win
from solvers.pauses import allow_pause, countdown, run_while
from solvers.rectangula.plain import fill
from solvers.search import raise_recursion_limit


def dive(levels, unwound):
    try:
        allow_pause()
        return 1 + dive(levels - 1, unwound) if levels else 0
    finally:
        unwound.append(levels)


def test_a_search_can_have_room_past_pythons_limit_and_gives_it_back():
    before = sys.getrecursionlimit()
    with raise_recursion_limit(20_000):
        assert dive(20_000, []) == 20_000
    assert sys.getrecursionlimit() == before


def test_work_that_runs_out_of_time_unwinds_through_every_finally():
    unwound = []
    assert run_while(countdown(3), lambda: dive(9, unwound), "late") == "late"
    assert unwound == [6, 7, 8, 9]


def test_an_inner_limit_cannot_swallow_an_outer_one():
    def inner():
        return run_while(countdown(50), lambda: dive(9, []), "inner")

    assert run_while(countdown(3), inner, "outer") == "outer"
    assert run_while(countdown(99), inner, "outer") == 9


def test_a_job_stops_in_the_middle_of_a_recursion_and_goes_on():
    job = Job(lambda: dive(9, []))
    job.advance(countdown(3))
    assert not job.finished
    job.advance(lambda: True)
    assert job.result == 9


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_job_unwinds_when_cancelled_or_after_it_is_let_go(is_cancelled):
    unwound = []
    job = Job(lambda: dive(9, unwound))
    job.advance(countdown(2))
    if is_cancelled:
        job.cancel()
    else:
        del job
        assert not unwound, "not while Python is freeing objects"
        Job(lambda: None).advance(lambda: True)
    assert unwound == [7, 8, 9]


def test_an_error_in_a_job_reaches_whoever_runs_it():
    with pytest.raises(ZeroDivisionError):
        Job(lambda: 1 / 0).advance(lambda: True)


@pytest.mark.parametrize("search", [fill, extend, can_win])
def test_a_plain_search_runs_as_a_file_by_itself(search, tmp_path):
    copy = shutil.copy(inspect.getfile(search), tmp_path)
    done = subprocess.run([sys.executable, "-I", "-S", copy], capture_output=True, text=True)
    assert done.stderr == ""
    assert done.stdout.strip()


@pytest.mark.parametrize("search", [fill, extend, can_win])
def test_a_plain_search_fits_on_a_slide(search):
    assert len(inspect.getsourcelines(search)[0]) <= 15


@given(st.tuples(st.integers(0, 9999), st.integers(0, 99_999)))
def test_cell_names_come_back(cell):
    assert parse_cell(cell_name(cell)) == parse_cell("{},{}".format(*cell)) == cell


def test_cells_are_named_as_in_a_spreadsheet():
    assert [cell_name((3, col)) for col in (0, 25, 26, 702)] == ["A4", "Z4", "AA4", "AAA4"]


def job_during_which_another_is_freed_by_a_thread(ending):
    def work():
        dropped.clear()
        collector = threading.Thread(target=gc.collect)
        collector.start()
        collector.join()
        return ending()

    cycle = [Job(allow_pause)]
    cycle[0].advance(lambda: False)
    cycle.append(cycle)
    dropped = [cycle]
    return Job(work)


def test_a_job_keeps_its_result_while_another_is_freed():
    job = job_during_which_another_is_freed_by_a_thread(lambda: 7)
    job.advance(lambda: True)
    assert job.result == 7


def test_a_job_keeps_its_error_while_another_is_freed():
    job = job_during_which_another_is_freed_by_a_thread(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        job.advance(lambda: True)
