"""What is on the screen is what is in the position."""

import pygame
import pytest

from game.engine.ui.theme import DARK, LIGHT
from solvers.rectangula.board import Rect
from tests.checkers import contrast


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
    user.still()
    regions = [DARK[f"region{number}"] for number in range(8)]
    assert colour_in(user, (0, 0)) == colour_in(user, (1, 0)) in regions
    assert [colour_in(user, (row, 2)) for row in (0, 1)] == [DARK["panel"], DARK["wrong"]]
    user.press("u", "u")
    user.still()
    assert colour_in(user, (0, 0)) == colour_in(user, (1, 2)) == DARK["panel"]


def test_a_hint_draws_what_it_mentions_and_nothing_else(user):
    user.send(pygame.DROPTEXT, text="6x5:b5d3b9a3l4c6")
    user.press("h")
    user.still()
    view = user.scene.view
    board = view.camera.box
    for tone, rect in (
        ("cyan", Rect(3, 4, 2, 2)),
        ("yellow", Rect(1, 2, 3, 3)),
        ("undo", Rect(3, 4, 1, 1)),
    ):
        assert (
            user.pixels_of(tone, view.rect_box(rect).inset(-3)) == user.pixels_of(tone, board) > 0
        )
    user.press("h")
    user.still()
    assert user.pixels_of("cyan", board) == user.pixels_of("undo", board) == 0


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_grid_lines_and_numbers_stand_out(theme):
    assert contrast(theme["grid"], theme["panel"]) >= 3
    assert min(contrast(theme["ink"], theme[f"region{n}"]) for n in range(8)) >= 4.5


@pytest.mark.parametrize("size", [(800, 600), (1280, 800), (1333, 777)])
def test_every_grid_line_is_drawn(user, view, size):
    user.resize(*size)
    user.still()
    for col in range(1, 4):
        assert user.shows("grid", view.camera.view.point(col, 0.2))
    assert user.shows("grid", view.camera.view.point(0.2, 1))
