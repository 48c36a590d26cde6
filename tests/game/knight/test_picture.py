"""What is on the screen is what is in the position."""

from itertools import product

import pygame

from game.engine.storage.settings import REDUCED_MOTION


def knight_is_on(user, square):
    box = user.scene.view.cell_box(square)
    return user.pixels_of("ink", box.inset(box.w * 0.2), tolerance=30) > 0.15 * box.w**2


def test_the_knight_follows_each_jump_and_undo_and_leaves_a_line(user):
    user.press("tour")
    (x1, y1), (x2, y2) = user.cell(4, 4), user.cell(2, 3)
    on_the_line = x1 + (x2 - x1) * 0.35, y1 + (y2 - y1) * 0.35
    user.click_at(user.cell(2, 3))
    user.still()
    assert knight_is_on(user, (2, 3))
    assert not (knight_is_on(user, (4, 4)))
    assert user.shows("cyan", on_the_line)
    user.press("u")
    user.still()
    assert not (knight_is_on(user, (2, 3)))
    assert knight_is_on(user, (4, 4))
    assert not user.shows("cyan", on_the_line)


def test_the_knight_follows_the_search(user):
    user.press("tour", "s", "home")
    for _ in range(4):
        user.press("right")
        user.still()
        assert knight_is_on(user, user.scene.playback.moment.standing[-1].move.square)


def test_with_reduced_motion_the_knight_is_there_at_once(user):
    user.app.change_setting(REDUCED_MOTION, True)
    user.press("tour")
    user.click_at(user.cell(2, 3))
    assert knight_is_on(user, (2, 3))


def test_heat_colours_the_squares_that_were_undone_and_no_others(user):
    user.press("tour", "s", "end")
    user.still()

    def corners():
        boxes = {cell: user.scene.view.cell_box(cell) for cell in product(range(5), repeat=2)}
        screen = pygame.display.get_surface()
        return {
            cell: screen.get_at(user.pixel((box.x + 3, box.y + 3))) for cell, box in boxes.items()
        }

    cold = corners()
    user.press("h")
    user.still()
    changed = {cell for cell, colour in corners().items() if colour != cold[cell]}
    assert changed == set(user.scene.playback.moment.undos) != set()
