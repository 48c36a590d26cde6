"""What is on the screen is what is in the position."""

from colorsys import rgb_to_hsv

import pygame
import pytest

from game.engine.ui.theme import DARK, LIGHT
from solvers.rectangula.board import Rect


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
    for rect in (Rect(4, 5, 1, 1), Rect(3, 4, 2, 2)):
        user.press("h")
        user.still()
        within = user.pixels_of("yellow", view.rect_box(rect).inset(-3))
        assert within == user.pixels_of("yellow", view.camera.box) > 0
    user.press("escape")
    assert user.pixels_of("yellow", view.camera.box) == 0


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_no_tile_is_red_or_yellow(theme):
    hues = [360 * rgb_to_hsv(*theme[f"tile{number}"])[0] for number in range(8)]
    assert 160 < min(hues) < max(hues) < 290
