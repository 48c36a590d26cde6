from itertools import permutations, product
from random import Random

import pytest

from game.engine.model.marks import Kind, as_read, spell_out_marks
from game.knight.content import load_levels
from game.knight.model.advice import make_hint
from game.knight.model.attempt import BACK, JUMP, KnightAttempt
from game.knight.model.dead_ends import explain_why_not_last, find_failing_paths
from solvers.knight.rules import Jump, TourSpec, is_jump
from tests.checkers import can_finish, is_tour


def words(hint):
    pages = hint.nudge, *hint.reasons
    return [" ".join(map(spell_out_marks, (page.title, *page.lines))) for page in pages]


def walked(spec, path):
    attempt = KnightAttempt(spec, path[0])
    attempt.play(JUMP, *path[1:])
    return attempt


@pytest.mark.parametrize("side", [5, 6, 8])
def test_following_the_hints_finishes_a_tour_from_every_start_that_has_one(side):
    spec = TourSpec(side, side)
    for start in product(range(side), repeat=2):
        attempt = KnightAttempt(spec, start)
        if side == 5 and sum(start) % 2:
            assert "colour" in words(make_hint(attempt))[0]
            continue
        while not attempt.finished:
            hint, counts = make_hint(attempt), attempt.count_onward_jumps()
            (goal,), reason = hint.change.moves, words(hint)[1]
            assert "fewest" not in reason or counts[goal] == min(counts.values())
            assert "two jumps" not in reason or counts[goal] == 1
            attempt.replay(hint.change)
        assert is_tour(spec.number_squares(attempt.path), start)


@pytest.mark.parametrize("spec", [TourSpec(5, 5), TourSpec(5, 6, True)])
def test_a_lost_tour_says_exactly_how_far_back_to_go(spec):
    rng, causes = Random(1), ""
    for _ in range(25):
        attempt = KnightAttempt(spec, (0, 0))
        for _ in range(9):
            attempt.replay(make_hint(attempt).change)
        for _ in range(rng.randint(2, 12)):
            attempt.play(
                JUMP,
                *rng.sample(
                    sorted(attempt.count_onward_jumps()), bool(attempt.count_onward_jumps())
                ),
            )
        path, hint = attempt.path, make_hint(attempt)
        assert (hint.change.verb == JUMP) == can_finish(*spec[:2], path, spec.closed)
        if hint.change.verb == BACK:
            attempt.replay(hint.change)
            kept = len(attempt.path)
            assert can_finish(*spec[:2], path[:kept], spec.closed)
            assert not can_finish(*spec[:2], path[: kept + 1], spec.closed)
            causes += words(hint)[1]
            assert any(mark.kind is Kind.CROSS for page in hint.reasons for mark in page.marks)
    assert "but none out" in causes


def test_a_stranded_square_is_named():
    hint = make_hint(walked(TourSpec(6, 6), ((1, 2), (3, 3), (2, 1), (4, 2))))
    assert "A1 has no way in left" in words(hint)[1]


def test_a_search_that_runs_out_of_time_claims_nothing(monkeypatch):
    monkeypatch.setattr("game.knight.model.advice.MAX_SEARCH_STEPS", -127)
    hint = make_hint(walked(TourSpec(8, 8), ((0, 0), (1, 2))))
    assert hint.nudge.title == "Cannot tell yet."
    assert hint.change is None


def test_no_hint_of_level_25_says_a_thing_twice():
    attempt = load_levels().levels[25].make()
    while not attempt.finished:
        hint = make_hint(attempt)
        for page in hint.reasons:
            assert len(set(map(as_read, page.lines))) == len(page.lines)
        assert len(set(words(hint))) == len(words(hint))
        attempt.replay(hint.change)


def test_the_lessons_dots_and_jumps_are_true():
    lesson = load_levels().levels[0].lesson
    for index, exercise in enumerate(lesson.exercises):
        attempt, marks = lesson.make_attempt_at(index), exercise.page.marks
        dots = {mark.area[:2]: int(mark.label) for mark in marks if mark.kind is Kind.PIPS}
        assert dots in ({}, attempt.count_onward_jumps())
        assert all(is_jump(m.area[:2], m.other[:2]) for m in marks if m.kind is Kind.JUMP)
        for answer in exercise.answers if index else ():
            assert attempt.count_onward_jumps()[answer.moves[0]] == min(
                attempt.count_onward_jumps().values()
            )


def test_the_rules():
    attempt = KnightAttempt(TourSpec(5, 5), (0, 0))
    assert attempt.count_onward_jumps() == {(1, 2): 5, (2, 1): 5}
    attempt.play(JUMP, (1, 2))
    for square in ((0, 0), (1, 4), (9, 9)):
        with pytest.raises(ValueError, match=r"cannot jump|off the"):
            attempt.play(JUMP, square)
    with pytest.raises(ValueError, match="100"):
        KnightAttempt(TourSpec(101, 5), (0, 0))


def test_a_hint_calls_a_tie_a_tie():
    attempt, seen = KnightAttempt(TourSpec(8, 8)), set()
    while not attempt.finished:
        hint, counts = make_hint(attempt), sorted(attempt.count_onward_jumps().values())
        if "fewest" in (title := as_read(hint.reasons[0].title)):
            assert ("ties for" in title) == (counts[0] == counts[1])
            seen.add("ties for" in title)
        assert not hint.technique or load_levels().find_lesson_on(hint.technique)
        attempt.replay(hint.change)
    assert seen == {True, False}


