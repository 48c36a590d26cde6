import pygame
import pytest

from game.engine.storage.settings import MUTED, REDUCED_MOTION
from game.engine.storage.store import Store
from game.invaders.model.events import Cue
from game.invaders.saves import KEYS, SCORES
from tests.user import post


@pytest.fixture
def world(user):
    user.press("1", "c")
    user.until(lambda: user.scene.world.fighting, 0.08)
    return user.scene.world


def lose(user):
    world = user.scene.world
    world.players[0].lives = 1
    world.players[0].ship.die(world)
    user.until(lambda: user.where == "ResultsDialog", 0.08)


def test_a_whole_game_from_the_title_to_play_again(user, world):
    user.hold("space")
    user.until(lambda: user.where == "ResultsDialog", 0.08)
    user.release("space")
    assert all(word in user.sees() for word in ("SCORE", "WAVE", "ACCURACY", "A new best"))
    user.wait(0.7)
    user.press(*"mph", "return", "return")
    assert user.where == "PlayScene"
    assert user.scene.world.steps < 9
    assert not user.app.settings[MUTED], "a text field has the keys first"
    user.restart()
    (score,) = user.app.store.load(SCORES).table(("classic", "normal", 1))
    assert score.points == world.players[0].score.points
    assert score.initials == "MPH"
    user.frames(5)
    assert f"Best {score.points:,}" in user.sees()


def test_input_acts_on_the_next_step_however_brief(user, world):
    x = world.players[0].ship.x
    user.press("left")
    assert world.players[0].ship.x < x
    user.press("space")
    assert world.players[0].ship.volleys


def test_movement_goes_by_the_keys_place_on_any_layout(user, world):
    x = world.players[0].ship.x
    user.send(pygame.KEYDOWN, key=pygame.K_q, scancode=pygame.KSCAN_A, unicode="q")
    assert world.players[0].ship.x < x


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_the_speed_is_the_same_at_any_frame_rate(user, world, rate):
    before = world.steps
    user.frames(rate, 1 / rate)
    assert world.steps - before == 60


def test_time_does_not_jump_after_a_sleep(user, world):
    before = world.steps
    user.frames(1, 3600)
    assert world.steps - before == 5


@pytest.mark.parametrize("kind", [pygame.WINDOWFOCUSLOST, pygame.JOYDEVICEREMOVED])
def test_losing_the_focus_or_a_gamepad_pauses_and_lets_go(user, world, kind):
    user.hold("left") if kind == pygame.WINDOWFOCUSLOST else user.send(
        pygame.JOYAXISMOTION, axis=0, value=-1
    )
    user.send(kind, instance_id=0)
    steps, x = world.steps, world.players[0].ship.x
    user.frames(5)
    assert user.where == "PauseDialog"
    assert world.steps == steps
    user.press("p")
    user.frames(5)
    assert world.steps > steps
    assert world.players[0].ship.x == x


def test_by_gamepad_alone(user):
    def hat(x, y):
        post(pygame.JOYHATMOTION, value=(x, y))
        user.send(pygame.JOYHATMOTION, value=(0, 0))

    user.send(pygame.JOYDEVICEADDED, device_index=3)
    user.pad(0)
    user.pad(7)
    hat(0, -1)
    hat(1, 0)
    user.pad(1)
    user.pad(0)
    world = user.scene.world
    assert world.difficulty.name == "hard"
    user.send(pygame.JOYAXISMOTION, axis=0, value=0.9)
    user.frames(10)
    user.send(pygame.JOYAXISMOTION, axis=0, value=0.1)
    user.send(pygame.JOYBUTTONDOWN, button=0)
    user.until(lambda: world.players[0].score.points, 0.08)
    user.send(pygame.JOYBUTTONUP, button=0)
    user.send(pygame.JOYBUTTONDOWN, button=2)
    assert world.players[0].ship.dash_left
    user.send(pygame.JOYBUTTONUP, button=2)
    assert world.players[0].ship.x > 140
    user.pad(7)
    assert user.where == "PauseDialog"
    user.pad(0)
    lose(user)
    hat(0, 1)
    user.pad(1)
    assert user.where == "TitleScene"
    assert user.app.store.load(SCORES).table(("campaign", "hard", 1))[0].initials == "ZOU"


def test_new_keys_work_and_are_saved(user):
    user.press("o")
    user.click("page", across=0.5)
    user.click("Left")
    user.press("p")
    assert "already in use" in user.sees()
    user.send(pygame.KEYDOWN, key=pygame.K_j, scancode=pygame.KSCAN_J)
    user.restart()
    user.press("1", "c", "a")
    assert user.scene.world.players[0].ship.x == 130
    user.send(pygame.KEYDOWN, key=pygame.K_j, scancode=pygame.KSCAN_J)
    assert user.scene.world.players[0].ship.x < 130


def test_a_game_that_is_left_keeps_its_score_but_the_demo_has_none(user):
    user.frames(6)
    user.until(lambda: user.scene._previews["invaders"].world.points, 0.08)
    assert user.app.store.load(SCORES).tables == {}
    user.press("1", "return")
    user.scene.world.players[0].score.points = 70
    user.send(pygame.QUIT)
    user.app.close()
    assert Store(user.folder).load(SCORES).best(("campaign", "normal", 1)) == 70


def test_reduced_motion_has_no_shake(user, world):
    def picture(shake):
        user.scene.field.effects.shake = shake
        user.frames(1, 0)
        return pygame.image.tobytes(pygame.display.get_surface(), "RGB")

    user.wait(1)
    assert picture(0) != picture(3)
    user.app.change_setting(REDUCED_MOTION, True)
    assert picture(0) == picture(3)


def test_events_reach_the_speaker(user, world, monkeypatch):
    heard = []
    monkeypatch.setattr(user.app.audio, "play", lambda name, folder: heard.append(name))
    user.hold("space")
    user.wait(3)
    assert {Cue.FIRE, "killed_0", "beat_1"} <= set(heard)


def test_the_special_can_be_rebound_and_never_takes_a_key_that_is_in_use():
    chosen = {"left": [4, "A"], "right": [22, "S"], "fire": [44, "Space"]}
    assert KEYS.parse(chosen)["special"] == (26, "W")
    assert KEYS.parse(chosen | {"special": [29, "Z"]})["special"] == (29, "Z")
