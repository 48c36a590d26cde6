"""What is on the screen is what is in the position."""

from colorsys import rgb_to_hsv

import pygame
import pytest

from game.engine.ui.theme import DARK, LIGHT


@pytest.fixture
def view(user):
    user.send(pygame.DROPTEXT, text="4x2:2d4b")
    return user.scene.view


def colour_in(user, cell):
    box = user.scene.view.cell_box(cell)
    return tuple(pygame.display.get_surface().get_at(user.pixel((box.x + 25, box.bottom - 25))))[:3]


def test_a_rectangle_fills_its_cells_and_turns_red_against_the_rules(user, view):
    user.draw((0, 0, 1, 2))
    user.draw((1, 2, 2, 1))
    user.hover((0, 0))
    user.still()
    assert colour_in(user, (0, 0)) == colour_in(user, (1, 0)) != DARK["cell"]
    assert colour_in(user, (0, 2)) == DARK["cell"]
    assert user.pixels_of("red", view.cell_box((0, 0), 1, 2)) == 0
    assert user.pixels_of("red", view.cell_box((1, 2), 2, 1)) > 0
    user.press("u", "u")
    user.still()
    assert colour_in(user, (0, 0)) == colour_in(user, (1, 2)) == DARK["cell"]


def test_a_hint_draws_what_it_mentions_and_nothing_else(user):
    user.send(pygame.DROPTEXT, text="6x5:b5d3b9a3l4c6")
    view = user.scene.view
    user.press("h")
    user.still()
    within = user.pixels_of("yellow", view.cell_box((4, 5)))
    assert within == user.pixels_of("yellow", view.camera.box) > 0
    user.press("escape")
    assert user.pixels_of("yellow", view.camera.box) == 0


def test_needed_cells_have_dots_and_no_outline(user):
    user.press("2", "a")
    user.click("Lesson: Shared cells")
    user.press("return", "return")
    user.still()
    needed = user.scene.view.cell_box((3, 4), 2, 2)
    assert all(user.shows("yellow", user.cell(*at)) for at in ((3, 4), (3, 5), (4, 4)))
    assert user.pixels_of("yellow", needed) == user.pixels_of("yellow", needed.inset(needed.w / 10))


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_no_tile_is_red_or_yellow(theme):
    hues = [360 * rgb_to_hsv(*theme[f"tile{number}"])[0] for number in range(8)]
    assert 160 < min(hues) < max(hues) < 290