def test_a_square_is_said_to_be_forced_only_if_every_other_jump_loses():
    rng, proofs = Random(2), set()
    for spec in [TourSpec(5, 5), TourSpec(4, 5), TourSpec(5, 6, True)] * 12:
        attempt = KnightAttempt(spec, (0, 0))
        while not attempt.finished:
            hint, path = make_hint(attempt), attempt.path
            late = len(path) > spec.squares - 18  # where the checker is quick
            if late and hint.technique in ("Corners first", "Now or never"):
                last_line = as_read(hint.reasons[0].lines[-1])
                proofs.add(" ".join(last_line.split()[:2]))
                others = set(attempt.count_onward_jumps()) - set(hint.change.moves)
                is_forced = not any(
                    can_finish(*spec[:2], (*path, at), spec.closed) for at in others
                )
                assert is_forced or not last_line.startswith("But")
            if hint.change.verb == JUMP and rng.random() < 0.2:
                attempt.play(JUMP, rng.choice(sorted(attempt.count_onward_jumps())))
            else:
                attempt.replay(hint.change)
    assert proofs == {"But a", "But this", "But each", "A tour"}


def test_a_puzzles_hints_are_never_rules_of_thumb():
    for level in load_levels().levels[1:16]:
        attempt = level.make()
        while not attempt.finished:
            hint = make_hint(attempt)
            assert "A tour is known" not in " ".join(words(hint))
            attempt.replay(hint.change)


def test_the_jumps_that_a_hint_draws_from_a_square_are_all_of_that_kind():
    attempt, kinds = KnightAttempt(TourSpec(6, 6)), set()
    while not attempt.finished:
        hint = make_hint(attempt)
        (goal,), marks = hint.change.moves, hint.reasons[0].marks
        drawn = {(m.area[:2], m.tone == "red") for m in marks if m.other == (*goal, 1, 1)}
        near = [
            at for at in product(range(6), repeat=2) if is_jump(at, goal) and at != attempt.path[-1]
        ]
        wanted = {(at, at in attempt.path) for at in near}
        if hint.technique == "Fewest jumps":
            wanted = {(at, is_visited) for at, is_visited in wanted if not is_visited}
        assert drawn == wanted or not hint.technique
        kinds.add(hint.technique)
        attempt.replay(hint.change)
    assert len(kinds) == 4


def test_each_way_that_a_hint_draws_after_a_wrong_jump_is_legal_and_ends_at_a_cross():
    drawn = 0
    for level in load_levels().levels[1:16]:
        attempt = level.make()
        while not attempt.finished:
            hint = make_hint(attempt)
            for page in (each for each in hint.reasons if "What if" in as_read(each.title)):
                steps = {
                    m.other[:2]: m.area[:2] for m in page.marks if m.tone == "magenta" and m.other
                }
                numbers = {int(m.label): m.area[:2] for m in page.marks if m.label}
                way = list(attempt.path)
                while way[-1] in steps:
                    assert is_jump(way[-1], steps[way[-1]])
                    way.append(steps[way[-1]])
                assert len(set(way)) == len(way) == len(attempt.path) + len(steps)
                assert numbers.items() <= set(enumerate(way, 1))
                assert Kind.CROSS in [mark.kind for mark in page.marks]
                drawn += len(numbers)
            attempt.replay(hint.change)
    assert drawn > 20


def test_a_way_that_is_said_to_fail_is_not_also_carried_on():
    several = 0
    for level in load_levels().levels[1:11]:
        attempt = level.make()
        while not attempt.finished:
            change = make_hint(attempt).change
            for wrong in set(attempt.count_onward_jumps()) - set(change.moves):
                ways = [way for way, _ in find_failing_paths(attempt.spec, (*attempt.path, wrong))]
                assert ways
                assert not any(one == other[: len(one)] for one, other in permutations(ways, 2))
                several += len(ways) > 1
            attempt.replay(change)
    assert several > 5


@pytest.mark.parametrize(("number", "can_be_last"), [(22, False), (24, True)])
def test_a_square_can_come_last_after_a_given_only_if_that_is_last_but_one(number, can_be_last):
    spec = TourSpec(5, 5, givens=(Jump(2, 1, number),))
    why = as_read(explain_why_not_last(spec, ((3, 1), (1, 2)), at=(0, 0), way_in=(2, 1)))
    assert (f"would follow the {number}" in why) != can_be_last


def test_the_only_jump_names_what_stops_the_others():
    seen = set()
    for level in load_levels().levels[1:16]:
        attempt = level.make()
        while not attempt.finished:
            hint = make_hint(attempt)
            if as_read(hint.reasons[0].title).startswith("Only"):
                others = set(attempt.spec.jumps(attempt.path[-1])) - set(hint.change.moves)
                said = "visited square" in words(hint)[1], "given number" in words(hint)[1]
                assert said == (bool(others & set(attempt.path)), bool(others - set(attempt.path)))
                seen.add(said)
            attempt.replay(hint.change)
    assert seen >= {(True, False), (True, True)}
