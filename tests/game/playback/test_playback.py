import math
from functools import partial
from random import Random

import pytest

from game.knight.model.game import FIRST_SPEC, FIRST_START
from game.knight.model.problem import KnightProblem
from game.nim.model.game import Setup
from game.nim.model.problem import NimProblem
from game.playback.model import recording
from game.playback.model.playback import SPEEDS, STEPS_IN_A_MINUTE, Pace, Playback
from game.rectangula.content import starter_boards
from game.rectangula.model.problem import RectangulaProblem
from solvers.knight.rules import TourSpec
from solvers.search import Strategy
from tests.checkers import replay

FIRST_BOARD = next(iter(starter_boards().values()))


def playback_of(problem):
    return Playback(problem.recording(Strategy.PLAIN), Pace())


def state(playback):
    moment = playback.moment
    return [step.move for step in moment.standing], dict(moment.undos), moment.placed, moment.undone


@pytest.mark.parametrize(
    "problem",
    [
        RectangulaProblem(FIRST_BOARD),
        KnightProblem(FIRST_SPEC, FIRST_START),
        NimProblem(Setup().piles, Setup().rules),
    ],
)
def test_a_newcomers_first_solve_shows_backtracking_and_is_short(problem):
    answer, _, steps = replay(partial(problem.search, Strategy.PLAIN))
    assert answer is not None
    assert 50 <= len(steps) <= 500
    assert sum(not step.placing for step in steps) >= 10


def test_seeking_shows_exactly_what_playing_shows(monkeypatch):
    monkeypatch.setattr(recording, "CHUNK_STEPS", 32)
    problem = KnightProblem(TourSpec(5, 5), (4, 0))
    playback = playback_of(problem)
    played = [state(playback)]
    while not playback.at_end:
        playback.advance(1, lambda: True)
        played.append(state(playback))
    _, standing, steps = replay(partial(problem.search, Strategy.PLAIN))
    assert len(played) - 1 == len(steps)
    assert played[-1][0] == standing
    assert played[-1][3] == sum(played[-1][1].values()) == sum(not step.placing for step in steps)
    for index in Random(1).choices(range(len(played)), k=400):
        playback.seek(index)
        assert state(playback) == played[index]
        assert playback.recording.depth_at(index) == len(played[index][0])


def test_the_oldest_steps_go_but_their_placements_stay(monkeypatch):
    problem = KnightProblem(TourSpec(8, 8, True), (0, 0))
    whole, trimmed = playback_of(problem), playback_of(problem)
    whole.advance(30_000, lambda: True)
    monkeypatch.setattr(recording, "MAX_STEPS", 8000)
    trimmed.advance(30_000, lambda: True)
    trimmed.seek(0)
    assert trimmed.moment.index == trimmed.recording.first > 20_000
    whole.seek(trimmed.moment.index)
    assert state(trimmed) == state(whole)


def test_a_search_that_is_stopped_has_not_ended():
    playback = playback_of(KnightProblem(TourSpec(8, 8, True), (0, 0)))
    playback.seek(math.inf)
    playback.update(1 / 60, lambda: False)
    playback.toggle()
    assert not playback.playing
    assert not playback.racing_to_end
    assert not playback.at_end


@pytest.mark.parametrize("rate", [30, 60])
def test_left_alone_it_gathers_pace_but_draws_every_step(rate):
    pace = Pace()
    steps = [pace.steps_due(1 / rate) for _ in range(60 * rate)]
    assert max(steps) == 1
    assert sum(steps[:rate]) == 2
    assert not pace.fast_forward
    assert rate < 60 or sum(steps) == pytest.approx(STEPS_IN_A_MINUTE, rel=0.05)


def test_chosen_speeds():
    pace = Pace()
    pace.choose(-5)
    assert sum(pace.steps_due(1 / 64) for _ in range(640)) == 10
    for _ in SPEEDS:
        pace.choose(pace.level + 1)
    assert pace.speed == math.inf
    assert pace.fast_forward
