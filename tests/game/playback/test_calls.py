import contextlib
import math
from random import Random

from game.knight.model.problem import KnightProblem
from game.playback.model.calls import logged
from game.playback.model.recording import Recording
from solvers.knight.rules import Quest
from solvers.search import NextOption, NoOption, Place, Strategy, Undo


def recorded(search):
    film = Recording(logged(search), lambda move: move)
    film.record(math.inf, lambda: True)
    return film


def source_line(call, line):
    return call.began.function.text_at(line)


def chain(call):
    while call:
        yield call
        call = call.parent


def test_each_step_knows_its_call_its_parents_and_its_line(monkeypatch):
    monkeypatch.setattr("game.playback.model.recording.REEL_STEPS", 32)
    film = recorded(KnightProblem(Quest(4, 5), (0, 2)).search(Strategy.PLAIN))
    assert film.length > 100
    for index in Random(1).choices(range(1, film.length + 1), k=200):
        moment, (step,) = film.moment_at(index), film.steps(index - 1, index)
        *calls, first = chain(moment.call)
        assert ("tour.place" if step.placing else "tour.remove") in source_line(
            calls[0], moment.line
        )
        assert [str(call.began) for call in calls] == [
            f"extend(tour, number={number})" for number in range(step.move.number, 0, -1)
        ]
        assert "plain_search(quest, start=(0, 2)" in str(first.began)
        for call in calls:
            assert "yield extend(" in source_line(call.parent, call.began.from_line)


def test_arguments_are_kept_as_they_were_given_and_a_call_that_raises_is_over():
    def count_down(left, seen):
        left -= 1
        yield Place(left, NextOption())
        yield count_down(left, seen) if left else 1 / 0

    def catch():
        with contextlib.suppress(ZeroDivisionError):
            yield count_down(2, [])
        yield Undo(0, NoOption())

    film = recorded(catch())
    assert [[str(call.began) for call in chain(film.moment_at(n).call)] for n in (2, 3)] == [
        ["count_down(left=1, seen)", "count_down(left=2, seen)", "catch()"],
        ["catch()"],
    ]
    assert str(film.moment_at(3).returned[1]) == "raised"


def test_depths_are_summed_up_as_a_plain_scan_would(monkeypatch):
    monkeypatch.setattr("game.playback.model.recording.REEL_STEPS", 128)
    film = recorded(KnightProblem(Quest(4, 4), (0, 0)).search(Strategy.PLAIN))
    depths, rng = [film.depth_at(n) for n in range(film.length + 1)], Random(1)
    for _ in range(300):
        begin = rng.randrange(1, film.length)
        end = min(film.length, begin + rng.choice((3, 50, 900)))
        assert film.lowest(begin, end) == min(depths[begin : end + 1])
        life = film.lifetime(begin, depth := rng.randint(1, depths[begin]))
        assert depths[life.start - 1] == depths[life.stop] == depth - 1
        assert min(depths[life.start : life.stop]) == depth
