"""Faults that a Linux desktop with a US keyboard never shows."""

import errno
import os
import re
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from game.engine.storage.settings import MUTED, SETTINGS
from game.engine.storage.store import Store
from game.engine.ui import actions, clipboard
from game.engine.ui.input import Input
from game.engine.ui.window import choose_size
from game.shell import cli
from tests.user import post

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("desktop", "zoom", "size"),
    [
        ((1920, 1080), 1, (1280, 800)),
        ((1366, 768), 1, (1280, 688)),
        ((2880, 1800), 2, (2560, 1600)),
        ((3840, 2160), 1, (2560, 1600)),
    ],
)
def test_the_window_is_as_large_to_the_eye_on_a_dense_screen(desktop, zoom, size):
    assert choose_size(desktop, zoom) == size


@pytest.mark.parametrize(
    ("key", "place", "mod", "spelling"),
    [
        (ord("р"), pygame.KSCAN_H, 0, "h"),  # noqa: RUF001
        (ord("я"), pygame.KSCAN_Z, pygame.KMOD_LCTRL, "ctrl+z"),
        (pygame.K_6, pygame.KSCAN_6, pygame.KMOD_LCTRL, "ctrl+-"),
        (ord(")"), pygame.KSCAN_MINUS, pygame.KMOD_LCTRL, "ctrl+-"),
        (pygame.K_a, pygame.KSCAN_Q, 0, "a"),
    ],
)
def test_shortcuts_on_other_layouts(user, key, place, mod, spelling):
    raw = pygame.event.Event(pygame.KEYDOWN, key=key, scancode=place, mod=mod)
    (press,) = Input().translate(raw, 1)
    assert press.spellings == (spelling,)


@pytest.mark.parametrize(
    ("key", "place", "mod", "typed", "spelling"),
    [
        (pygame.K_SEMICOLON, pygame.KSCAN_COMMA, pygame.KMOD_LSHIFT, ".", "."),  # French
        (pygame.K_6, pygame.KSCAN_6, 0, "-", "-"),  # French
        (pygame.K_1, pygame.KSCAN_1, pygame.KMOD_LSHIFT, "+", "+"),  # Swiss
        (pygame.K_SEMICOLON, pygame.KSCAN_SEMICOLON, pygame.KMOD_LSHIFT, "+", "+"),  # Japanese
        (pygame.K_KP4, pygame.KSCAN_KP_4, 0, "", "left"),
        (pygame.K_KP4, pygame.KSCAN_KP_4, pygame.KMOD_NUM, "4", "4"),
    ],
)
def test_a_key_means_what_it_types(user, monkeypatch, key, place, mod, typed, spelling):
    monkeypatch.setattr("game.engine.ui.input.sys", SimpleNamespace(platform="linux"))
    raw = pygame.event.Event(pygame.KEYDOWN, key=key, scancode=place, mod=mod, unicode=typed)
    (press,) = Input().translate(raw, 1)
    assert press.spellings == (spelling,)


def test_text_input_is_on_until_an_input_method_takes_the_letters(user, monkeypatch):
    calls = []
    for name in ("start_text_input", "stop_text_input"):
        monkeypatch.setattr(pygame.key, name, partial(calls.append, name))
    user.press("3")
    assert calls == []
    user.send(pygame.TEXTEDITING, text="n", start=0, length=1)
    assert calls == ["stop_text_input"]
    user.press("n")
    user.frames(2)
    assert calls[-1] == "start_text_input"


def test_the_screensaver_is_held_off_only_during_a_run_of_invaders(user):
    user.press("1")
    assert pygame.display.get_allow_screensaver()
    user.press("c")
    assert not pygame.display.get_allow_screensaver()
    user.press("p")
    assert pygame.display.get_allow_screensaver()


def test_a_known_pads_shoulder_does_not_pause_but_start_does(user):
    user.app.input.gamepads._recognised.add(4)
    user.press("1", "c")
    post(pygame.JOYBUTTONDOWN, button=9, instance_id=4)
    user.send(
        pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_LEFTSHOULDER, instance_id=4
    )
    assert user.where == "PlayScene"
    user.send(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_START, instance_id=4)
    assert user.where == "PauseDialog"


def test_one_pads_jitter_does_not_release_another(user):
    user.send(pygame.JOYAXISMOTION, axis=0, value=1, instance_id=1)
    user.send(pygame.JOYAXISMOTION, axis=0, value=0.01, instance_id=2)
    assert user.app.input.gamepads.held_on([1, 2]) == {actions.RIGHT}


