"""The recording, and the pace of the film."""

import math
from collections import Counter
from functools import partial
from itertools import pairwise
from random import Random

import pytest

from game.knight.model.attempt import FIRST_SPEC, FIRST_START
from game.knight.model.problem import KnightProblem
from game.nim.model.attempt import Setup
from game.nim.model.problem import NimProblem
from game.playback.model import recording
from game.playback.model.playback import LOOKAHEAD, SPEEDS, Pace
from game.playback.model.search_playback import SearchPlayback
from game.rectangula.formats import read_puzzle
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.ui.puzzle import FIRST_BOARD
from solvers.knight.rules import TourSpec
from solvers.search import Strategy
from tests.checkers import replay

FIRST_FILMS = {
    "rectangula": RectangulaProblem(read_puzzle(FIRST_BOARD)),
    "knight": KnightProblem(FIRST_SPEC, FIRST_START),
    "nim": NimProblem(Setup().piles, Setup().rules),
}
each_first_film = pytest.mark.parametrize("problem", FIRST_FILMS.values(), ids=FIRST_FILMS)
ENDLESS = KnightProblem(TourSpec(8, 8, True), (0, 0))


def playback_of(problem, speed=1):
    return SearchPlayback(problem, problem.recording(Strategy.PLAIN), Pace(speed))


def go_to(playback, index):
    playback.seek(index)
    playback.update(0, lambda: playback.recording.length < index + LOOKAHEAD)
    return playback


def state(playback):
    moment = playback.moment
    return [step.move for step in moment.standing], dict(moment.undos), moment.placed, moment.undone


def seconds_at_each_moment(playback):
    seconds = Counter()
    while not playback.at_end:
        seconds[playback.index] += 1 / 60
        playback.update(1 / 60, lambda: True)
    return seconds


@each_first_film
def test_a_first_film_shows_every_step_and_spends_its_time_on_going_back(problem):
    playback = playback_of(problem)
    seconds, steps = seconds_at_each_moment(playback), playback.recording
    assert list(seconds) == list(range(steps.length))
    forwards = [
        n for n in range(1, steps.length) if steps.step(n).placing and steps.step(n + 1).placing
    ]
    assert max(seconds[n] for n in forwards) < 0.3
    assert sum(seconds[n] for n in forwards) < 0.3 * seconds.total() < 20
    stops = [seconds[n] for n in steps.dead_ends[:5]]
    assert stops[0] > 4
    assert all(later < earlier for earlier, later in pairwise(stops))


def test_the_speed_keys_still_rule():
    totals = [
        seconds_at_each_moment(playback_of(FIRST_FILMS["knight"], n)).total() for n in (1, 4, 64)
    ]
    assert totals[1] == pytest.approx(totals[0] / 4, rel=0.1)
    assert totals[2] < 0.5
    pace = Pace()
    pace.change(len(SPEEDS))
    assert pace.name == "top speed"


def test_a_film_that_hurries_ends_soon_unless_the_viewer_sets_the_speed():
    problem = KnightProblem(TourSpec(4, 5), (0, 0))
    hurried, chosen = playback_of(problem), playback_of(problem)
    for playback in (hurried, chosen):
        playback.stops, playback.hurries_from = False, 30
    chosen.pace.choose(1)
    assert seconds_at_each_moment(hurried).total() < 30 < seconds_at_each_moment(chosen).total()
    assert chosen.pace.speed == 2


def test_seeking_shows_exactly_what_playing_shows(monkeypatch):
    monkeypatch.setattr(recording, "CHUNK_STEPS", 32)
    problem = KnightProblem(TourSpec(5, 5), (4, 0))
    playback = playback_of(problem)
    played = [state(playback)]
    while not playback.at_end:
        played.append(state(go_to(playback, playback.index + 1)))
    _, standing, steps = replay(partial(problem.search, Strategy.PLAIN))
    assert len(played) - 1 == len(steps)
    assert played[-1][0] == standing
    assert played[-1][3] == sum(played[-1][1].values()) == sum(not step.placing for step in steps)
    for index in Random(1).choices(range(len(played)), k=400):
        playback.seek(index)
        assert state(playback) == played[index]
        if other := playback.recording.find_partner(index):
            first, last = sorted((index, other))
            assert played[first - 1][0] == played[last][0]
            assert all(len(each[0]) > len(played[last][0]) for each in played[first:last])


def test_the_oldest_steps_go_but_their_placements_stay(monkeypatch):
    whole = go_to(playback_of(ENDLESS), 30_000)
    monkeypatch.setattr(recording, "MAX_STEPS", 8000)
    trimmed = go_to(playback_of(ENDLESS), 30_000)
    trimmed.seek(0)
    assert trimmed.index == trimmed.recording.first > 20_000
    whole.seek(trimmed.index)
    assert state(trimmed) == state(whole)


def test_a_search_that_is_stopped_has_not_ended():
    playback = playback_of(ENDLESS)
    playback.seek(math.inf)
    playback.update(1 / 60, lambda: False)
    playback.toggle()
    assert not playback.playing
    assert not playback.racing_to_end
    assert not playback.at_end
