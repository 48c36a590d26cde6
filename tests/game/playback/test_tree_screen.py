"""The tree on the screen: its pixels, and the pointer, the keys and the pad on it."""

import pygame
import pytest

from game.engine.model.words import Remark
from game.engine.storage.settings import LIGHT_THEME
from game.engine.ui.geometry import Box
from game.knight.model.attempt import KnightAttempt
from game.playback.ui.tree_callout import place_callout_near
from solvers.knight.rules import TourSpec
from solvers.search import Strategy
from tests.game.playback.test_tree import walk

pytestmark = pytest.mark.usefixtures("fast_machine")


def watch(user, spec, start=(0, 0), strategy=Strategy.PLAIN):
    user.press("tour")
    user.scene.begin(KnightAttempt(spec, start))
    user.scene.strategy = strategy
    user.press("s", "right", "home")
    user.app.toasts.waiting.clear()
    user.until(lambda: not user.scene.moving)
    return user.scene.stage.tree


def nodes_of(tree):
    return list(walk(tree.diagram, tree.picture.root))


def colour_at(user, point):
    return pygame.display.get_surface().get_at(user.pixel(point))[:3]


@pytest.mark.parametrize("light", [False, True])
def test_each_dot_has_the_colour_of_its_state_and_stays_where_it_is(user, light):
    user.app.change_setting(LIGHT_THEME, light)
    tree, canvas = watch(user, TourSpec(5, 5), (4, 4)), user.app.canvas()
    user.wait(0.3)
    places = {node: tree.centre_of(node) for node in nodes_of(tree)}
    assert len(places) == 42
    for moment in range(58):
        standing = [node for node in places if node.began <= moment < node.ended]
        for node, place in places.items():
            assert tree.centre_of(node) == place
            if node.began > moment:
                wanted = canvas.mix("line", "grid", 0.15)
            elif node.ended <= moment:
                wanted = canvas.mix("panel", "red", 1 if node.is_leaf else 0.55)
            elif moment == 57:
                wanted = canvas.colour("green")
            else:
                wanted = canvas.colour("yellow" if node is standing[-1] else "cyan")
            assert colour_at(user, place) == wanted, (moment, node.began)
        user.press("right")


def test_a_dense_tree_is_red_only_behind_the_path(user):
    tree = watch(user, TourSpec(4, 5))
    user.press("g", *"7606", "return")
    user.still()
    (x, y), box = tree.centre_of(tree.path[-1]), tree.camera.box
    behind, ahead = Box(box.x, y - 60, x - 20 - box.x, 60), Box(x + 20, y - 60, box.right - x, 60)
    assert user.pixels_of("red", behind) > 200
    assert user.pixels_of("red", ahead, tolerance=70) == 0
    assert user.pixels_of("line", ahead) > 200
    assert "Jump 3 to B4 was a mistake. It took 2,820 moves" in user.sees()


def test_pointing_shows_a_nodes_board_and_cost_and_a_click_goes_there(user):
    tree = watch(user, TourSpec(5, 5), (4, 4))
    user.press("end")
    node = next(node for node in nodes_of(tree) if node.ended < 57)
    x, y = tree.centre_of(node)
    above = tree.box._replace(h=200)
    assert user.pixels_of("yellow", above) == 0
    user.hover((x + 6, y))
    assert "Jump 19 to B2 was a mistake. It took 10 moves to find that out" in user.sees()
    assert user.pixels_of("yellow", above) > 20  # the knight, on the small board
    user.click_at((x + 6, y))
    assert user.scene.playback.moment.starts[-1] == user.scene.playback.index == node.began
    user.click_at((tree.box.right - 5, tree.box.y + 5))
    assert user.scene.playback.index == node.began


