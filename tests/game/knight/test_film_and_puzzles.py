from functools import partial
from itertools import product
from random import Random

import pytest

from game.engine.model.marks import as_read
from game.engine.ui.geometry import Box
from game.knight.content import load_levels, shapes
from game.knight.model.attempt import KnightAttempt
from game.knight.model.problem import KnightProblem, count_choices
from game.knight.saves import STARS
from game.knight.ui.view import KnightView
from solvers.knight.rules import TourSpec
from solvers.knight.smart.search import run_smart_search
from solvers.knight.steps import Cramped, FewestExits, LastChance, Strands
from solvers.pauses import allow_pause, countdown, run_while
from solvers.search import NoOption, Strategy


def near(square):
    return {
        (square[0] + a, square[1] + b)
        for a, b in product(range(-2, 3), repeat=2)
        if abs(a * b) == 2
    }


def keep_in(steps):
    return lambda step: (steps.append(step), allow_pause())


BOARDS = [
    TourSpec(*size)
    for size in ((5, 5), (8, 8, True), (4, 19), (3, 30, True), (7, 40), (30, 30), (14, 21, True))
]


@pytest.mark.parametrize("spec", [*BOARDS, *list(shapes().values())[:3]], ids=lambda q: str(q[:3]))
@pytest.mark.parametrize("sweeps", [0, 4])
def test_every_caption_is_true_of_the_board_as_drawn(spec, sweeps, monkeypatch):
    monkeypatch.setattr("solvers.knight.smart.plans.SWEEPS_TRIED", sweeps)
    for start in Random(1).sample(list(spec.all_squares()), 4):
        free, square_of = set(spec.all_squares()), {}
        steps = []
        run_while(countdown(3000), partial(run_smart_search, spec, start, (), keep_in(steps)), None)
        for step in steps:
            reason, square = step.reason, step.move.square
            lit = free & reason.limit if isinstance(reason, Cramped) and reason.limit else free
            said = as_read(KnightProblem(spec, start).explain_reason(reason))
            assert ("lit part" in said) == (lit is not free)
            if isinstance(reason, FewestExits | LastChance):
                exits = len(near(square) & lit)
                assert (
                    "one way out" if isinstance(reason, LastChance) else f"has {exits} onward"
                ) in said
                assert exits == 1 or not isinstance(reason, LastChance)
                visited = set(spec.all_squares()) - free if step.move.number < 40 else None
                if visited:
                    shown = count_choices(
                        spec, square_of[step.move.number - 1], square, visited, reason.limit
                    )
                    assert shown[square] == exits
            elif isinstance(reason, Strands):
                assert len(near(reason.square) & lit) <= 1
            elif isinstance(reason, NoOption):
                assert not near(square) & free
            free ^= {square}
            square_of[step.move.number] = square


def test_there_are_a_dozen_shapes_and_each_has_a_tour_from_where_it_opens():
    assert len(shapes()) == 12
    assert all(run_smart_search(spec, KnightAttempt(spec).start) for spec in shapes().values())


@pytest.mark.parametrize("level", load_levels().levels[1:], ids=lambda level: level.name)
def test_each_puzzle_has_exactly_one_tour(level):
    spec = level.make().spec
    squares, given = set(spec.all_squares()), {jump.number: jump.square for jump in spec.givens}
    # The squares on which each move could lie, working back from the givens.
    may_be = {spec.squares + 1: squares}
    for number in range(spec.squares, 0, -1):
        able = {s for s in squares - set(given.values()) if near(s) & may_be[number + 1]}
        may_be[number] = {given[number]} if number in given else able

    links = {square: near(square) & squares for square in squares}

    def tours(head, free):
        if not free:
            return 1
        if sum(len(links[s] & free) + (head in links[s]) < 2 for s in free) > 1:
            return 0  # two dead ends
        number = spec.squares - len(free) + 1
        return sum(tours(s, free - {s}) for s in links[head] & may_be[number] & free)

    assert tours(given[1], squares - {given[1]}) == 1
    assert len(given) <= spec.squares / 3


