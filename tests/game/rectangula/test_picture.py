"""What is on the screen is what is in the position."""

import pygame
import pytest

from game.engine.ui.theme import DARK


@pytest.fixture
def view(user):
    user.send(pygame.DROPTEXT, text="4x2:2d4b")
    return user.scene.view


def colour_in(user, cell):
    box = user.scene.view.cell_box(cell)
    return tuple(pygame.display.get_surface().get_at(user.pixel((box.x + 25, box.bottom - 25))))[:3]


def test_a_rectangle_fills_its_cells_and_turns_red_against_the_rules(user, view):
    user.draw((0, 0, 1, 2))
    user.draw((1, 1, 3, 1))
    user.still()
    regions = [DARK[f"region{number}"] for number in range(8)]
    assert colour_in(user, (0, 0)) == colour_in(user, (1, 0)) in regions
    assert [colour_in(user, (row, 2)) for row in (0, 1)] == [DARK["cell"], DARK["wrong"]]
    user.press("u", "u")
    user.still()
    assert colour_in(user, (0, 0)) == colour_in(user, (1, 2)) == DARK["cell"]


def test_a_hint_rings_its_number_and_then_outlines_its_rectangle(user):
    user.press("2", "h")
    user.still()
    view, advice = user.scene.view, user.scene.lesson.advice
    clue, board = view.cell_box(advice.look_at[0].cell), view.camera.box
    assert user.pixels_of("yellow", clue) == user.pixels_of("yellow", board) > 0
    user.press("h")
    user.still()
    outlined = user.pixels_of("yellow", view.rect_box(advice.draw).inset(-3))
    assert outlined == user.pixels_of("yellow", board) > user.pixels_of("yellow", clue)
