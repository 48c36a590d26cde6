import math
from random import Random

from game.knight.model.problem import KnightProblem
from solvers.knight.rules import TourSpec
from solvers.search import Strategy


def recorded(problem):
    film = problem.recording(Strategy.PLAIN)
    film.record(math.inf, lambda: True)
    return film


def source_line(call, line):
    return call.began.function.text_at(line)


def chain(call):
    while call:
        yield call
        call = call.parent


def test_each_step_knows_its_call_its_parents_and_its_line(monkeypatch):
    monkeypatch.setattr("game.playback.model.recording.CHUNK_STEPS", 32)
    film = recorded(KnightProblem(TourSpec(4, 5), (0, 2)))
    assert film.length > 100
    for index in Random(1).choices(range(1, film.length + 1), k=200):
        moment, (step,) = film.moment_at(index), film.steps(index - 1, index)
        calls = [call for call in chain(moment.call) if call.began.function.name == "extend"]
        assert ("tour.place" if step.placing else "tour.undo") in source_line(calls[0], moment.line)
        assert len(calls) == step.move.number
        for call in calls:
            assert "extend(tour)" in source_line(call.parent, call.began.from_line)


def test_depths_are_summed_up_as_a_plain_scan_would(monkeypatch):
    monkeypatch.setattr("game.playback.model.recording.CHUNK_STEPS", 128)
    film = recorded(KnightProblem(TourSpec(4, 4), (0, 0)))
    depths, rng = [film.depth_at(n) for n in range(film.length + 1)], Random(1)
    for _ in range(300):
        begin = rng.randrange(1, film.length)
        end = min(film.length, begin + rng.choice((3, 50, 900)))
        assert film.lowest(begin, end) == min(depths[begin : end + 1])
        life = film.lifetime(begin, depth := rng.randint(1, depths[begin]))
        assert depths[life.start - 1] == depths[life.stop] == depth - 1
        assert min(depths[life.start : life.stop]) == depth
