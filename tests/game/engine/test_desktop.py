import array
import io
import os
import wave
from itertools import pairwise

import pygame
import pytest

from assets.sound import effects
from assets.sound.synthesiser import mix
from game.engine import content
from game.engine.storage.settings import MUTED, VOLUME
from game.engine.ui import actions
from game.invaders.content import load_design, load_pixel_font, load_sprites
from game.invaders.model.events import Cue
from tests.user import post, tap


def test_without_a_sound_device_the_game_plays_on(user, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    user.restart()
    user.press("sticks", *"hhh")
    assert pygame.mixer.get_init() is None
    assert user.scene.attempt.piles == (6,)


def test_mute_and_the_other_settings_are_saved(user):
    user.press("m")
    user.press("o")
    user.click("volume", across=0.3)
    user.click("light_theme", across=0.9)
    user.restart()
    settings = user.app.settings
    assert settings[MUTED]
    assert settings[VOLUME] == 0.3
    assert user.app.audio.volume == 0
    assert min(pygame.display.get_surface().get_at((2, 2))) > 200


def test_the_window_is_resizable_again_after_full_screen(user):
    user.resize(900, 700)
    user.press("f11")
    assert pygame.display.get_surface().get_flags() & pygame.FULLSCREEN
    user.press("f11")
    surface = pygame.display.get_surface()
    assert surface.get_size() == (900, 700)
    assert bool(surface.get_flags() & pygame.RESIZABLE)


def test_the_window_goes_back_to_its_place_after_full_screen(user, monkeypatch):
    user.send(pygame.WINDOWMOVED, x=30, y=40)
    user.press("f11")
    user.send(pygame.WINDOWMOVED, x=0, y=0)
    places, set_mode = [], pygame.display.set_mode

    def note_the_place(*arguments):
        places.append(os.environ.get("SDL_VIDEO_WINDOW_POS"))
        set_mode(*arguments)

    monkeypatch.setattr(pygame.display, "set_mode", note_the_place)
    user.press("f11")
    assert places[0] == "30,40"


@pytest.mark.parametrize("key", ["board", "sticks"])
def test_a_screen_at_rest_is_not_redrawn(user, key, monkeypatch):
    user.press(key)
    user.wait(1)
    flips = []
    monkeypatch.setattr(pygame.display, "flip", lambda: flips.append(1))
    user.frames(120)
    assert len(flips) <= 2  # Rectangula's clock


def test_keys_typed_ahead_reach_the_screen_that_they_are_meant_for(user):
    user.frames(6)
    for key in ("4", "7", *"hhh", "escape", "escape", "escape", "k"):
        tap(key)
    user.frames(20)
    assert user.where == "SearchScene"
    user.press("escape", "sticks")
    assert user.scene.attempt.piles == (6,)


def test_a_held_key_repeats_only_where_that_helps(user):
    user.press("board")
    for key in (pygame.K_h, pygame.K_DOWN):
        for _ in range(4):
            post(pygame.KEYDOWN, key=key, window=None)
    user.settle()
    assert "Show why" in user.sees()
    assert user.scene.controls.pen.cursor == (3, 0)


def test_a_damaged_save_is_reported_on_screen(user):
    user.app.close()
    (user.folder / "nim.json").write_text("{")
    user.restart()
    user.press("4")
    user.until(lambda: "renamed to" in user.sees(), 0.25, most=60)


def test_copying_any_number_of_times_works_or_says_why_not(user):
    user.press("board")
    for _ in range(300):
        user.scene.perform(actions.COPY)
    assert "Tatham ID copied" in user.sees() or "clipboard is not available" in user.sees()


@pytest.mark.parametrize("name", sorted({*effects.make_effects(), *Cue}))
def test_no_sound_clips_or_clicks(name):
    with wave.open(io.BytesIO(content.sound(effects.folder_of(name), name))) as file:
        samples = [
            sample / 32768 for sample in array.array("h", file.readframes(file.getnframes()))
        ]
    made = mix(effects.make_effects()[name])
    assert samples == pytest.approx(made, abs=1e-3)
    assert 0.03 < max(map(abs, samples)) < 0.33  # so any three at their loudest still fit
    assert max(map(abs, samples[:3] + samples[-3:])) < 0.005
    assert max(abs(b - a) for a, b in pairwise(samples)) < 0.13


def test_every_sound_file_has_a_recipe_and_every_drawing_is_whole():
    assert {path.name for path in content.ASSETS.glob("*/sounds/*")} == {
        f"{name}.wav" for name in effects.make_effects()
    }
    for frames in (*load_sprites().values(), *([glyph] for glyph in load_pixel_font().values())):
        assert len({len(row) for frame in frames for row in frame}) == 1
    assert all(len(load_sprites()[kind.sprite]) > 1 for kind in load_design().kinds.values())


def test_a_press_that_slides_off_a_button_is_no_click(user):
    user.drag(user.widget("More").box.centre, (5, 5))
    assert user.where == "HomeScene"
