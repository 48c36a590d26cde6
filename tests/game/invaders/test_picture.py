"""What is on the screen is what is in the world."""

import pygame
import pytest

from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui.geometry import Box, Viewport
from game.invaders.model.checkpoint import ENDING
from game.invaders.model.data import HEIGHT, WIDTH
from game.invaders.model.shots import Bolt
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.play import draw_field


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
    return draw_field(PixelCanvas.over(canvas.make_layer(canvas.box)), user.scene.field)


def box_of(user, actor):
    view = Viewport.fit_into(columns(user)[1], WIDTH, HEIGHT)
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


def test_the_chains_timer_follows_the_ship_shrinks_and_turns_red(user):
    user.app.change_setting(REDUCED_MOTION, True)
    user.press("1", "return")
    ship, chain = user.scene.world.players[0].ship, user.scene.world.chains[0]
    ship.jump_to(60, ship.y)
    below = box_of(user, ship).inset(-30, 0)
    below, seen = below._replace(y=below.bottom + 16, h=24), []
    for chain.links, chain.steps_until_fading in ((0, 120), (30, 120), (30, 60), (30, 0)):
        user.frames(1, 0)
        seen.append((user.pixels_of("yellow", below), user.pixels_of("red", below) > 0))
    full = seen[1][0]
    assert full > 300
    assert seen == [(0, False), (full, False), (pytest.approx(full / 2, rel=0.1), False), (0, True)]


def test_no_giant_of_the_ending_covers_any_text(user):
    user.app.change_setting(REDUCED_MOTION, True)
    user.press("1", "return")
    user.scene.world._prepare(26, ENDING)
    user.frames(26, 0.25)
    texts = []

    def note(canvas, text, arguments, write):
        (x, y), style = arguments[:2]
        width = write()
        if len(text) > 15:
            texts.append(canvas.pixels(Box.around((x, y), width, style.size + 8)))
        return width

    def pixels():
        return [
            pygame.image.tobytes(user.app.window.surface.subsurface(each), "RGB") for each in texts
        ]

    giants = user.scene._giants
    for name, actors in giants:
        texts.clear()
        user.scene._giants = [(name, actors)]
        user.watch_text(note)
        with_giant = pixels()
        for actor in actors:
            actor.look.opacity = 0
        user.frames(1, 0)
        assert len(texts) >= 4
        assert pixels() == with_giant, name