def test_a_puzzle_has_reasoned_hints_stars_and_a_next_one(user):
    user.press("3", "a")
    user.click("Level 14")
    said = ""
    while not user.scene.attempt.finished:
        user.press("h", "h")
        said += user.sees()
        user.press("h")
    assert "is given" in said
    assert "What if" in said
    user.press("return")
    for square in run_smart_search(user.scene.attempt.spec, user.scene.attempt.start)[1:]:
        user.click_at(user.cell(*square))
    assert list(user.app.store.load(STARS).values()) == [1, 3]


def test_holes_are_painted_judged_and_kept(user):
    user.press("3", "n")
    user.click("Paint holes")
    user.drag(user.cell(1, 2), user.cell(2, 1))
    assert "falls apart" in user.sees()
    user.press("u")
    user.click_at(user.cell(2, 2))
    assert "It has a tour" in user.sees()
    user.press("return")
    user.restart()
    user.press("tour", "s", "end", "k")
    assert user.scene.attempt.spec.holes == {(2, 2)}
    assert user.scene.attempt.finished


def test_the_whole_window_follows_the_knight_and_draws_back(user):
    user.press("tour")
    user.scene.begin(KnightAttempt(TourSpec(60, 60)))
    user.scene.strategy = Strategy.SMART
    user.press("s", "v")
    assert "Back" in user.sees()
    user.wait(6)
    camera = user.scene.view.camera
    assert "Back" not in user.sees()
    assert camera.unit > 40
    assert camera.box.w > 1200
    user.press("end")
    user.until(lambda: user.scene.playback.at_end and not user.scene.view.moving, 0.2)
    assert user.scene.view.visible() == (range(60), range(60))
    user.press("escape")
    assert "THE WHOLE SEARCH" in user.sees()


def test_the_notes_rise_with_the_depth(user, monkeypatch):
    user.press("tour", "s", "t", "home")
    heard = []
    monkeypatch.setattr(user.app.audio, "play", lambda name, folder="": heard.append(name))
    user.press(*["right"] * 20)
    notes = [int(name.removeprefix("jump_")) for name in heard]
    assert notes == sorted(notes)
    assert len(set(notes)) > 8


def test_a_large_shape_has_no_move_numbers():
    assert not KnightView(shapes()["Heart"]).path.numbered
    assert KnightView(load_levels().levels[-1].make().spec).path.numbered
    assert KnightView(TourSpec(12, 12)).path.numbered


def test_endless_goes_on_to_another_board(user):
    user.press("3", "e", "end")
    first = user.scene.problem.spec
    user.frames(32, 0.25)
    assert user.scene.problem.spec != first
    assert user.scene.playback.playing


def test_in_a_pause_the_whole_windows_controls_stay_clear_of_the_board(user):
    user.press("tour", "s", "v", "right")
    user.wait(4)
    board, back = user.scene.view.cell_box((0, 0), 5, 5), user.widget("Back").box
    assert board.bottom < back.y - 20
    user.press("end")
    user.wait(4)
    assert not user.scene.form.widgets
    assert user.scene.view.cell_box((0, 0), 5, 5).bottom > back.bottom


def test_a_painted_board_with_no_tour_is_only_used_anyway(user):
    user.press("3", "n")
    user.click("Paint holes")
    assert "Use this board" in user.sees()
    user.click_at(user.cell(0, 1))
    assert all(words in user.sees() for words in ("It has no tour.", "Use it anyway"))


def test_a_knight_larger_than_its_square_keeps_its_head_on_the_top_row(user):
    user.press("tour")
    user.scene.begin(KnightAttempt(TourSpec(100, 100), (0, 50)))
    user.still()
    on_top = user.pixels_of("ink", Box.around(user.cell(1, 50), 50, 60))
    user.scene.begin(KnightAttempt(TourSpec(100, 100), (50, 50)))
    user.still()
    # The rings of its jumps cover a little of it.
    assert on_top >= 0.8 * user.pixels_of("ink", Box.around(user.cell(50, 50), 50, 60))


def test_a_small_board_fills_the_width_of_a_tall_window(user):
    user.resize(800, 1300)
    user.press("tour")
    board = user.scene.view.cell_box((0, 0), 5, 5)
    assert board.w > 0.85 * user.app.canvas().box.w
    assert board.bottom < user.widget("Solve").box.y