@pytest.mark.parametrize("size", [(1, 1), (90, 700), (900, 30)])
def test_any_window_can_be_drawn(user, size):
    user.resize(*size)
    for keys, screen in (
        ("1 return", "CampaignScene"),
        ("2", "FrontScene"),
        ("tour s", "SearchScene"),
        ("sticks", "PuzzleScene"),
    ):
        user.app.scenes.close_all()
        user.open_home()
        user.press(*keys.split())
        assert user.where == screen


def test_sound_says_the_truth_and_is_tried_again(user, monkeypatch):
    def refuse(*arguments):
        raise pygame.error

    user.app.audio._has_device = False
    with monkeypatch.context() as patch:
        patch.setattr(pygame.mixer, "init", refuse)
        user.press("m", "m")
        assert "No sound device" in user.sees()
    user.press("m", "m")
    assert "Sound is on" in user.sees()


def test_no_sound_is_still_playing_when_pygame_quits(user, monkeypatch):
    pygame.mixer.Sound(buffer=bytes(4000)).play(loops=-1)
    were_playing = []
    with monkeypatch.context() as patch:
        patch.setattr(pygame, "quit", lambda: were_playing.append(pygame.mixer.get_busy()))
        user.app.close()
    assert were_playing == [False]


def test_a_file_that_is_held_for_a_moment_is_saved_without_a_notice(home, monkeypatch):
    usual, refusals = Path.replace, [PermissionError(), PermissionError()]

    def replace(path, target):
        if refusals:
            raise refusals.pop()
        return usual(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    store = Store(home)
    store.change(SETTINGS, lambda saved: saved.update({MUTED.name: True}))
    store.flush()
    assert store.notices == []
    assert Store(home).load(SETTINGS) == {MUTED.name: True}


def test_the_clipboard_of_windows(monkeypatch):
    held = {clipboard.UNICODE_TEXT: "2 0\r\n0 2\0junk".encode("utf-16-le")}
    monkeypatch.setattr(
        clipboard, "scrap", SimpleNamespace(init=int, get=held.get, put=held.__setitem__)
    )
    monkeypatch.setattr(clipboard, "sys", SimpleNamespace(platform="win32"))
    assert clipboard.Clipboard().paste() == "2 0\n0 2"
    clipboard.Clipboard().copy("★\n1")
    assert held[clipboard.UNICODE_TEXT].decode("utf-16-le") == "★\r\n1\0"


def test_a_launcher_without_a_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert cli.main(["solve", "nim", "4"]) == 0
    assert cli.main(["solve", "nim", "99"]) == 2


def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch):
    def closed(arguments):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(cli, "_run", closed)
    monkeypatch.setattr(cli.os, "dup2", lambda *files: None)
    assert cli.main([]) == cli.PIPE_CLOSED


def test_the_version_is_the_changelogs_latest(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--version"])
    latest = re.search(r"## (\d\S+)", (ROOT / "docs" / "changelog.md").read_text("utf-8"))[1]
    assert capsys.readouterr().out == f"Oopy Arcade {latest}\n"


def test_the_records_of_version_1_are_shown(home, user):
    for path in (ROOT / "tests/game/storage/version_1").iterdir():
        home.mkdir(exist_ok=True)
        (home / path.name).write_bytes(path.read_bytes())
    user.app.store._unsaved.clear()
    user.restart()
    user.press("r")
    pages = [(user.sees(), user.press("right"))[0] for _ in range(4)]
    for page, words in zip(
        pages, ("Classic", "7 × 7 easy 2 1:01", "5 × 5 open tour", "Against"), strict=True
    ):
        assert words in page


@pytest.mark.parametrize("keys", ["board", "tour", "sticks", "tour s", "2 e"])
def test_a_tall_window_has_the_panel_below_the_board(user, keys):
    user.resize(800, 1400)
    user.press(*keys.split())
    board = user.scene.view.camera.box
    assert board.w > 900
    assert all(w.box.y > board.y for w in user.scene.form.widgets if w.name not in ("BACK", "Help"))


def test_sdl_is_told_not_to_minimise_a_full_screen_that_loses_the_focus(user, monkeypatch):
    monkeypatch.delenv("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS")
    user.restart()
    assert os.environ["SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS"] == "0"
