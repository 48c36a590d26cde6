import time
import tracemalloc

from game.engine.storage.store import Store
from game.knight.model.attempt import JUMP, KnightAttempt
from game.knight.saves import TOURS
from game.puzzle.shelf import Shelf
from solvers.knight.rules import TourSpec
from solvers.knight.smart.search import run_smart_search


def tour(side, *jumps):
    attempt = KnightAttempt(TourSpec(side, side), (0, 0))
    for square in jumps:
        attempt.play(JUMP, square)
    return attempt


def progress_in(folder):
    return [slot.progress for slot in Shelf(Store(folder), TOURS).slots().values()]


def test_what_has_a_move_stays_and_what_is_untouched_or_finished_goes(home):
    store = Store(home)
    shelf = Shelf(store, TOURS)
    for attempt in (tour(5, (1, 2)), tour(6), tour(1), tour(7, (1, 2), (0, 4)), tour(8)):
        shelf.open(attempt)
    store.flush()
    assert progress_in(home) == ["1 of 64 squares", "3 of 49 squares", "2 of 25 squares"]
    assert shelf.open(tour(5)).path == ((0, 0), (1, 2))


def test_two_windows_that_play_on_from_one_attempt_both_keep_theirs(home):
    stores = Store(home), Store(home)
    Shelf(stores[0], TOURS).open(tour(5, (1, 2)))
    stores[0].flush()
    games = [Shelf(store, TOURS).open(tour(5)) for store in stores]
    for store, attempt, square in zip(stores, games, [(0, 4), (2, 4)], strict=True):
        attempt.play(JUMP, square)
        Shelf(store, TOURS).put(attempt)
        store.flush()
    shelf = Shelf(Store(home), TOURS)
    assert [shelf.take(slot_id).path[-1] for slot_id in shelf.slots()] == [(2, 4), (0, 4)]


def test_the_shelf_keeps_every_game(home):
    store = Store(home)
    for _ in range(250):
        Shelf(store, TOURS).put(tour(5, (1, 2)))
    store.flush()
    assert len(progress_in(home)) == 250
    assert store.notices == []


def test_a_clock_that_is_put_back_changes_no_order(home, monkeypatch):
    shelf = Shelf(Store(home), TOURS)
    shelf.open(tour(5, (1, 2)))
    monkeypatch.setattr(time, "time", lambda: 5.0)
    shelf.open(tour(6))
    assert shelf.open_latest(None).spec.rows == 6


def test_a_long_tour_takes_memory_in_step_with_its_history(home):
    spec = TourSpec(100, 100)
    _, *jumps = run_smart_search(spec)

    def peak_of_loading(count):
        slot = TOURS.make_slot(tour(100, *jumps[:count]), played=0)
        tracemalloc.start()
        assert TOURS.make_attempt(slot).position.length == count + 1
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak_of_loading(4000) < 5 * peak_of_loading(1000)


def test_the_clock_and_the_help_of_two_windows_only_grow(home):
    stores = Store(home), Store(home)
    Shelf(stores[0], TOURS).open(tour(5, (1, 2)))
    stores[0].flush()
    games = [Shelf(store, TOURS).open(tour(5)) for store in stores]
    for store, attempt, spent in zip(stores, games, [(3, 90.0), (1, 10.0)], strict=True):
        attempt.hints, attempt.seconds = spent
        Shelf(store, TOURS).touch(attempt)
        store.flush()
    slot, *_ = Shelf(Store(home), TOURS).slots().values()
    assert slot.hints == 3
    assert slot.seconds == 90