def test_zooming_keeps_the_pointed_node_in_place_until_it_has_a_label(user):
    tree = watch(user, TourSpec(4, 5))
    user.press("n")
    node = next(n for n in nodes_of(tree) if n.depth == 12 and n.left > 900)
    place = tree.centre_of(node)
    assert not tree.picture.labels
    for _ in range(6):
        user.hover(tree.centre_of(node))
        user.send(pygame.MOUSEWHEEL, y=2)
    user.until(lambda: not user.scene.moving)
    assert tree.centre_of(node) == pytest.approx(place, abs=8)
    assert node.began in [label.node.began for label in tree.picture.labels]
    user.hover((1, 1))
    assert user.pixels_of("cyan", tree.box) == 0, "the path is far out of sight"
    before = tree.centre_of(node)
    user.drag(place, (place[0] - 100, place[1]), button=2)
    assert tree.centre_of(node)[0] == pytest.approx(before[0] - 100, abs=1)
    user.press("ctrl+0")
    assert tree.centre_of(node) == pytest.approx(place)


def test_the_keys_and_the_pad_walk_it(user):
    watch(user, TourSpec(5, 5), (4, 4))
    playback = user.scene.playback
    user.press("n", "down", *["up"] * 4)
    assert "Jump 19 to B2 is on the board. It will be taken back, after 10 moves" in user.sees()
    user.pad(14)
    user.pad(12)
    assert "is still to come" in user.sees()
    assert playback.index == 23
    user.pad(0)
    assert (len(playback.moment.standing), playback.moment.undone) == (20, 10)
    user.press("escape", "left")
    assert len(playback.moment.standing) == 19


def test_a_search_that_never_ends_goes_on_filling_the_picture(user, monkeypatch):
    monkeypatch.setattr("game.playback.model.search_playback.STEPS_AHEAD", 0)
    monkeypatch.setattr("game.playback.model.recording.MAX_STEPS", 6000)
    monkeypatch.setattr("game.playback.model.recording.FREE_NODES", 0)
    tree = watch(user, TourSpec(8, 8, True))
    before = tree.diagram.columns
    user.press("g", *"20000", "return")
    user.until(lambda: not user.scene.moving, most=200)
    assert tree.diagram.columns >= 4 * before
    assert [node.began for node in tree.path[1:]] == user.scene.playback.moment.starts
    user.still()
    forgotten = tree.camera.box._replace(w=60)
    assert user.pixels_of("red", forgotten) > 50
    assert "THE SEARCH SO FAR" in user.sees()


def test_where_nothing_branches_the_board_gets_the_room_and_code_takes_the_trees(user):
    tree = watch(user, TourSpec(5, 5), (4, 4))
    board, place = user.scene.view.camera.box, tree.box
    user.press("c")
    assert user.scene.view.camera.box == board
    assert user.pixels_of("violet", place) > 100
    user.press("c", "t")
    assert user.scene.view.camera.box.w > 1.4 * board.w
    square = user.scene.view.camera.unit
    user.press("c")
    assert user.scene.view.camera.unit == square


def test_a_zoomed_tree_follows_the_film(user):
    tree = watch(user, TourSpec(5, 5), (4, 4))
    user.press("ctrl+=", "ctrl+=", *["ctrl+up"] * 5, "end")
    user.until(lambda: not user.scene.moving, 0.25)
    assert tree.camera.has_more(0, -1)
    assert tree.box.contains(tree.centre_of(tree.path[-1]))


def test_the_zoom_keys_are_a_large_boards_unless_the_tree_is_pointed_at(user):
    tree = watch(user, TourSpec(16, 16), strategy=Strategy.FEWEST)
    board = user.scene.view.camera
    whole = board.unit
    user.press("ctrl+=")
    assert (tree.camera.unit, board.unit) == (1, pytest.approx(1.25 * whole))
    user.hover(tree.box.centre)
    user.press("ctrl+=")
    assert (tree.camera.unit, board.unit) == (1.6, pytest.approx(1.25 * whole))


def test_a_callout_goes_above_its_node_even_if_it_only_just_fits_there(user):
    canvas, at, remark = user.app.canvas(), (200, 300), Remark("A mistake.", "It took long.")
    roomy = place_callout_near(canvas, Box(0, 0, 400, 600), at, remark, []).box
    assert roomy.bottom < at[1]
    assert place_callout_near(canvas, Box(0, roomy.y, 400, 600), at, remark, []).box == roomy
