"""What is on the screen is what is in the world."""

import pytest

from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui.geometry import Box, Viewport
from game.invaders.model.data import HEIGHT, WIDTH
from game.invaders.model.shots import Bolt
from game.invaders.ui.layout import draw_field
from game.invaders.ui.pixel_canvas import PixelCanvas


@pytest.fixture
def world(user):
    user.app.change_setting(REDUCED_MOTION, True)
    user.press("1", "c")
    user.until(lambda: user.scene.world.fighting, 0.08)
    user.app.toasts.waiting.clear()
    user.scene.field.banners = False
    user.frames(1, 0)
    return user.scene.world


def columns(user):
    """The boxes of the left readouts, the field and the right readouts."""
    canvas = user.app.canvas()
    return draw_field(PixelCanvas.over(canvas.layer(canvas.box)), user.scene.field)


def box_of(user, actor):
    view = Viewport.fitting(columns(user)[1], WIDTH, HEIGHT)
    return Box.around(
        view.point(actor.x, actor.y), actor.width * view.unit, actor.height * view.unit
    )


def test_every_invader_and_the_ship_are_drawn_where_they_are_until_they_die(user, world):
    boxes = {invader: box_of(user, invader) for invader in world.fleet.invaders}
    assert all(user.pixels_of(invader.colour, box) > 100 for invader, box in boxes.items())
    assert user.pixels_of("ink", box_of(user, world.players[0].ship)) > 50
    victim = world.fleet.invaders[0]
    victim.alive = False
    user.frames(1, 0)
    assert user.pixels_of(victim.colour, boxes[victim]) == 0


def test_a_shield_is_drawn_as_worn_as_it_is(user, world):
    shield = world.bunkers[0]
    box = box_of(user, shield)
    for _ in range(2):
        dots = sum(row.bit_count() for row in shield.rows)
        shade = user.app.canvas().mix("green", "space", 0.4)
        assert user.pixels_of("green", box) + user.pixels_of(shade, box) == pytest.approx(
            dots * (box.w / shield.width) ** 2, rel=0.05
        )
        shield.take_hit(Bolt(shield.x, shield.y - 4, 1), world)
        user.frames(1, 0)


def test_the_lives_are_drawn_one_ship_each(user, world):
    box, drawn = columns(user)[0].cut_top(120)[1]._replace(h=30), []
    for world.players[0].lives in (1, 2, 4):
        user.frames(1, 0)
        drawn.append(user.pixels_of("ink", box.inset(0, -10)))
    assert drawn == [drawn[0] * lives for lives in (1, 2, 4)]
    assert drawn[0] > 0
